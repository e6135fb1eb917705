#!/usr/bin/env bash
set -euo pipefail
make python-test
