# shellcheck shell=bash
# Sourced by the tests that run other people's programs.
# shellcheck source=tests/support/harness.sh
source "$(dirname "${BASH_SOURCE[0]}")/harness.sh"
export OMP_NUM_THREADS=2 OPENBLAS_NUM_THREADS=2

# What no report may say, whatever the program. Times are left out, being this machine's.
expect_sense() {
    expect_equal "$1: the report's figures agree" true "$(answer report '
        (.span_ns > 0 or .complete == false) and .span_ns <= .work_ns and
        all(.predictions[]?; .speedup >= 0.99 and .speedup <= .cores)')"
    expect_no_match "$1: the report's words" '\b(nan|inf)\b|\(null\)|Repaired|did not finish| -[0-9]' \
        "$(strandprof report run.strand)"
}

# same_as_plain RUNTIME_REGEX COMMAND...: the same output and status, and a report that names that runtime.
same_as_plain() {
    local runtime=$1 what=${2##*/} plain
    shift
    if ! command -v "$1" >/dev/null; then
        echo "SKIPPED: $what is not installed"
        return
    fi
    "$@" >plain.out 2>plain.err </dev/null
    plain=$?
    record "$@" >recorded.out 2>recorded.err </dev/null
    expect_equal "$what: status" "$plain" $?
    expect_equal "$what: output" "" "$(cmp plain.out recorded.out 2>&1; diff plain.err recorded.err)"
    expect_match "$what: it did something" . "$(head -c 100 plain.out | od -An)"
    expect_match "$what: runtime" "$runtime" "$(answer report '.runtime // ""')"
    expect_sense "$what"
}

# same_on_terminal STEP... -- COMMAND...: as tests/support/session.py takes them. Leaves the last
# line of the screen, which says how it ended, in $ending.
same_on_terminal() {
    local steps=()
    while [ "$1" != -- ]; do steps+=("$1") && shift; done
    shift
    local session=(timeout 30 python3 "$TESTS/support/session.py" "${steps[@]}" --)
    ending=$("${session[@]}" "$@" | tail -n 1)
    expect_equal "${1##*/} on a terminal" "$ending" \
        "$("${session[@]}" strandprof run -q --force -o run.strand "$@" | tail -n 1)"
    expect_sense "${1##*/}"
}
