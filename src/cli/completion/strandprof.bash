# shellcheck shell=bash
# Completion for bash. Verbs and options come from --help, so they are never out of date.

_strandprof_offer() {
    mapfile -t COMPREPLY < <(compgen -W "$1" -- "$2")
}

_strandprof() {
    local command=$1 word=$2 previous=$3 verb=${COMP_WORDS[1]} help i
    if [ "$COMP_CWORD" -eq 1 ]; then
        _strandprof_offer "$("$command" --help | sed -n 's/^  \([a-z]*\)   *[A-Z].*/\1/p')" "$word"
        return
    fi
    help=$("$command" "$verb" --help 2>/dev/null)
    # What follows the program of `run` is that program's business.
    for ((i = 2; i < COMP_CWORD; i++)); do
        if [[ $verb = run && ${COMP_WORDS[i]} != -* ]]; then
            return
        elif grep -qE -- "^ .*${COMP_WORDS[i]}(, --[a-z-]+)? [A-Z]" <<<"$help" 2>/dev/null; then
            i=$((i + 1))
        fi
    done
    if [ "$previous" = --format ]; then
        _strandprof_offer "text csv json" "$word"
    elif [[ $word = -* ]]; then
        _strandprof_offer "--help $(sed -n 's/^  ... \(--[a-z-]*\) .*/\1/p' <<<"$help")" "$word"
    elif [[ $verb = run && $i -eq $COMP_CWORD && $word != */* ]]; then
        mapfile -t COMPREPLY < <(compgen -c -- "$word")
    fi
}

complete -o default -F _strandprof strandprof
