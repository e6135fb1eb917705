#!/usr/bin/env bash
# Lists the commands that the program's --help names, the default first: "COMMAND  WHAT IT GIVES".
# Usage: commands.sh PROGRAM
set -euo pipefail
"$1" --help | sed -n '/^Commands/,/^$/s/^  //p'
