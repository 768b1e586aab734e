#!/usr/bin/env bash
# Exact work and span across fork, exec, posix_spawn, system, popen and wait.
# shellcheck source=tests/support/harness.sh
source "$(dirname "$0")/../support/harness.sh"

compile_virtual gcc children threads/children.c
compile_virtual gcc mixed threads/mixed.c -fopenmp

# check "TASKS WORK SPAN" COMMAND...
check() {
    local expected=$1
    shift
    record_all_virtual "$@" || fail "$* failed"
    expect_equal "$*" "$expected" "$(shape)"
}

check "0 48 33" ./children forks
expect_equal "waiting for given children leaves no doubt" exact "$(answer report .parallelism_is)"
check "0 25 25" ./children exec_chain
check "0 49 34" ./children exec_itself
check "0 28 22" ./children vforks
check "0 23 13" ./children spawns
check "0 37 33" ./children shells
check "0 7 7" ./children fork_in_thread
check "0 100 100" ./children forks_beside_threads
check "0 7 5" ./children jump_out_of_wait
check "0 30 20" ./children two_slots
expect_equal "job slots depend on timing" as_scheduled "$(answer report .parallelism_is)"

record_all_virtual ./children system_and_signals
expect_equal "system treats signals as POSIX says" 0 $?

for shell in dash bash; do
    check "0 30 20" $shell -c './children work_in_pair & ./children work_in_pair & wait; ./children work; exit 0'
done

printf 'all: a b\n\t-@./children work\na b:\n\t-@./children %s\n' "\$(JOB)" >Makefile
check "0 30 30" make -s JOB=work
check "0 30 20" make -s -j2 JOB=work_in_pair

touch first.c second.c
record_all_virtual sh -c './children work -o Makefile secret first.c; ./children work second.c; true'
expect_equal "children are told apart by their files" "children first.c children second.c" \
    "$(answer parallelism '[.sites[] | select(.work_ns == 10e6) | .name] | sort[]')"

record sh -c 'env -i /bin/true; /bin/true; true'
expect_match "a child that was not recorded" "work of 1 of the child processes is missing" \
    "$(answer report '.notes[]')"

verdict='.tasks, .work_ns, .span_ns, .parallelism_is, .runtime, .verdict, .notes[]'
record_all_virtual ./mixed openmp_alone
alone=$(answer report "$verdict")
record_all_virtual sh -c './mixed openmp_alone; true'
expect_equal "a script around a program" "$alone" "$(answer report "$verdict")"
