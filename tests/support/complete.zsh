# complete.zsh FUNCTION_DIRECTORY TEXT: types the text and a tab into a zsh, and prints the line.
zmodload zsh/zpty
zpty shell zsh -f -i
zpty -w shell "fpath=(${(q)1} \$fpath); autoload compinit; compinit -u -D; bindkey -e"
zpty -w shell 'finish() { print -r -- $BUFFER >line.txt; exit }; zle -N finish; bindkey "^T" finish'
zpty -w shell 'print rea""dy'
zpty -r shell output '*ready*'
zpty -w -n shell "$2"$'\t\C-t'
zpty -r shell >/dev/null
cat line.txt
