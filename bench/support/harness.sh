# shellcheck shell=bash
# Sourced by every script in bench/. The machine is noisy, so a figure is a ratio to something that
# was measured beside it, and is the median of several rounds.

# shellcheck source=tests/support/harness.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../tests/support/harness.sh"
unset OMP_WAIT_POLICY
trap 'rm -rf "$SCRATCH"' EXIT

BENCH=$ROOT/bench
ROUNDS=${ROUNDS:-7}

compile gcc two_clock_reads "$BENCH/programs/two_clock_reads.c" -I"$ROOT/src"

# calc EXPRESSION
calc() {
    awk "BEGIN { printf \"%.6f\n\", $1 }"
}

# The unit of most targets, in nanoseconds.
unit_ns() {
    "$SCRATCH/two_clock_reads"
}

# elapsed_ns COMMAND...: its output is dropped.
elapsed_ns() {
    local start=${EPOCHREALTIME/./}
    "$@" >/dev/null || exit 1
    echo $(((${EPOCHREALTIME/./} - start) * 1000))
}

# peak_kb COMMAND...: the most memory that it held.
peak_kb() {
    /usr/bin/time -f %M -o peak.txt "$@" >/dev/null && cat peak.txt
}

# figure WHAT TARGET COMMAND...: the command prints one number. Shows the median and the range.
figure() {
    local what=$1 target=$2
    shift 2
    for _ in $(seq "$ROUNDS"); do "$@"; done | sort -g | awk -v what="$what" -v target="$target" '
        { value[NR] = $1 }
        END { printf "%-58s %8.3g  (%.3g to %.3g)  target %s\n",
                     what, value[int((NR + 1) / 2)], value[1], value[NR], target }'
}
