#!/usr/bin/env bash
set -euo pipefail
make fuzz FUZZ_SECONDS=60
