#!/usr/bin/env bash
# Makes an environment of conda-forge's compilers and libraries under build/, and prints its folder.
# Usage: conda-env.sh newest|oldest; the oldest are those that docs/install.md names.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
environment=$root/build/conda/$1

case $1 in
  # Left to itself, the solver pairs the newest fmt with an old spdlog.
  newest) packages=(gxx cmake libhwy "fmt>=12" "spdlog>=1.17" cli11 nlohmann_json) ;;
  # conda-forge's Highway and CLI11 start later than Debian 12's, which CI has.
  oldest) packages=(gxx=11 cmake=3.22 libhwy=1.1 fmt=8.1 spdlog=1.9 cli11=2.3 nlohmann_json=3.9) ;;
  *) echo "usage: conda-env.sh newest|oldest" >&2 && exit 2 ;;
esac
[[ -d $environment ]] || micromamba create --yes --quiet --prefix "$environment" --override-channels --channel conda-forge \
  "${packages[@]}" "sysroot_linux-64>=2.34" gtest gmock isa-l libdeflate zlib make pkg-config >&2
"$root/packaging/htslib-stand-in/link.sh" "$environment"
echo "$environment"
