# shellcheck shell=bash
# Completion for refute. Commands and flags are read from the program's own help.

_refute() {
  local program=${1/#\~/$HOME} word=$2 previous=$3 command=() help words index
  for ((index = 1; ; index++)); do
    help=$("$program" "${command[@]}" --help 2>/dev/null) || return
    words=$(awk 'tolower($0) == "subcommands:" { on = 1; next } /^$/ { on = 0 }
      on && /^  [a-z]/ { print $1 }' <<<"$help")
    [[ -n $words && $index -lt $COMP_CWORD ]] || break
    grep -qxF -- "${COMP_WORDS[index]}" <<<"$words" || return
    command+=("${COMP_WORDS[index]}")
  done
  if [[ $word == -* ]]; then
    words=$(awk '/^  -/ { gsub(/,/, "\n", $1); print $1 }' <<<"$help")
  elif [[ $previous == --engine ]]; then
    words=$(sed -n 's/^  --engine.*: //p' <<<"$help" | tr -d ,)
  elif [[ $previous == --* ]] && grep -qE -- "^  (\S*,)?$previous(,\S*)? \S" <<<"$help"; then
    return # The flag's value, perhaps a file.
  elif [[ $help == *$'\n  PROBLEM'* ]] &&
    [[ $index -eq $COMP_CWORD || $help == *'[PROBLEM'* ]]; then
    words=$("$program" list 2>/dev/null | awk '$2 == "function" || $2 == "program" { print $1 }')
  fi
  # Not `compgen -W`, which would expand what a file's name holds.
  mapfile -t COMPREPLY < <(tr ' ' '\n' <<<"$words" |
    prefix=$word awk 'NF && substr($0, 1, length(ENVIRON["prefix"])) == ENVIRON["prefix"]')
}

complete -o default -F _refute refute
