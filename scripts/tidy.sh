#!/usr/bin/env bash
# Runs clang-tidy on one file. Usage: tidy.sh BUILD_FOLDER FILE
set -euo pipefail
case $2 in
  *.cu) ;;
  *) clang-tidy --quiet -p "$1" --extra-arg=-Wno-unknown-warning-option "$2" 2> >(grep -v 'warnings\? generated' >&2) ;;
esac
