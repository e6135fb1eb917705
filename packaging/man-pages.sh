#!/usr/bin/env bash
# Writes dnaperiod.1.gz, and a dnaperiod-COMMAND.1.gz for each command, from the program's own --help.
# Usage: man-pages.sh HELP2MAN PROGRAM FOLDER
set -euo pipefail
help2man=$1 program=$2 folder=$3
here=$(dirname "$0")
release=$("$program" --version)
commands=$("$here/commands.sh" "$program")

# help2man wants "-o, --output", and keeps an example on a line of its own only after a prompt. An example's
# remark becomes a shell comment, so that the line can be pasted.
in_gnu_style() {
  sed -E -e 's/^(  -.),--/\1, --/' -e '/^Examples:/,/^$/ { s/([^ ])  +/\1  # /; s/^  /  $ /; }'
}

# page NAME PURPOSE SEE_ALSO: turns the help on standard input into that page. It is neither hyphenated nor
# justified, which would spoil options and examples.
page() {
  local sections="[NAME]
$1 \\- $2
[<DESCRIPTION]
.nh
.ad l
[EXIT STATUS]
0 when done, 1 for bad input or a failure at run time, 2 for a wrong command line.
[SEE ALSO]
$3
.PP
The manual is in \\fIshare/doc/dnaperiod\\fR under the same prefix as this page."
  # help2man gets its text by running a program, here "cat -".
  in_gnu_style |
    "$help2man" --no-info --include=<(echo "$sections") --source="$release" --version-string="${release#* }" \
      --help-option=- cat |
    gzip -9n >"$folder/$1.1.gz"
}

mkdir -p "$folder"
rm -f "$folder"/dnaperiod*.1.gz
references=''
while read -r command purpose; do
  "$program" "$command" --help | page "dnaperiod-$command" "${purpose,}" '.BR dnaperiod (1)'
  references+=".BR dnaperiod\\-$command (1),"$'\n'
done <<<"$commands"
"$program" --help | page dnaperiod 'find the periods of DNA' "${references%,*}"
