#!/usr/bin/env bash
# What recording an OpenMP task costs, and what reading it back does.
# shellcheck source=bench/support/harness.sh
source "$(dirname "$0")/support/harness.sh"

compile gcc gcc "$BENCH/programs/openmp_tasks.c" -fopenmp
compile clang clang "$BENCH/programs/openmp_tasks.c" -fopenmp

# ns_per_task COMMAND...
ns_per_task() {
    "$@" | awk '{ print $2 / $1 }'
}

added_units() {
    calc "($(ns_per_task record "$@") - $(ns_per_task "$@")) / $(unit_ns)"
}

percent_slower() {
    calc "100 * $(ns_per_task record "$@") / $(ns_per_task "$@") - 100"
}

bytes_per_task() {
    local tasks
    tasks=$(record "$@" | cut -d' ' -f1)
    calc "$(du -sb run.strand | cut -f1) / $tasks"
}

added_kb_per_thread() {
    calc "($(record /usr/bin/time -f %M "$@" 2>&1 >/dev/null) - $(peak_kb "$@")) / $OMP_NUM_THREADS"
}

# Of the last recording. Its symbols are looked up afresh each time.
reading_units() {
    rm run.strand/symbols
    calc "$(elapsed_ns strandprof parallelism run.strand) / $1 / $(unit_ns)"
}

# reading SHAPE SIZE
reading() {
    local tasks
    tasks=$(record ./gcc "$@" | cut -d' ' -f1)
    figure "parallelism, $1 of $tasks: units a task" 8 reading_units "$tasks"
}

echo "Two clock reads, the unit: $(unit_ns) ns"
export OMP_NUM_THREADS=1
figure "empty task, gcc: units added" 4 added_units ./gcc tree 29
figure "empty task, clang: units added" 5.5 added_units ./clang tree 29
steps=$(./gcc steps_in_5us 200000000)
for OMP_NUM_THREADS in 1 2; do
    for compiler in gcc clang; do
        figure "5 µs tasks, $compiler, $OMP_NUM_THREADS threads: % slower" 3.5 \
            percent_slower "./$compiler" flat 20000 "$steps"
    done
done
export OMP_NUM_THREADS=2
for compiler in gcc clang; do
    ROUNDS=1 figure "on disk, $compiler: bytes a task" 32 bytes_per_task "./$compiler" tree 28
done
ROUNDS=1 figure "in memory, after 11M tasks: KB added a thread" 1024 \
    added_kb_per_thread ./clang tree 33
reading tree 28
reading tree 33
reading flat 1000000
reading wavefront 1000000
