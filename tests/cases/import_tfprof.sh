#!/usr/bin/env bash
# TFProf's JSON and both generations of its .tfp.
# shellcheck source=tests/support/harness.sh
source "$(dirname "$0")/../support/harness.sh"
# shellcheck source=tests/support/formats.sh
source "$TESTS/support/formats.sh"

make_tfp() {
    python3 "$FORMATS/make_tfp.py" "$@"
}

make_tfp legacy 1 >legacy.tfp
make_tfp tfpx 0 >tfpx.tfp
cat >raw.json <<'END'
[
{"executor":"7","data":[{"worker":1,"level":0,"data":[{"span":[10,50],"name":"outer","type":"static"}]},{"worker":1,"level":1,"data":[{"span":[20,30],"name":"say "hi"","type":"static"}]}]}
,{}
]
END
sed 's/"hi"/\\"hi\\"/' raw.json | jq -S . >sorted.json
sed 's/"level":.,//g; s/"worker":1/"worker":"worker 1"/g; s/"7"/"executor 7"/' raw.json >old.json

for file in legacy.tfp tfpx.tfp raw.json sorted.json old.json; do
    expect_equal "$file" 'executor 7 1 outer static - 10000 40000 30000 / executor 7 1 say "hi" static 0 20000 10000 10000' \
        "$(cells 'executor tid name type parent begin_ns duration_ns work_ns' "$file" --taskflow-version 4.0)"
done
expect_equal "a worker that ran nothing counts" 40 "$(figures summary '.utilisation_percent' legacy.tfp)"

printf '%s' '[{"executor":"0","data":[{"worker":0,"level":0,"data":[{"span":[5,5],"name":"back\slash","type":"static"},{"span":[5,9],"name":"two
lines","type":"static"},{"span":[9,9],"name":"\u00e9","type":"static"}]}]}]' >names.json
expect_equal "names, and levels that times alone would not give" $'back\\slash 0 / two\nlines 0 / é 0' \
    "$(cells 'name depth' names.json)"

# types NUMBERS [OPTION...]
types() {
    # shellcheck disable=SC2086
    make_tfp legacy $1 >types.tfp
    cells type types.tfp --name 't*' "${@:2}"
}
expect_equal "a guess is marked" "runtime? / subflow?" "$(types '1 2 3')"
expect_match "and explained" "guess.*3.9 to 4.0.*--taskflow-version" "$(figures summary '.notes[]' types.tfp)"
expect_equal "a version decides" "subflow / condition" "$(types '1 2 3' --taskflow-version v3.7.0)"
expect_equal "and needs no note" "" "$(figures summary '.notes[]' types.tfp --taskflow-version 3.7)"
expect_equal "the shell's version holds for its lines, and a line's own comes first" \
    "$(for version in 3.7 4.0; do strandprof by type --taskflow-version $version --to 1s types.tfp; done)" \
    "$(printf '%s\n' 'type --to 1s' 'type --to 1s --taskflow-version 4.0' | strandprof shell --taskflow-version 3.7 types.tfp)"
expect_equal "even where the shell has the trace loaded" "$(strandprof by type --taskflow-version 3.7 types.tfp)" \
    "$(strandprof shell types.tfp <<<'type --taskflow-version 3.7')"
expect_equal "numbers that only one version has" "async / runtime" "$(types '3 8 9')"
expect_equal "a version that does not fit" "type 8" "$(types '3 8' --taskflow-version 4.0)"
expect_one_line "a version with other files" 1 "cannot be '4.1'" \
    strandprof summary types.tfp --taskflow-version 4.1

for file in legacy.tfp tfpx.tfp raw.json; do
    size=$(wc -c <"$file")
    for ((length = 12; length < size - 1; length += 3)); do
        expect_match "$file, cut after $length bytes" "cut off after $length bytes" \
            "$(head -c "$length" "$file" | strandprof summary - 2>&1)"
    done
done
expect_equal "a cut-off file gives what it holds" outer "$(head -c -2 legacy.tfp | cells name - 2>/dev/null)"

# damaged FILE OFFSET BYTES EXTENDED_REGEX
damaged() {
    cp "$1" damaged
    printf '%b' "$3" | dd of=damaged bs=1 seek="$2" conv=notrunc status=none
    expect_one_line "$1, damaged at $2" 1 "damaged: at byte $4" strandprof summary damaged
}
damaged legacy.tfp 60 '\x01' "56: .* bytes in a name are more than the limit of 16777216"
damaged legacy.tfp 69 '\x63' "69: no task type has the number 99"
damaged legacy.tfp 79 '\x01' "73: a task cannot run from"
damaged legacy.tfp 133 'x' "133: more follows"
damaged tfpx.tfp 4 '\x02' "4: this is TFPX version 2"
damaged tfpx.tfp 64 '\x01' "63: a task's name lies outside"
damaged raw.json 65 '9' "64: a task needs"
