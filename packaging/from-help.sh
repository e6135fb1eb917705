#!/usr/bin/env bash
# Writes dnaperiod.1.gz and dnaperiod.bash from the program's own --help.
# Usage: from-help.sh PROGRAM FOLDER
set -euo pipefail
shopt -s inherit_errexit
program=$1 folder=$2
here=$(dirname "$0")

# The help of each command, under a line "== COMMAND".
help=$(
  for command in $("$program" --help | awk '/^$/ { listed = 0 } listed { print $1 } /^Commands/ { listed = 1 }'); do
    echo "== $command"
    "$program" "$command" --help
  done
)

awk -v version="$("$program" --version)" -f "$here/man.awk" <<<"$help" | gzip -9n >"$folder/dnaperiod.1.gz"
awk -f "$here/completion.awk" <<<"$help" | cat - "$here/completion.bash" >"$folder/dnaperiod.bash"
