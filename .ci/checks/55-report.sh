#!/usr/bin/env bash
# The report's JavaScript: its lint, and the page in a browser.
set -euo pipefail
scripts/require.sh chromium eslint python3-pytest

# Only Debian's own node looks in that folder by itself.
NODE_PATH=/usr/share/nodejs eslint --no-eslintrc --config tests/report/web/eslint.json --format unix \
  src/{report,annotate}/web/*.js tests/report/web/*.js
pytest-3 -q tests/report/web
