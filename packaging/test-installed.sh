#!/usr/bin/env bash
# Uses an installed copy as the manual says: the clients in each way of linking, the man pages, the completion.
# Usage: test-installed.sh PREFIX
set -euo pipefail
prefix=$1
examples=$prefix/share/doc/dnaperiod/examples
libdir=$(dirname "$(find "$prefix" -name libdnaperiod.a)")
export PKG_CONFIG_PATH=$libdir/pkgconfig PATH=$prefix/bin:$PATH
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
trap 'echo "test-installed.sh: line $LINENO failed" >&2' ERR
cd "$scratch"

client() {
  "$@" "$(printf 'TTAGGG%.0s' {1..100})" "$(printf 'CATTC%.0s' {1..100})" | cut -d, -f1 | diff - <(printf 'period %s\n' 6 5)
}
static_client() {
  [[ $(readelf --dynamic "$1") != *libdnaperiod* ]]
  client "$1"
}

read -ra shared < <(pkg-config --cflags --libs dnaperiod)
read -ra static < <(pkg-config --static --cflags --libs dnaperiod)
read -ra strict <<<"-Wall -Wextra -Wpedantic -Werror ${LDFLAGS:-}"
cc -std=c99 "${strict[@]}" "$examples/periods.c" "${shared[@]}" -o shared
LD_LIBRARY_PATH=$libdir client ./shared
cc -std=c99 "${strict[@]}" "$examples/periods.c" -l:libdnaperiod.a -Wl,--as-needed "${static[@]}" -o static
static_client ./static

# A C++ caller has its own copies of templates that the archive holds too.
cat - "$examples/periods.c" >caller.cpp <<<$'#include <memory>\n#include <string>\nauto text = std::make_shared<std::string>(std::to_string(171));'
c++ "${strict[@]}" caller.cpp -l:libdnaperiod.a -Wl,--as-needed "${static[@]}" -o caller
static_client ./caller

cmake -S "$examples" -B . --log-level=NOTICE -DCMAKE_PREFIX_PATH="$prefix"
cmake --build .
client ./periods
static_client ./periods_static

printf '>a\n%s\n' "$(printf 'CATTC%.0s' {1..300})" >a.fa
read -ra with_files < <(pkg-config --cflags --libs dnaperiod-io)
cc -std=c99 "${strict[@]}" "$examples/arrays.c" "${with_files[@]}" -o files
for program in files arrays arrays_static; do
  [[ $(LD_LIBRARY_PATH=$libdir "./$program" a.fa) == 'a 0 5' ]]
done

[[ ! -e $prefix/bin/trf && $("$prefix/libexec/dnaperiod/trf" a.fa 2 7 7 80 10 50 500 -h -ngs) == $'@a\n1 1500 5 '* ]]

# offered WORD...: what Tab offers for the last word.
offered() {
  COMP_WORDS=(dnaperiod "$@") COMP_CWORD=$#
  _dnaperiod dnaperiod "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
  echo "${COMPREPLY[*]}"
}
# shellcheck source=/dev/null
source "$prefix/share/bash-completion/completions/dnaperiod"
[[ $(offered hist) == histogram ]]
[[ $(offered --meth) == --method ]]
[[ $(offered histogram --meth) == '' ]]
[[ $(offered periods --backend c) == 'cpu cuda' ]]
[[ $(offered --method = r) == robust ]]
[[ $(offered -o hist) == '' ]]

# rendered PAGE: the text of that man page. A warning from groff is a failure.
rendered() {
  gzip -dc "$prefix/share/man/man1/$1.1.gz" | groff -man -Tascii -P-cbou -ww -rLL=200n 2>warnings &&
    diff /dev/null warnings >&2
}
main_page=$(rendered dnaperiod)
commands=$(dnaperiod --help | sed -n '/^Commands/,/^$/s/^  \([a-z]*\) .*/\1/p')
[[ $commands == periods* ]]
for command in $commands; do
  [[ $main_page == *"dnaperiod-$command(1)"* ]]
  page=$(rendered "dnaperiod-$command")
  for option in $(dnaperiod "$command" --help | sed -n 's/^  \(-.,\)\?\(--[a-z-]*\).*/\2/p'); do
    [[ $page == *" $option"* ]]
    [[ " $(offered "$command" -) " == *" $option "* ]]
  done
done
