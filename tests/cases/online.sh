#!/usr/bin/env bash
# run --online gives what a recording gives, and keeps nothing.
# shellcheck source=tests/support/harness.sh
source "$(dirname "$0")/../support/harness.sh"

compile_virtual gcc gcc runs/random_graph.c -fopenmp -pthread
compile_virtual clang clang runs/random_graph.c -fopenmp -pthread
compile_virtual gcc scenarios runs/scenarios.c -fopenmp
mkdir temporary

# online [RUN_OPTION...] PROGRAM [ARG...]: its JSON, under the virtual clock.
online() {
    head -c 8 /dev/zero >clock
    { TMPDIR=$SCRATCH/temporary VIRTUAL_CLOCK_FILE=$SCRATCH/clock STRANDPROF_CLOCK=monotonic \
        strandprof run --online --format json "$@" >output.txt 2>&3; } 3>&1 2>/dev/null
}

# All but the shares of the critical path, which either of two equal paths may decide.
figures='del(.sites[].critical_percent) | .sites |= sort | .notes |= sort | tojson'
for seed in ${SEEDS:-1 2 3 4}; do
    for program in gcc clang; do
        export OMP_NUM_THREADS=$((seed % 4 + 1))
        record_virtual "./$program" "$seed"
        expect_equal "seed $seed is large and whole" true "$(answer parallelism '.tasks > 5000 and .complete')"
        expect_equal "online equals offline, $program, seed $seed" "$(answer parallelism "$figures")" \
            "$(online "./$program" "$seed" | jq -r "$figures")"
    done
done

export OMP_NUM_THREADS=2
expect_equal "a killed program" "1000 false" \
    "$(online ./scenarios killed | jq -r '"\(.work_ns / 1e6) \(.complete)"')"
OMP_CANCELLATION=true online ./scenarios outlives_its_events >answer.json
expect_equal "events are given back while the program runs" released "$(cat output.txt)"
expect_equal "and all were counted" 2000010 "$(jq .tasks answer.json)"
expect_equal "a reader that stops does not stop the program" 2000000 \
    "$(online ./scenarios reader_stops | jq .tasks)"
online env >/dev/null
expect_no_match "Taskflow is not asked to keep a trace" TF_ENABLE_PROFILER "$(grep ^TF_ output.txt)"
online sh -c 'exit 7' >/dev/null
expect_equal "the exit status is the program's" 7 $?

rm -r run.strand
record_virtual ./scenarios until_told &
until [ "$(answer parallelism '.tasks > 1000' 2>/dev/null)" = true ] || ! kill -0 $!; do :; done
for _ in 1 2 3 4 5; do
    expect_match "a recording reads while it is written" "^true .*is still running" \
        "$(answer parallelism '.work_ns > 0 and .tasks > 0, .notes[]' 2>&1)"
done
touch stop
wait

# Work 1500 and span 501; then 400 and 100 become 4 and 1.
what_if='[.target_reached, .parallelism, .regions[].parallelism_after | (numbers |= floor)] | join(" ")'
expect_equal "what-if stops at the target" "true 2 14" \
    "$(online --factor 100 --target 10 ./scenarios serial_stretches | jq -r "$what_if")"
expect_equal "what-if goes on to the next region" "true 2 14 250" \
    "$(online --factor 100 --target 200 ./scenarios serial_stretches | jq -r "$what_if")"
expect_equal "what-if ends when the target is out of reach" false \
    "$(online --factor 2 --target 1e6 ./scenarios serial_stretches | jq .target_reached)"

expect_equal "the differential profile" "$(line_of runs/scenarios.c '/* growing */') 300" \
    "$(online --threads 1,4 ./scenarios two_sites | jq -r '.regions[0] | "\(.line) \(.work_added_ns / 1e6)"')"
expect_equal "nothing is left behind" "" "$(ls temporary)"

expect_one_line "no recording to name" 2 "keeps no recording" strandprof run --online -o x.strand true
expect_one_line "--target alone" 2 "need --online" strandprof run --target 9 true
expect_one_line "a bad factor" 2 "factor" strandprof run --online --factor 0.5 true
