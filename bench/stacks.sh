#!/usr/bin/env bash
# What --stacks adds to an OpenMP task, and how much of that leaks into the answers.
# shellcheck source=bench/support/harness.sh
source "$(dirname "$0")/support/harness.sh"

compile gcc tasks "$BENCH/programs/openmp_tasks.c" -fopenmp
export OMP_NUM_THREADS=1

# each FIGURE [RUN_OPTION]: for one task of a recursive program.
each() {
    local tasks elapsed_ns
    read -r tasks elapsed_ns < <(record "${@:2}" ./tasks tree 22)
    case $1 in
    time) calc "$elapsed_ns / $tasks" ;;
    work) calc "$(answer report .work_ns) / $tasks" ;;
    scheduling) calc "$(answer overhead .scheduling_ns) / $tasks" ;;
    bytes) calc "$(du -sb run.strand | cut -f1) / $tasks" ;;
    esac
}

added() {
    calc "$(each "$1" --stacks) - $(each "$1")"
}

figure "elapsed ns added to a task" none added time
figure "ns added to its work" none added work
figure "ns added to its scheduling" none added scheduling
ROUNDS=1 figure "bytes added on disk" none added bytes
