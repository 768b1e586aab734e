#!/usr/bin/env bash
# Exact work and span for OpenMP's regions, loops and synchronisation, on each runtime.
# shellcheck source=tests/support/harness.sh
source "$(dirname "$0")/../support/harness.sh"

compile_virtual gcc gcc openmp/teams.c -fopenmp
compile_virtual clang clang openmp/teams.c -fopenmp
export OMP_CANCELLATION=true

# check SCENARIO THREAD_COUNTS TASKS WORK SPAN [PROGRAMS]: the last two may use the team size, n.
check() {
    for program in ${6:-gcc clang}; do
        for n in $2; do
            OMP_NUM_THREADS=$n record_virtual "./$program" "$1" || fail "$program $1 crashed"
            expect_equal "$1, $program, $n threads" "$3 $(($4)) $(($5))" "$(shape)"
        done
    done
}

check region "1 2 4" 0 "7 + 10 * n + n * (n - 1) / 2" "16 + n"
check nested "1" 0 66 13
check barrier "1 2 4" 0 "8 * (9 + n)" 80
check barrier_joins_tasks "1 2 4" 2 "20 + n" 21
check single "1 2 4" 0 "15 + 2 * n" 17
check sections "2 4" 0 40 30
check sections "1" 0 40 30 gcc
# clang deals sections out like a static loop's iterations, with no call between them.
check sections "1" 0 40 40 clang
check static_loop "1 2 4" 0 640 "640 / n"
check dynamic_loop "2 4" 0 641 21
check two_loops "2 4" 0 704 14
check runtime_loop "2 4" 0 64 8
check guided_loop "2 4" 0 9 9
check auto_loop "2 4" 0 9 9
check ordered "2 4" 0 208 28
check deeply_ordered "2 4" 0 208 28
check doacross "2 4" 0 176 18
check loop_task_reduction "1 2 4" 10 30 3
check critical "2 4" 0 80 5
check locks "2 4" 0 80 5
check cancelled_region "1 2 4" 0 "6 + 2 * n" 8 gcc
# With more threads, libomp 14 can hang here even with no tool loaded.
check cancelled_region "1" 0 "6 + 2 * n" 8 clang
check cancelled_loop "2 4" 0 "5 + n" 6
check held_to_one "2" 0 8 8
check idle_afterwards "2 4" 0 641 21

for program in gcc clang; do
    export OMP_NUM_THREADS=2
    record_virtual "./$program" static_loop
    expect_equal "a static loop gives a bound, $program" "2 at_least" \
        "$(answer report '.parallelism, .parallelism_is')"
    expect_no_match "a static loop is not told that it cannot scale, $program" \
        "will not help|cap" "$(strandprof report)"

    record_virtual "./$program" single_then_static
    expect_no_match "nor is one that follows a single with nowait, $program" \
        "will not help|cap" "$(answer report .verdict)"

    record_virtual "./$program" serial_then_static
    expect_match "serial code beside a static loop sets the limit, $program" \
        "about 5\.0" "$(answer report .verdict)"

    record_virtual "./$program" held_to_one
    expect_match "a region that asks for one thread, $program" "held some" "$(answer report '.notes[]')"

    record_virtual "./$program" dynamic_loop
    expect_equal "a dynamic loop gives no bound, $program" exact "$(answer report .parallelism_is)"
    expect_equal "a combined loop is one site, $program" \
        "$(line_of openmp/teams.c '/* combined */') 640 20" \
        "$(answer parallelism '.sites[1:][] | .line, .work_ns / 1e6, .span_ns / 1e6')"
done
