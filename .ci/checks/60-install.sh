#!/usr/bin/env bash
# Each way of installing, and from each the main job, outside the checkout.
set -euo pipefail
scripts/require.sh git groff-base
checkout=$PWD
outside=$(mktemp -d)
trap 'rm -rf "$outside"' EXIT
cp test_data/sample.fa "$outside"

# main_job PROGRAM: it gives the table that the checkout's build gives.
main_job() {
  (cd "$outside" && "$1" sample.fa | cmp - <("$checkout/build/dnaperiod" -q sample.fa))
}

echo "-- a prefix, moved after the install"
make install PREFIX="$outside/first"
mv "$outside/first" "$outside/prefix"
main_job "$outside/prefix/bin/dnaperiod"
packaging/test-installed.sh "$outside/prefix"

echo "-- the .deb and the tarball"
make package
release=$(build/dnaperiod --version | tr ' ' -)
tar -xzf "build/packages/$release.tar.gz" -C "$outside"
# An nvcc that cannot use the host compiler leaves a build for the CPU.
CUDAHOSTCXX=/bin/false cmake -S "$outside/$release" -B "$outside/$release/build" 2>&1 | grep 'Building for the CPU alone'
trap 'rm -rf "$outside"; dpkg --purge dnaperiod' EXIT
dpkg --install "build/packages/${release/-/_}"_*.deb
main_job /usr/bin/dnaperiod
(cd "$outside" && cc "$checkout/examples/periods.c" -ldnaperiod && ./a.out CAGCAGCAGCAGCAGCAGCAGCAGCAGCAG | grep 'period 3,')

echo "-- a clone of a git URL"
git clone --quiet "file://$checkout" "$outside/clone"
make -C "$outside/clone" install PREFIX="$outside/cloned" CMAKE_FLAGS="-DDNAPERIOD_CUDA=OFF -DDNAPERIOD_WERROR=ON"
rm -rf "$outside/clone"
main_job "$outside/cloned/bin/dnaperiod"
