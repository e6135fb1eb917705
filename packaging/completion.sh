#!/usr/bin/env bash
# Writes the completion for bash from the program's own --help.
# Usage: completion.sh PROGRAM FILE
set -euo pipefail
shopt -s inherit_errexit
program=$1 file=$2
here=$(dirname "$0")

# The help of each command, under a line "== COMMAND".
help=$(
  "$here/commands.sh" "$program" | while read -r command _; do
    echo "== $command"
    "$program" "$command" --help
  done
)

awk -f "$here/completion.awk" <<<"$help" | cat - "$here/completion.bash" >"$file"
