# Prints what bash would offer at the end of a line: bash complete.bash SCRIPT LINE
# shellcheck shell=bash source=/dev/null
source "$1"
read -ra COMP_WORDS <<<"$2"
COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
_nimber
printf '%s\n' "${COMPREPLY[@]}"
