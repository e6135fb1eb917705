#!/usr/bin/env bash
# The commands of docs/cookbook.md.
set -euo pipefail
scripts/require.sh htslib-test jq python3-pytest
pytest-3 -q tests/docs/test_cookbook.py
