#!/usr/bin/env bash
# Cross-compiles for aarch64. Under qemu, the tests must pass, and NEON must give this machine's bytes.
set -euo pipefail
scripts/require.sh g++-aarch64-linux-gnu qemu-user
build=$PWD/build/aarch64
root=$build/root

# Debian's libraries for it are unpacked, not installed.
if [[ ! -d $root ]]; then
  mkdir -p "$build"/apt/{lists,archives}/partial
  apt=(apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o "Dir::State=$build/apt"
    -o Dir::State::status=/dev/null -o "Dir::Cache=$build/apt" -o APT::Sandbox::User="$(id -un)")
  "${apt[@]}" update
  "${apt[@]}" install --yes --download-only --no-install-recommends libstdc++6 \
    lib{c6,hts,isal,deflate,hwy,cli11,spdlog,fmt,gtest,gmock}-dev nlohmann-json3-dev
  for package in "$build"/apt/archives/*.deb; do dpkg --extract "$package" "$root"; done
  find "$root" -lname '/*' -exec sh -c 'ln -sfn "$0$(readlink "$1")" "$1"' "$root" {} \;
fi

export QEMU_LD_PREFIX=$root
PKG_CONFIG_SYSROOT_DIR=$root PKG_CONFIG_LIBDIR=$root/usr/lib/aarch64-linux-gnu/pkgconfig:$root/usr/share/pkgconfig \
  cmake -S . -B "$build" --log-level=NOTICE -DDNAPERIOD_CUDA=OFF -DDNAPERIOD_TESTS=ON -DCMAKE_SYSROOT="$root" \
  -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64 -DCMAKE_CROSSCOMPILING_EMULATOR=qemu-aarch64 \
  -DCMAKE_C_COMPILER=aarch64-linux-gnu-gcc -DCMAKE_CXX_COMPILER=aarch64-linux-gnu-g++
cmake --build "$build" --parallel "$(nproc)"
# Those of pytest start the program themselves, and qemu cannot fork a process that has threads.
ctest --test-dir "$build" --parallel "$(nproc)" --output-on-failure --exclude-regex '\.py$|Fork'

make
qemu-aarch64 "$build/dnaperiod" info | grep -x 'instruction set: neon'
cat test_data/{sample,genome}.fa >"$build/all.fa"
for command in periods histogram 'arrays --min-length 12' monomers units profile spectrum report \
  'trf - 2 7 7 80 10 20 2000 -ngs'; do
  read -ra words <<<"$command"
  qemu-aarch64 "$build/dnaperiod" "${words[@]}" <"$build/all.fa" >"$build/neon.out"
  build/dnaperiod "${words[@]}" <"$build/all.fa" | cmp - "$build/neon.out"
done
