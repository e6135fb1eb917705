#!/usr/bin/env bash
set -euo pipefail

# shellcheck disable=SC2086  # conda gives several words
cmake -S . -B build-conda ${CMAKE_ARGS:-} -DDNAPERIOD_CUDA=OFF -DCMAKE_INSTALL_PREFIX="$PREFIX" -DCMAKE_INSTALL_LIBDIR=lib
cmake --build build-conda --parallel "$CPU_COUNT" --target product
cmake --install build-conda
