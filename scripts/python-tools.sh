#!/usr/bin/env bash
# Installs PyPI packages into the environment NAME under build/, and prints the folder of its programs.
# Usage: python-tools.sh NAME PACKAGE...
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
environment=$root/build/python/$1
shift

"$root/scripts/require.sh" python3-venv
[[ -x $environment/bin/pip ]] || python3 -m venv "$environment" >&2
"$environment/bin/pip" install --quiet --disable-pip-version-check "$@" >&2
echo "$environment/bin"
