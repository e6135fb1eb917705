#!/usr/bin/env bash
# The commands of docs/cookbook.md.
set -euo pipefail
scripts/require.sh htslib-test jq python3-pytest
PYTHONPATH=src/tests/cli pytest-3 -q src/tests/report/test_cookbook.py
