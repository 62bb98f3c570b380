# Prints a line after Tab is pressed at its end in a real terminal: zsh complete.zsh FOLDER LINE
zmodload zsh/zpty
zpty shell TERM=vt100 zsh -f -i
zpty -w shell "fpath=(${(q)1} \$fpath); autoload compinit; compinit -u -D; nimber() { print -r -- \${(U):-got} \$@ END; exit }"
zpty -w shell "$2"$'\t'
zpty -r shell output '*GOT*END*'
print -r -- ${output##*GOT}
