# shellcheck shell=bash
# For the tests of other tools' formats. Source it after harness.sh.

FORMATS=$TESTS/programs/formats

# cells COLUMNS TRACE [OPTION...]: those columns of each slice, with / between slices.
cells() {
    strandprof export --to csv "${@:2}" | python3 -c 'import csv, sys
print(*(" ".join(row[name] or "-" for name in sys.argv[1].split())
        for row in csv.DictReader(sys.stdin)), sep=" / ")' "$1"
}

# figures VERB JQ_FILTER TRACE [OPTION...]: from the verb's JSON, on one line.
figures() {
    strandprof "$1" --format json "${@:3}" | jq -r "$2" | paste -sd ' '
}

# decode chrome|perfetto|pprof TRACE [OPTION...]: what an export to that format holds.
decode() {
    strandprof export --to "$1" -o exported "${@:2}" && python3 "$FORMATS/decode.py" "$1" exported
}
