#!/usr/bin/env bash
# The tests again, in a build without CUDA, under ASan and UBSan.
set -euo pipefail
make test BUILD=build/address CMAKE_FLAGS="-DDNAPERIOD_CUDA=OFF -DDNAPERIOD_WERROR=ON -DDNAPERIOD_SANITIZE=address,undefined"
build/address/dnaperiod info | grep -x 'built with CUDA: no'
