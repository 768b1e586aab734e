#!/usr/bin/env bash
# The report names each example's planted fault first, on the real clock.
# shellcheck source=tests/support/harness.sh
source "$(dirname "$0")/../support/harness.sh"

# marked EXAMPLE MARK: the line that has the mark, or 0.
marked() {
    grep -nF -m1 "/* $2 */" "$ROOT/examples/$1.c" | cut -d: -f1 | grep . || echo 0
}

# check EXAMPLE THREADS KIND FIRST_MARK LAST_MARK
check() {
    compile gcc "$1" "$ROOT/examples/$1.c" -fopenmp -lm
    OMP_NUM_THREADS=$2 record "./$1" >/dev/null
    expect_equal "$1" "$3 $1.c $(marked "$1" "$4") $(marked "$1" "$5")" \
        "$(answer report '.fixes[0] | .kind, (.file | sub(".*/"; "")), .line, .end_line')"
}

check serial_stretch 1 serial "the fault begins" "the fault ends"
check short_steps 1 serial "the fault begins" "the fault ends"
check imbalance 2 imbalance "the fault" ""
check fine_tasks 1 fine_tasks "the fault" ""
check hot_lock 1 lock "the fault" ""
