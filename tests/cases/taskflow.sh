#!/usr/bin/env bash
# Exact task counts, work and span for Taskflow's constructs.
# shellcheck source=tests/support/harness.sh
source "$(dirname "$0")/../support/harness.sh"
# shellcheck source=tests/support/taskflow.sh
source "$TESTS/support/taskflow.sh"

compile_virtual "${CXX:-g++}" graphs taskflow/graphs.cpp "-O${OPTIMISATION:-0}" "${with_header[@]}"

# check SCENARIO "TASKS WORK SPAN" [WORKER_COUNTS]
check() {
    for workers in ${3:-1 2 4}; do
        record_virtual ./graphs "$1" "$workers" || fail "$1 crashed"
        expect_equal "$1, $workers workers" "$2" "$(shape)"
    done
    expect_no_match "$1 leaves no doubt" 'as scheduled|may be longer' "$(answer report '.notes[]')"
}

check diamond "4 35 25"
check main_works_meanwhile "4 40 25"
check repeated "400 3302 2302"
check queued "12 201 125"
check placeholder "2 9 9"
check subflow "7 47 37"
# 127 nodes of 1, and 63 of them 2 more; 7 levels down and 6 up.
check joined_subflows "127 255 21"
check modules "7 47 37"
check condition_loop "202 308 308"
check multi_condition "3 15 10"
check runtime_joins "6 44 24"
check runtime_schedules "3 17 14"
check corun "7 44 34"
check asyncs "102 237 32"
check dependent_asyncs "4 64 44"
((version / 100 == 3008)) || check semaphore "21 45 7"
check two_executors "8 68 25"
check wide "4020 4102 102"
check many_joins "40000 60002 40002" 2
# From 4.1, an async task holds a graph that was moved in.
check moved "$((4 + (version >= 400100))) 35 25"
((version < 301100)) || check runtime_leaves_children "4 21 19"
((version < 300700)) || check exception "1 7 7"
((version < 400000)) || check task_group "3 38 23"
((version >= 301000)) || check detached "7 47 33"

line() {
    line_of taskflow/graphs.cpp "$1"
}

record_virtual ./graphs two_executors 2
expect_equal "each executor has its own row" "4 4" "$(answer summary '.executors[].count')"

expect_equal "the program sees no observer" "0 observers" "$(record_virtual ./graphs names 2>&1)"
expect_equal "and runs without strandprof" "0 observers" "$(VIRTUAL_CLOCK_FILE=clock ./graphs names)"
expect_equal "sites have the user's names and lines" \
    "frame:0 later:$(line 'silent_async(later') say \"hi\":$(line 'say \"hi')" \
    "$(answer parallelism '[.sites[] | select(.name | length > 0) | "\(.name):\(.line // 0)"] | sort[]')"
expect_match "a function is found by its pointer" 'plain_function' "$(strandprof parallelism run.strand)"

for workers in 1 2; do
    record_virtual ./graphs loop "$workers"
    expect_match "a loop's parallelism is a lower bound, $workers workers" \
        "cells at graphs.cpp:$(line for_each_index).* 100 ms .*(≥|at least)" \
        "$(strandprof parallelism run.strand)"
done

record_virtual ./graphs pipeline
expect_match "a pipeline's span is qualified" 'as scheduled' "$(answer report '.notes[]')"
expect_equal "and its work is exact" 12 "$(answer report '.work_ns / 1e6')"
