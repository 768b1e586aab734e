#!/usr/bin/env bash
# The deepest and the widest graphs go through every verb, under caps on stack, memory and time.
# tests/slow runs this with a million tasks.
# shellcheck source=tests/support/hazards.sh
source "$(dirname "$0")/../support/hazards.sh"

compile_virtual gcc extremes hazards/extremes.c -fopenmp "${LINK[@]}"
size=${SIZE:-10000}

# capped COMMAND_LINE: prints the status, and whether the output grew faster than the trace. The
# stack would not hold a frame for each level.
capped() {
    ulimit -s 192
    cap_resources 2048
    # shellcheck disable=SC2086
    bytes=$(strandprof $1 run.strand | wc -c)
    echo "$? $((bytes > 1000 * size))"
}

# check SCENARIO "TASKS WORK SPAN"
check() {
    record_virtual ./extremes "$1" "$size"
    expect_equal "$1" "$2" "$(answer report '.tasks, .work_ns / 1e6, .span_ns / 1e6')"
    for verb in "${ALL_VERBS[@]}"; do
        expect_equal "$1, $verb" "0 0" "$(capped "$verb")"
    done
}

check tower "$size $size $size"
check openmp_fan "$((size + 1)) $size 1"
if [ -n "${SIZE-}" ]; then
    check chain "$size $size $size"
    check openmp_chain "$size $size $size"
    check fan "$size $size 1"
    check nested_regions "0 $size $size"
else
    record_virtual ./extremes chain 1000000
    expect_equal "a chain of a million" "1000000 1000000 1000000" "$(shape)"
    expect_equal "whose stacks lose their middle, and none of their weight" "512 1000000" \
        "$(strandprof export --to folded run.strand | awk '{ sum += $NF } END { print NR, sum / 1e6 }')"
    record_virtual ./extremes fan 1000000
    expect_equal "a million children" "1000000 1000000 1" "$(shape)"
fi
