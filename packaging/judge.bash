# shellcheck shell=bash
# Each line of completions.tsv is a command or an option, a tab, and a word that may follow it.
_judge_words() {
  local table current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} key words
  table=$(dirname "$(readlink -f "$(command -v "${COMP_WORDS[0]}")")")/../share/judge/completions.tsv
  local typed=("${COMP_WORDS[@]:1:COMP_CWORD-1}")
  for key in "$previous" "judge ${typed[*]:0:3}" "judge ${typed[*]:0:2}" "judge ${typed[*]:0:1}"; do
    words=$(awk -F '\t' -v key="${key% }" '$1 == key && !seen[$2]++ { print $2 }' "$table")
    [[ -z $words ]] || break
  done
  [[ $current == -* ]] || words=$(grep -v '^-' <<<"$words")
  if [[ $previous == --problem || $previous == init ]]; then
    words=$("${COMP_WORDS[0]}" problems 2>/dev/null | cut -d ' ' -f 1)
  fi
  # shellcheck disable=SC2207 # zsh has no mapfile, and no word holds a space
  COMPREPLY=($(compgen -W "$words" -- "$current"))
}
complete -o default -F _judge_words judge
