#!/usr/bin/env bash
# Exact work and span for POSIX, C11 and C++ threads, alone and beside OpenMP.
# shellcheck source=tests/support/harness.sh
source "$(dirname "$0")/../support/harness.sh"

compile_virtual gcc posix threads/posix.c
compile_virtual gcc locks threads/locks.c
compile gcc locking_allocator threads/locking_allocator.c -fno-builtin
compile_virtual g++ standard threads/standard.cpp -std=c++20
compile_virtual g++ unoptimised threads/standard.cpp -std=c++20 -O0
compile_virtual gcc gomp threads/mixed.c -fopenmp
compile_virtual clang libomp threads/mixed.c -fopenmp

# check PROGRAM SCENARIO "TASKS WORK SPAN" [HOW_SURE]
check() {
    record_virtual "./$1" "$2" || fail "$1 $2 crashed"
    expect_equal "$1 $2" "$3" "$(shape)"
    expect_equal "$1 $2: how sure" "${4:-exact}" "$(answer report .parallelism_is)"
}

check posix fork_join "0 48 33"
expect_equal "a thread's site is its function" "spend_argument" \
    "$(answer parallelism '.sites[] | select(.work_ns == 40e6) | .function')"
expect_match "spinning is owned up to" "spinning counts as work" "$(answer report '.notes[]')"
# 31 nodes of 1, and 15 of them 1 more; 5 levels down and 4 up.
check posix nested "0 46 9"
check posix detached "0 54 50"
check posix other_joins "0 71 71"
check posix exit_and_destructors "0 15 15"
check posix cancelled "0 7 7"
check posix failed_creation "0 3 3"
expect_match "no locks" "No lock was taken" "$(strandprof locks run.strand)"
check posix barriers "0 210 150"
check posix one_slot "0 500 500"
check posix four_slots "0 500 302"
check posix nobody_blocks "0 50 32"
check posix initial_unit "0 14 10"
check posix several_takers "0 14 10" as_scheduled
check posix condition "0 45 35" as_scheduled
expect_equal "what-if knows no gains there" false "$(answer whatif .gains_known)"
expect_match "a pool is pointed to the task API" "task API" "$(answer report '.notes[]')"
check posix timed_out "0 35 30" as_scheduled
check posix c11 "0 29 27" as_scheduled
check posix yielding "0 1 1" at_most
compile_virtual gcc libyield.so threads/slow_yield.c -shared -fPIC
compile_virtual gcc spinner threads/posix.c -Wl,--no-as-needed "$SCRATCH/libyield.so"
check spinner yielding "0 1 1" at_most
expect_equal "time in yields is no cost of scheduling" 1 \
    "$(answer scale '.predictions[0].elapsed_ns / 1e6' --cores 2)"

export STRESSED_JOINS=${STRESSED_JOINS:-20000}
check posix stressed_joins "0 $STRESSED_JOINS $STRESSED_JOINS"

# expect_lock COMMENT "TYPE ACQUISITIONS HELD" [MORE_KEYS]: at the line with the comment.
expect_lock() {
    expect_equal "the lock at '$1'" "$2" "$(answer locks ".sites[] |
        select(.line == $(line_of threads/locks.c "/* $1 */")) | .type, .count, .held_ns / 1e6${3:-}")"
}

# expect_best_time WHAT MS: on any number of cores.
expect_best_time() {
    expect_equal "$1" "$2" "$(answer scale '.predictions[0].elapsed_ns / 1e6' --cores 64)"
}

check locks exclusive "0 80 20"
expect_lock exclusive "mutex 40 40"
expect_best_time "a mutex's hold time is a limit" 40
check locks readers "0 40 10"
expect_lock shared "read lock 4 40"
expect_best_time "readers do not limit each other" 10
check locks recursive "0 160 40"
expect_best_time "a recursive mutex is held once" 100
check locks contended "0 32 30"
expect_lock contended "write lock 1 2 30" ", .waited_ns / 1e6"
if [ -n "${QEMU_LD_PREFIX:-}" ]; then
    echo "SKIPPED: the locks' errors, since qemu-user has no robust mutexes"
else
    check locks errors "0 1 1"
fi
expect_equal "an allocator that locks" "early late" "$(record ./locking_allocator | paste -sd ' ')"

record_virtual ./posix named
names=$(strandprof summary run.strand)
expect_match "a thread that names itself and never ends" "by itself" "$names"
expect_match "a thread that is named and never ends" "by another" "$names"

# expect_site WORK_MS COMMENT: the threads that did that work were made on the line with the comment.
expect_site() {
    expect_equal "the site of '$2'" "$(line_of threads/standard.cpp "// $2")" \
        "$(answer parallelism ".sites[] | select(.work_ns == $1e6) | .line")"
}

for program in standard unoptimised; do
    check $program threads "0 65 35"
    expect_site 60 "in a vector"
    expect_site 4 alone
    check $program async "0 35 27"
    expect_site 20 slow
done
check standard pending_cancellation "0 3 3"
for scenario in future latch barrier semaphore condition; do
    check standard $scenario "0 16 15" as_scheduled
done

for program in gomp libomp; do
    check $program openmp_alone "4 42 12"
    expect_no_match "$program's own threads pass unremarked" "threads" "$(answer report '.runtime, .notes[]')"
    check $program openmp_in_threads "8 127 25"
    expect_match "both runtimes are named" "OpenMP.*threads" "$(answer report .runtime)"
    check $program threads_in_tasks "3 43 15"
done
