# shellcheck shell=bash disable=SC2154  # completion.awk puts the table above this line
# Its lines are "dnaperiod COMMAND", the default first, and "COMMAND OPTION [VALUE]".

_dnaperiod() {
  local typed=$2 before=$3 command='' commands='' options='' expected='' owner name value
  # Bash makes a word of the = in --option=value.
  [[ $typed != = ]] || typed=''
  [[ $before != = ]] || before=${COMP_WORDS[COMP_CWORD - 2]}

  while read -r owner name value; do
    [[ $owner == dnaperiod ]] || continue
    commands+=" $name"
    if [[ -z $command || $name == "${COMP_WORDS[1]}" ]]; then command=$name; fi
  done <<<"$_dnaperiod_table"
  while read -r owner name value; do
    [[ $owner == "$command" ]] || continue
    options+=" $name"
    if [[ $name == "$before" ]]; then expected=$value; fi
  done <<<"$_dnaperiod_table"

  COMPREPLY=()
  if [[ $expected == *'|'* ]]; then
    mapfile -t COMPREPLY < <(compgen -W "${expected//|/ }" -- "$typed")
  elif [[ -z $expected && $typed == -* ]]; then
    mapfile -t COMPREPLY < <(compgen -W "$options" -- "$typed")
  elif ((COMP_CWORD == 1)); then
    mapfile -t COMPREPLY < <(compgen -W "$commands" -f -- "$typed")
  fi
}

# Where the function offers nothing, bash offers files.
complete -o default -o filenames -F _dnaperiod dnaperiod
