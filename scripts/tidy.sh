#!/usr/bin/env bash
# Runs clang-tidy on one file. Usage: tidy.sh BUILD_FOLDER FILE
set -euo pipefail
build=$1
file=$2
exec 2> >(grep --line-buffered -v 'warnings\? generated' >&2)

if [[ $file != *.cu ]]; then
  # Highway compiles a kernel once for each instruction set. One reading is enough.
  exec clang-tidy --quiet -p "$build" --extra-arg=-Wno-unknown-warning-option \
    --extra-arg=-DHWY_COMPILE_ONLY_STATIC "$file"
fi

# clang cannot take nvcc's flags, and only a recent one can read the Toolkit's headers.
# It cannot tell the Toolkit's version either.
toolkit=$(sed -n 's|^CUDAToolkit_BIN_DIR:PATH=\(.*\)/bin$|\1|p' "$build/CMakeCache.txt")
if [[ -z $toolkit ]]; then
  echo "SKIPPED $file: no CUDA Toolkit"
  exit
fi
exec clang-tidy-19 --quiet "$file" -- -x cuda -std=c++20 --cuda-device-only --cuda-gpu-arch=sm_90 -nocudalib \
  --cuda-path="$toolkit" -Wno-unknown-cuda-version -I. -Isrc -isystem "$toolkit/include/cccl" \
  -idirafter "$build/dropped-headers" -Xclang -target-sdk-version=12.0
