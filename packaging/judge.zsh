#compdef judge
# zsh runs the bash completion, which is installed beside this one.
autoload -Uz bashcompinit && bashcompinit
source "${functions_source[_judge]:A:h:h:h}/bash-completion/completions/judge"
_bash_complete -o default -F _judge_words
