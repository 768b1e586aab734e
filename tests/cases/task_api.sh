#!/usr/bin/env bash
# Exact task counts, work and span for the public task API, and for the example job system.
# shellcheck source=tests/support/harness.sh
source "$(dirname "$0")/../support/harness.sh"

library=$(dirname "$(find "$BUILD" -name libstrandprof.so -print -quit)")
link=(-L"$library" "-Wl,-rpath,$library" -lstrandprof -pthread)
strict=(-Wall -Wextra -Wpedantic -Werror)
compile_virtual gcc calls task_api/calls.c -std=c11 "${strict[@]}" "${link[@]}"
compile_virtual clang++ calls_cxx "$(cp "$TESTS/programs/task_api/calls.c" calls.cpp && realpath calls.cpp)" \
    -std=c++11 "${strict[@]}" "${link[@]}"
compile_virtual gcc jobs task_api/jobs.c -I"$ROOT/examples/job_system" \
    "$ROOT/examples/job_system/jobs.c" "${link[@]}"

# check "TASKS WORK SPAN" PROGRAM [ARG...]
check() {
    local expected=$1
    shift
    record_virtual "$@" || fail "$* crashed"
    expect_equal "$*" "$expected" "$(shape)"
}

check "2 18 11" ./calls counter
check "2 18 11" ./calls_cxx counter
check "1 17 12" ./calls signal_in_the_middle
check "2 21 11" ./calls reset
check "4 33 21" ./calls channel
check "1 8 6" ./calls pauses
check "1 303 303" ./calls migration
check "1 5 3" ./calls pause_moves_with_task
check "1 3 2" ./calls misuse
check "0 70 50" ./calls reused_handle
check "10 100 10" ./calls lock
expect_match "a lock of one's own has its wait and hold times" \
    "wait .* 70.0 ms .*calls.c:$(line_of task_api/calls.c sp_lock_acquired) .* 10 +90.0 ms" \
    "$(strandprof locks run.strand | paste -sd ' ')"

for workers in 1 2 4; do
    check "100 5052 102" ./jobs flat "$workers"
    # 127 nodes of 1, and 63 of them 2 more; 7 levels down and 6 up.
    check "126 255 21" ./jobs recursion "$workers"
done
expect_equal "the job system's condition variables leave no doubt" "" "$(answer report '.notes[]')"
expect_equal "a job's site is its caller's line" "$(line_of task_api/jobs.c 'job_run("tree"')" \
    "$(answer parallelism '.sites[] | select(.tasks == 126) | .line')"
check "40001 60002 40002" ./jobs many_joins 2

export VIRTUAL_CLOCK_FILE=$SCRATCH/clock
expect_equal "arguments are evaluated while recording" 2 "$(record_virtual ./calls arguments)"
expect_equal "and not otherwise" 0 "$(./calls arguments)"
compile_virtual gcc disabled task_api/calls.c -O0 -DSTRANDPROF_DISABLE "${strict[@]}" -pthread
expect_equal "disabled, it needs no library" 0 "$(record_virtual ./disabled arguments)"

STRANDPROF=alone.strand STRANDPROF_CLOCK=monotonic ./jobs recursion 2
expect_equal "with no launcher" "126 255000000 21000000" \
    "$(strandprof report --format json alone.strand | jq -r '"\(.tasks) \(.work_ns) \(.span_ns)"')"
