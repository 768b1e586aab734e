#!/usr/bin/env bash
# path, scale, whatif, overhead and the report, on programs whose answers are exact.
# shellcheck source=tests/support/harness.sh
source "$(dirname "$0")/../support/harness.sh"

compile_virtual gcc answers answers.c -fopenmp -pthread -fno-inline -fno-optimize-sibling-calls
at() { line_of answers.c "/* $1 */"; }
times_on() { answer scale '.predictions[].elapsed_ns / 1e6' --cores "$1"; }

export OMP_NUM_THREADS=1
record_virtual ./answers three_tasks
expect_equal "a task is not split" "30 20 10 10" "$(times_on 1,2,3,64)"
expect_equal "speed-up and bounds" "2 1.5 15 10" \
    "$(answer scale '.predictions[] | .cores, .speedup, .work_bound_ns / 1e6, .span_bound_ns / 1e6' --cores 2)"
expect_equal "the limit of the speed-up" 3 "$(answer scale .speedup_limit)"
expect_equal "CSV is one table" 8 "$(strandprof scale --format csv run.strand | wc -l)"
expect_one_line "no cores" 2 "whole numbers from 1" strandprof scale --cores 2,0
expect_one_line "a list that stops short" 2 "not '2,'" strandprof scale --cores 2,
expect_one_line "a factor below one" 2 "at least 1" strandprof whatif --factor 0.5
expect_one_line "an unknown region" 1 "absent.c:3: no code" strandprof whatif --region absent.c:3
expect_one_line "an unknown name" 1 "parse: no region or task" strandprof whatif --region parse

record_virtual ./answers serial_ends
middle=$(at "between the ends")
expect_equal "Amdahl's law" "448 320 196" "$(times_on 1,2,64)"
expect_equal "the path, in order" "0 $middle 128 $(at leaf) 0 4 $middle 0 64" \
    "$(answer path '.steps[] | .line, .end_line, .time_ns / 1e6')"
expect_equal "a step has its label" "main up to answers.c:$middle (serial_ends)" "$(answer path '.steps[0].label')"
expect_equal "regions are found, the heaviest first" "0 $middle 69 69 $middle 0 132.5 5.5 false" \
    "$(answer whatif '(.regions[0:2][] | .line, .end_line, (448 / (.parallelism_alone, .parallelism_after) * 10 | round / 10)), .target_reached' --target 1000)"
expect_match "a target out of reach" "target of 1000 is out of reach" \
    "$(answer whatif .verdict --target 1000)"
expect_equal "the search stops at its target" "1 true" \
    "$(answer whatif '(.regions | length), .target_reached' --target 5)"
expect_equal "a factor of one ends too" false "$(answer whatif .target_reached --factor 1)"
expect_equal "a line inside a stretch, split two ways, on two cores" "132 256" \
    "$(answer whatif '448 / (.parallelism_after, .speedup_after) | round' \
        --region "answers.c:$((middle - 1))" --factor 2 --cores 2)"
expect_equal "a site" "256 193" \
    "$(answer whatif '.regions[0].work_ns / 1e6, (448 / .parallelism_after | round)' \
        --region "programs/answers.c:$(at leaf)" --factor 4)"
report=$(strandprof report run.strand)
expect_match "the verdict" "^More than about 2 cores will not help: one serial stretch is 65% " "$report"
expect_match "the speed-ups" "^  speed-up  1.4   1.8   2.0   2.2   2.3$" "$report"
expect_match "the first fix" \
    "^  1. main up to answers.c:$middle .* serial for 128 ms. Parallelise it: parallelism 2.3 → 6.5$" "$report"

record_virtual ./answers short_steps
expect_equal "many short steps outweigh one long one" "$(at "leaves joined") $(at leaf) 31" \
    "$(answer whatif '.regions[0] | .line, .end_line, .steps')"
expect_equal "a loop's steps are folded" "1 0 32 1 31 1 1 0" "$(answer path '.steps[] | .count, .cycle')"
expect_equal "the shares make a whole" 100 "$(answer path '[.steps[].percent] | add | round')"

