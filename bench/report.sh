#!/usr/bin/env bash
# How long the whole report takes, and how that grows.
# shellcheck source=bench/support/harness.sh
source "$(dirname "$0")/support/harness.sh"

compile gcc tasks "$BENCH/programs/openmp_tasks.c" -fopenmp
export OMP_NUM_THREADS=2

# seconds_a_million TASKS: of the last recording, whose symbols are looked up afresh.
seconds_a_million() {
    rm run.strand/symbols
    calc "$(elapsed_ns strandprof report run.strand) / $1 / 1000"
}

# reporting SHAPE SIZE [STEPS]
reporting() {
    local tasks
    tasks=$(record ./tasks "$@" | cut -d' ' -f1)
    figure "report, $1 of $tasks: seconds for 1M tasks" 0.5 seconds_a_million "$tasks"
    ROUNDS=1 figure "  and bytes of memory a task" none \
        calc "$(peak_kb strandprof report run.strand) * 1024 / $tasks"
}

echo "Two clock reads: $(unit_ns) ns"
reporting tree 28
ROUNDS=3 reporting tree 31
reporting wavefront 1000000
# These tasks are long enough to be given a predicted speed-up, which takes the most time.
export OMP_NUM_THREADS=1
reporting flat 1000000 1000
ROUNDS=3 reporting flat 4000000 1000
