#!/usr/bin/env bash
# Exact task counts, work and span for Taskflow's constructs. To try another release, name the
# directory that holds its taskflow/ in TASKFLOW_INCLUDE.
# shellcheck source=tests/support/harness.sh
source "$(dirname "$0")/../support/harness.sh"

include=${TASKFLOW_INCLUDE:-$(conda_prefix taskflow)/include}
[ -f "$include/taskflow/taskflow.hpp" ] || skip "Taskflow is not installed"
version=$(sed -n 's/^#define TF_VERSION //p' "$include/taskflow/taskflow.hpp")
standard=c++17
((version >= 400000)) && standard=c++20

compile_virtual "${CXX:-g++}" graphs taskflow/graphs.cpp -O0 -std="$standard" -I"$include" \
    -include strandprof/taskflow.hpp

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
check many_joins "40000 60002 40002" 2
# From 4.1, an async task holds a graph that was moved in.
check moved "$((4 + (version >= 400100))) 35 25"
((version < 301100)) || check runtime_leaves_children "4 21 19"
((version < 300700)) || check exception "1 7 7"
((version < 400000)) || check task_group "3 38 23"
((version >= 301000)) || check detached "7 47 33"
