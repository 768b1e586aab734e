#!/usr/bin/env bash
# What a recorded mutex costs, and work and span of threads and processes on the real clock.
# shellcheck source=bench/support/harness.sh
source "$(dirname "$0")/support/harness.sh"

compile gcc uncontended_mutex "$BENCH/programs/uncontended_mutex.c" -I"$ROOT/src"
compile gcc thread_shapes "$BENCH/programs/thread_shapes.c" -I"$ROOT/src"

added_by_mutex() {
    calc "($(record ./uncontended_mutex 10000000) - $(./uncontended_mutex 10000000)) / $(unit_ns)"
}

# The larger of the two errors, in percent.
error() {
    local work span
    read -r work span <<<"$(record ./thread_shapes "$1")"
    answer parallelism "[.work_ns / $work, .span_ns / $span] | map(. / 1e4 - 100 | fabs) | max"
}

added_per_process_ms() {
    local loop
    loop="for i in $(seq -s ' ' 200); do /bin/true; done"
    calc "($(elapsed_ns record sh -c "$loop") - $(elapsed_ns sh -c "$loop")) / 200e6"
}

figure "uncontended mutex: added, in two clock reads" 1.5 added_by_mutex
for shape in joins barriers semaphores conditions mutexes processes; do
    figure "$shape: % error" 5 error $shape
done
figure "child process: added, in ms" none added_per_process_ms