record_virtual ./answers sleepy_tasks
expect_equal "blocked time is delay" "140 120 110" \
    "$(answer scale '.predictions[].elapsed_ns / 1e10 | round' --cores 1,2,4)"
expect_equal "and comes first" "blocked 100" "$(answer report '.fixes[0] | .kind, (.time_ns / 1e10 | round)')"
expect_equal "and is no work" "work 20 blocked 120" \
    "$(answer overhead '.core_time[] | select(.percent > 1) | .use, (.time_ns / 1e10 | round)')"

OMP_NUM_THREADS=1 record_virtual ./answers onlooker
expect_equal "sleep on a pipe ends when the others' work does" "90 50 20" \
    "$(answer scale '.predictions[].elapsed_ns / 1e10 | round' --cores 1,2,8)"
expect_match "which is said" "waited for that work, as on a pipe" "$(answer report '.notes[]')"

record_virtual ./answers locked
expect_equal "a lock admits one at a time" "400 201 103" "$(times_on 1,2,64)"
expect_match "a lock sets the limit" "about 4 cores.*lock at answers.c:$(at "the lock") " \
    "$(answer report .verdict)"

record_virtual ./answers even_loop
expect_match "scale asks for two threads" "need two threads" "$(strandprof scale run.strand)"
expect_equal "the report does not guess" 0 "$(answer report '.predictions | length')"

record_virtual ./answers chain
dot=$(strandprof path --dot run.strand)
node_at() { sed -n "s/^  \(site[0-9]*\) \[label=\"answers.c:$(at "$1") .*/\1/p" <<<"$dot"; }
expect_match "a dependence is drawn" "$(node_at producer) -> $(node_at consumer) \[style=dashed" "$dot"
expect_match "with the shares" "75% of the critical path" "$dot"

export OMP_NUM_THREADS=2
record_virtual ./answers even_loop
expect_equal "a static loop is divided again" "128 64 32 2" "$(times_on 1,2,4,64)"
expect_equal "and needs no fix" 0 "$(answer report '.fixes | length')"
record_virtual ./answers triangle
expect_equal "its imbalance follows the core count" "4096 3072 1792" "$(times_on 1,2,4)"
expect_equal "and is named" "imbalance $(at triangle)" "$(answer report '.fixes[] | .kind, .line')"
expect_no_match "but is no limit" "will not help|hardly help" "$(answer report .verdict)"
record_virtual ./answers master_only
expect_equal "what one member does is not divided" "100 100" "$(times_on 2,64)"
expect_match "and is named" "to one thread of its team" "$(answer report '.fixes[0].text')"

record_virtual ./answers serial_ends
if [ "$(nproc)" -ge 2 ]; then
    expect_equal "idle time is charged to what ran" "0 $middle 128 $middle 0 64" \
        "$(answer overhead '.nothing_ready[0:2][] | .line, .end_line, .idle_ns / 1e6')"
fi
expect_equal "the cores' time makes a whole" "true" \
    "$(answer overhead '([.core_time[].time_ns] | add) == .cores * .elapsed_ns')"

record_virtual ./answers three_threads
expect_equal "threads take turns" "30 15 10" "$(times_on 1,2,3)"
expect_match "and more of them are not foreseen" "keep the threads" "$(answer scale '.notes[]')"

(
    taskset -cp "$(taskset -cp $$ | sed 's/.*[ ,-]//')" "$BASHPID" >/dev/null
    OMP_NUM_THREADS=4 record_virtual ./answers three_tasks
)
expect_match "crowding comes first" "^4 threads had only 1 usable core," \
    "$(strandprof report run.strand | head -1)"

record_virtual ./answers nothing
expect_equal "a serial program gets its heading and one line" 2 "$(strandprof report run.strand | grep -c .)"

echo '[{"name": "a", "ph": "X", "ts": 0, "dur": 5, "pid": 1, "tid": 1}]' >slices.json
expect_match "no edges" "Span and parallelism need the edges" "$(strandprof report slices.json)"
expect_equal "so no span" null "$(strandprof report slices.json --format json | jq .span_ns)"
for verb in parallelism path scale whatif overhead; do
    expect_one_line "no edges for $verb" 1 "slices.json: span needs the edges" strandprof "$verb" slices.json
done
