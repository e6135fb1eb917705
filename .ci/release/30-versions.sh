#!/usr/bin/env bash
# The tests, man pages and completion with conda-forge's newest compiler and libraries, and with the oldest.
# Usage: 30-versions.sh [newest|oldest]
set -euo pipefail
scripts/require.sh libhts-dev
for age in ${1:-newest oldest}; do
  environment=$(scripts/conda-env.sh "$age")
  flags="-DDNAPERIOD_CUDA=OFF -DCMAKE_PREFIX_PATH=$environment -DCMAKE_INSTALL_RPATH=$environment/lib"
  PATH=$environment/bin:$PATH make test install BUILD="build/$age" CMAKE_FLAGS="$flags" PREFIX="$PWD/build/$age/prefix"
  PATH=$environment/bin:$PATH LDFLAGS=-Wl,-rpath,$environment/lib,-rpath-link,$environment/lib,--allow-shlib-undefined \
    packaging/test-installed.sh "$PWD/build/$age/prefix"
done
