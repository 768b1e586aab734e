#!/usr/bin/env bash
# Input past a limit of docs/limits.md is refused at once, and input just below it is taken, under
# caps on memory and time.
# shellcheck source=tests/support/hazards.sh
source "$(dirname "$0")/../support/hazards.sh"
cp "$TESTS/programs/formats/pipeline.json" .
cap_resources 512

# repeat COUNT TEXT
repeat() {
    yes -- "$2" | head -n "$1" | tr -d '\n'
}

# refused PATTERN COMPLAINT
refused() {
    expect_one_line "${1:0:30}" 1 "$2" strandprof by name --where "name~$1" pipeline.json
}

refused '(((a{100}){100}){100}){100}' "at most 2000 characters"
refused "a$(repeat 40 +)" "at most 2000 characters"
refused "$(repeat 20000 'a?')" "at most 2000 characters"
refused "$(repeat 50000 '(')" "nests at most 100 deep"
refused '(|)(\1\1)*' "cannot refer back"
for pattern in "$(repeat 990 'x?')read" "$(repeat 100 '(')read$(repeat 100 ')')" \
    '^([]\1({[:digit:]]{2,900}|r+e{1}ad)'; do
    expect_equal "${pattern:0:30}" read "$(strandprof by name --where "name~$pattern" pipeline.json --format json |
        jq -r '.rows[].value')"
done

# None of these inputs ever ends.
endless() {
    { printf %b "$1" && yes -- "$2" | tr -d '\n'; } 2>/dev/null | "${@:3}"
    return "${PIPESTATUS[1]}"
}
expect_one_line "a field of a table" 1 "stdin:1: a field is longer than the limit of 16 MiB" \
    endless '' 1111111111111111 strandprof granularity diagnose -t /dev/stdin
expect_one_line "a string in JSON" 1 "at byte 1: .*limit of 16 MiB" \
    endless '[{"name":"' aaaaaaaaaaaaaaaa strandprof summary -
expect_one_line "nesting in JSON" 1 "200" endless '[{"args":' '[[[[[[[[' strandprof summary -
