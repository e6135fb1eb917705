#!/usr/bin/env bash
# The report's JavaScript: its lint, and the page in a browser.
set -euo pipefail
scripts/require.sh chromium eslint python3-pytest

# Only Debian's own node looks in that folder by itself.
NODE_PATH=/usr/share/nodejs eslint --no-eslintrc --config src/tests/report/eslint.json --format unix \
  src/io/report*.js src/tests/report/*.js
PYTHONPATH=src/tests/cli pytest-3 -q src/tests/report/test_browser.py
