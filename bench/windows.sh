#!/usr/bin/env bash
# How long a window of a long recording takes, and what hooks cost while recording is stopped.
# TASKS=10000000 makes it quicker.
# shellcheck source=bench/support/harness.sh
source "$(dirname "$0")/support/harness.sh"

compile gcc tasks "$BENCH/programs/openmp_tasks.c" -fopenmp
compile gcc regions "$BENCH/programs/regions.c" -I"$ROOT/src" "${LINK[@]}"
export OMP_NUM_THREADS=1

ns_per_task() {
    "$@" ./tasks tree 29 | awk '{ print $2 / $1 }'
}

# task_units RUN_OPTION...
task_units() {
    calc "($(ns_per_task record "$@") - $(ns_per_task)) / $(unit_ns)"
}

region_units() {
    calc "$(record "$@" ./regions plain 2000000) / $(unit_ns)"
}

echo "Two clock reads, the unit: $(unit_ns) ns"
figure "empty task, recording: units added" none task_units
figure "empty task, --keep-last 16M: units added" none task_units --keep-last 16M
figure "empty task, stopped: units added" none task_units --stopped
figure "region, recording: units" none region_units
figure "region, --keep-last 16M: units" none region_units --keep-last 16M
figure "region, stopped: units" none region_units --stopped

# A tree of depth 38 has 126M tasks.
depth=$(awk -v tasks="${TASKS:-100000000}" 'BEGIN { print int(log(tasks / 1.447) / log(1.618)) + 1 }')
record ./tasks tree "$depth" >made.txt
read -r tasks run_ns <made.txt
echo "$tasks tasks in $(du -sh run.strand | cut -f1)"

# percent_of_whole VERB WHOLE_NS: for a hundredth of the run, anywhere in it.
percent_of_whole() {
    local from_ns=$((run_ns * (RANDOM % 100) / 100))
    calc "100 * $(elapsed_ns strandprof "$1" --from ${from_ns}ns --to $((from_ns + run_ns / 100))ns \
        run.strand) / $2"
}

# The report does all that `parallelism` does, and for the whole it needs tens of gigabytes.
whole_ns=$(elapsed_ns strandprof parallelism run.strand)
echo "parallelism of the whole: $(calc "$whole_ns / 1e9") s"
for verb in parallelism report; do
    figure "$verb of 1%: % of that" 5 percent_of_whole "$verb" "$whole_ns"
done
