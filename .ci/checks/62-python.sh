#!/usr/bin/env bash
set -euo pipefail
make python-test CMAKE_FLAGS=-DDNAPERIOD_WERROR=ON
