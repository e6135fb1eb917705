#!/usr/bin/env bash
# The tests again, in builds without CUDA: under ASan and UBSan, then under TSan.
set -euo pipefail
flags="-DDNAPERIOD_CUDA=OFF -DDNAPERIOD_WERROR=ON"

make test BUILD=build/address CMAKE_FLAGS="$flags -DDNAPERIOD_SANITIZE=address,undefined"
build/address/dnaperiod info | grep -x 'built with CUDA: no'

make test BUILD=build/thread CMAKE_FLAGS="$flags -DDNAPERIOD_SANITIZE=thread"
