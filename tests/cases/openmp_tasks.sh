#!/usr/bin/env bash
# Exact task counts, work and span for OpenMP's task constructs, on each runtime.
# shellcheck source=tests/support/harness.sh
source "$(dirname "$0")/../support/harness.sh"

compile_virtual gcc gcc openmp/tasks.c -fopenmp
compile_virtual clang clang openmp/tasks.c -fopenmp
export OMP_CANCELLATION=true

# check SCENARIO "TASKS WORK SPAN" [THREAD_COUNTS [PROGRAMS]]
check() {
    for program in ${4:-gcc clang}; do
        for threads in ${3:-1 2 4}; do
            OMP_NUM_THREADS=$threads record_virtual "./$program" "$1" || fail "$program $1 crashed"
            expect_equal "$1, $program, $threads threads" "$2" "$(shape)"
        done
    done
}

check flat "1000 1000 1"
# 127 nodes of 1, and 63 of them 2 more; 7 levels down and 6 up.
check recursion "126 253 19"
# 62 untied tasks of 3, each with a child of 3; a level adds 3, and the last also its child's 3.
check untied "124 372 18"
check undeferred "3 26 17"
check final "5 45 40"
check taskwait_skips_grandchildren "2 111 101"
check taskgroup "3 219 111"
check diamond "4 161 151"
check mutex_set "5 36 16"
check depend_object "3 30 30"
check taskwait_depend "3 28 16"
check detach "1 7 7" "2 4"
# On one thread, libomp 14 aborts on a detached task even with no tool loaded.
check detach "1 7 7" 1 gcc
check detach_fulfilled_elsewhere "3 37 34" "2 4"
check taskloop "16 641 41"
check large_taskloop "1000 1001 2"
check serial_taskloop "4 9 9"
check task_reduction "10 30 3"
check large_arguments "1 9 7"
check sleeping "1 3 3"
check cancelled "6 8 8"

for program in gcc clang; do
    record_virtual "./$program" flat outside_any_region
    expect_equal "tasks with no team are serial, $program" "1000 1000 1000" "$(shape)"
done
