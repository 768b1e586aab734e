#!/usr/bin/env bash
# diff, run --threads and run --runs.
# shellcheck source=tests/support/harness.sh
source "$(dirname "$0")/../support/harness.sh"

compile_virtual gcc scenarios runs/scenarios.c -fopenmp
growing=$(line_of runs/scenarios.c '/* growing */')
export OMP_NUM_THREADS=2 VIRTUAL_CLOCK_FILE=$SCRATCH/clock STRANDPROF_CLOCK=monotonic

record_virtual ./scenarios two_sites
mv run.strand base.strand
EXTRA=8 record_virtual ./scenarios two_sites
first_row='.line, .work_before_ns / 1e6, .work_added_ns / 1e6, .span_added_ns / 1e6'
expect_equal "the region that grew is first" "$growing 200 80" \
    "$(answer diff ".regions[0] | $first_row" base.strand | cut -d' ' -f1-3)"
expect_equal "and so is its site" "$growing" "$(answer diff '.sites[0].line' base.strand)"
expect_equal "rows add up to the totals" "80 8 80 8" "$(answer diff \
    '(.regions, .sites) | ([.[].work_added_ns] | add / 1e6), ([.[].span_added_ns] | add / 1e6)' base.strand)"
expect_match "the verdict" "Work grew by 20%, from 400 ms to 480 ms: scenarios.c:$growing.* adds 80.0 ms" \
    "$(strandprof diff base.strand run.strand)"
expect_match "CSV" ",200000000,280000000,80000000,1.4," "$(strandprof diff --format csv base.strand run.strand)"

expect_one_line "the gate on work" 1 "work grew from 400 ms to 480 ms" \
    strandprof diff base.strand run.strand --fail-above 19
expect_one_line "the gate on the span" 1 "span grew from 20.0 ms to 28.0 ms" \
    strandprof diff base.strand run.strand --fail-above 30%
strandprof diff base.strand run.strand --fail-above 40 >/dev/null
expect_equal "the gate lets less through" 0 $?
strandprof diff run.strand base.strand --fail-above 0 >/dev/null
expect_equal "and an improvement" 0 $?
expect_one_line "a bad limit" 2 "takes a percentage" strandprof diff base.strand run.strand --fail-above x
{ record_virtual ./scenarios killed; } 2>/dev/null
expect_one_line "an incomplete run does not pass" 1 "run.strand: is incomplete" \
    strandprof diff base.strand run.strand --fail-above 99999

mkdir edited
{ printf '\n\n\n' && cat "$TESTS/programs/runs/scenarios.c"; } >edited/scenarios.c
compile_virtual gcc edited/scenarios "$SCRATCH/edited/scenarios.c" -fopenmp
EXTRA=8 record_virtual edited/scenarios two_sites
expect_equal "sites are paired across an edit" "$((growing + 3)) 200 80" \
    "$(answer diff ".regions[0] | $first_row" base.strand | cut -d' ' -f1-3)"

strandprof run --threads 1,2,4 -o sweep.strand --format json ./scenarios two_sites 2>sweep.json
expect_equal "one recording a count" "sweep.1t.strand sweep.2t.strand sweep.4t.strand" "$(echo sweep.*t.strand)"
expect_equal "each ran on its count" "300 400 600" "$(jq -r '[.runs[].work_ns / 1e6] | join(" ")' sweep.json)"
expect_equal "speed-up is measured" "1 0.75 0.5" "$(jq -r '[.runs[].speedup] | join(" ")' sweep.json)"
expect_equal "the growth is charged" "$growing true" \
    "$(jq -r '.regions[0] | "\(.line) \(.charged_ns > 0)"' sweep.json)"
if [ "$(env -u OMP_NUM_THREADS nproc)" -ge 2 ]; then
    expect_equal "and predicted" 2 "$(jq '.runs[1].predicted_speedup | round' sweep.json)"
else
    echo "SKIPPED: a predicted speed-up needs two processors"
fi
expect_match "plain threads get no prediction" "no predicted speed-up" \
    "$(strandprof run --threads 1,2 ./scenarios shifting_shares 2>&1)"
expect_equal "the count goes into arguments" "-j3" "$(record --threads 3 echo '-j{threads}')"
expect_equal "and the affinity mask" 1 "$(record --threads 1 env -u OMP_NUM_THREADS nproc)"
echo '#include <thread>
int main() { return std::thread::hardware_concurrency(); }' >pool.cpp
compile g++ pool "$SCRATCH/pool.cpp"
record --threads 37 ./pool
expect_equal "and C++ thread pools" 37 $?
expect_equal "which are otherwise left alone" "$(./pool; echo $?)" "$(record ./pool; echo $?)"
echo input >input.txt
expect_equal "each run gets a file on standard input" "input input" \
    "$(record --threads 1,2 cat <input.txt | paste -sd ' ')"
expect_one_line "counts must rise" 2 "rising numbers" strandprof run --threads 2,1 true

# merged SCENARIO RUNS
merged() {
    rm -f runs.txt
    record_virtual --runs "$2" ./scenarios "$1"
}

merged noisy 1
expect_equal "one run keeps its noise" "100 339 42" "$(shape)"
merged noisy 3
expect_equal "several lose it" "100 300 3" "$(shape)"
expect_match "and say so" "least in 3 runs" "$(answer report '.notes[]')"
expect_equal "diff takes the costs as they were" 339 \
    "$(answer diff '.totals[] | select(.figure == "work") | .after / 1e6' base.strand)"
truncate -s 20 run.strand/merged
expect_one_line "a damaged merge" 1 "merged: cut short" strandprof report run.strand

merged other_graph 2
expect_equal "graphs that differ are not merged" "10 20 2" "$(shape)"
expect_match "and say so" "different graphs, so 100% of the work" "$(answer report '.notes[]')"
merged shifting_shares 2
expect_equal "nor is work that moves between threads" "0 100 90" "$(shape)"
expect_one_line "a later run that fails" 3 "run 2 ended otherwise" merged fails_later 3
