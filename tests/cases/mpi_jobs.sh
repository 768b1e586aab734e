#!/usr/bin/env bash
# Jobs as their users start them: one recording, one report, clocks that differ, ranks that die.
# shellcheck source=tests/support/mpi.sh
source "$(dirname "$0")/../support/mpi.sh"

head -c 8 /dev/zero >clock
export VIRTUAL_CLOCK_FILE=$SCRATCH/clock

for mpi in openmpi mpich; do
    compile_patterns $mpi
    mkdir patterns-$mpi.1.strand
    touch patterns-$mpi.1.strand/symbols
    STRANDPROF_CLOCK=monotonic launch $mpi 4 strandprof run ./patterns-$mpi halves >out.txt 2>err.txt
    expect_equal "$mpi: status and output" "0 " "$? $(cat out.txt)"
    expect_equal "$mpi: one report" 1 "$(grep -c '4 ranks .*recording complete' err.txt)"
    expect_equal "$mpi: one new recording" "2 4" \
        "$(find . -name "patterns-$mpi.*.strand" | wc -l) $(find patterns-$mpi.2.strand -name '*.events' | wc -l)"
    expect_equal "$mpi: world ranks, though only halves talk" "0 1 2 3" \
        "$(strandprof by rank --sort value --format json patterns-$mpi.2.strand | jq -r '.rows[].value' | paste -sd ' ')"

    record_job $mpi 4 ./patterns-$mpi relay killed >out.txt 2>&1
    expect_match "$mpi: a killed rank" "^false .*rank 2 was ended by signal 9.*of 4 did not finish" \
        "$(answer report '.complete, .notes[]')"
    expect_equal "$mpi: what came before it" "100 100" "$(answer report '.work_ns / 1e6, .span_ns / 1e6')"
done

# arrows: how many of the exported trace's go from one process to another, and how many of those backwards.
arrows() {
    strandprof export --to chrome -o arrows.json run.strand 2>/dev/null
    jq -r '[.traceEvents[] | select(.ph == "s" or .ph == "f")] | group_by(.id) | map(sort_by(.ph))
        | map(select(.[0].pid != .[1].pid)) | "\(length > 0) \(map(select(.[0].ts < .[1].ts)) | length)"' arrows.json
}

if unshare --time --monotonic 3600 true 2>/dev/null; then
    for mpi in openmpi mpich; do
        rm -r run.strand
        run=(strandprof run -q -o run.strand "./patterns-$mpi" relay halo reduction)
        STRANDPROF_CLOCK=monotonic launch $mpi 2 "${run[@]}" : -n 2 unshare --time --monotonic 3600 "${run[@]}"
        expect_equal "$mpi: clocks an hour apart" "0 259 168" "$(shape)"
        expect_equal "$mpi: the hour is gone" true "$(answer report '.elapsed_ns < 1e9')"
        expect_equal "$mpi: no message runs backwards" "true 0" "$(arrows)"
    done
else
    echo "SKIPPED: clocks an hour apart, since no time namespace can be made"
fi

rm -r run.strand
STRANDPROF_CLOCK=monotonic launch openmpi 1 strandprof run -o run.strand ./patterns-openmpi relay : \
    -n 3 ./patterns-openmpi relay
expect_equal "ranks that are not recorded are not held up" 0 $?
expect_match "and are named" "ranks 1 to 3 of 4 have no files" "$(answer report '.notes[]')"

# as_step STEP RANK RANKS COMMAND...: with the variables that srun documents.
as_step() {
    SLURM_JOB_ID=77 SLURM_STEP_ID=$1 SLURM_PROCID=$2 SLURM_NTASKS=$3 SLURM_STEP_NUM_TASKS=$3 "${@:4}"
}

# step STEP RANKS RUN_OPTION...: all its tasks at once.
step() {
    for rank in $(seq 0 $(($2 - 1))); do
        as_step "$1" "$rank" "$2" strandprof run "${@:3}" true &
    done
    wait
}

step 0 11 2>first.txt &
step 1 5 2>second.txt
wait
expect_equal "two steps at once get a recording each" "5 11" \
    "$(for name in true.*.strand; do find "$name" -name '*.events' | wc -l; done | sort -n | paste -sd ' ')"
expect_equal "and a report each" "1 1" "$(grep -c '11 ranks ·' first.txt) $(grep -c '5 ranks ·' second.txt)"
step 1 5 -q
expect_equal "a step's second run has its own" 5 "$(find true.3.strand -name '*.events' | wc -l)"
for id in 2 3 3; do
    step $id 9 -q --force -o run.strand
    expect_equal "--force replaces it once, in step $id" "9 true" "$(answer summary '.threads, .complete')"
done
expect_one_line "no overwriting without --force" 1 "run.strand exists" \
    as_step 4 0 2 strandprof run -o run.strand true
expect_match "one run alone" "ranks of a job" "$(as_step 4 0 2 strandprof run --runs 2 true 2>&1)"
SLURM_JOB_ID=77 SLURM_PROCID=0 SLURM_NTASKS=8 strandprof run --force -o run.strand true 2>err.txt
expect_match "a batch script is no rank" "^true · 1 thread" "$(cat err.txt)"
