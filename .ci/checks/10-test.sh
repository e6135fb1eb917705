#!/usr/bin/env bash
# The README's commands, with warnings as errors.
set -euo pipefail
make test CMAKE_FLAGS=-DDNAPERIOD_WERROR=ON
make demo
