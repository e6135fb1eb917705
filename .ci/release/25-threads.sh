#!/usr/bin/env bash
# The tests under TSan. One more build would take CI past an hour on two cores.
set -euo pipefail
make test BUILD=build/thread CMAKE_FLAGS="-DDNAPERIOD_CUDA=OFF -DDNAPERIOD_WERROR=ON -DDNAPERIOD_SANITIZE=thread"
