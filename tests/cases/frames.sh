#!/usr/bin/env bash
# Work and span for each frame, why the worst are slow, and --per on the other analyses.
# shellcheck source=tests/support/regions.sh
source "$(dirname "$0")/../support/regions.sh"

compile_virtual gcc loops frames/loops.c "${LINK[@]}" -pthread

loop() {
    record_virtual ./loops "$1" || fail "$1 crashed"
}

# each [OPTION...]: "elapsed:work:span" of every frame, in milliseconds.
each() {
    answer frames '.frames[] | "\(.elapsed_ns / 1e6):\(.work_ns / 1e6):\(.span_ns / 1e6)"' "$@"
}

# worst [OPTION...]: the worst frame, and "kind:name:time:median time" of its causes.
worst() {
    answer frames '.worst[0] | .frame,
        (.causes[] | "\(.kind):\(.name):\(.time_ns / 1e6):\(.median_time_ns / 1e6)")' "$@"
}

loop even
expect_equal "even frames" "20 10:10:4" "$(each | tr ' ' '\n' | uniq -c | xargs)"
expect_equal "none is called slow" 0 "$(answer frames '.worst | length')"
expect_match "so the verdict is the usual one" "^More cores will hardly help" "$(answer report .verdict)"
expect_equal "which is of the whole run" "80 1000 880" "$(shape)"
expect_equal "unless it is asked per frame" "80 200 80 200" \
    "$(answer report '.tasks, .work_ns / 1e6, .span_ns / 1e6, .elapsed_ns / 1e6' --per frame)"
expect_equal "scale, per frame" "200 120 80" "$(answer scale '.predictions[].elapsed_ns / 1e6' --per frame --cores 1,2,4)"
expect_equal "parallelism, per frame" "80 160 50" \
    "$(answer parallelism '.sites[] | select(.name == "update") | .tasks, .work_ns / 1e6, .critical_percent' --per frame)"
expect_equal "overhead, per frame" 200 "$(answer overhead '[.core_time[].time_ns] | add / 1e6' --per frame)"
expect_equal "whatif, per frame" update "$(answer whatif '.regions[0].name' --per frame)"

loop extra_region
expect_equal "a region that only one frame has" "7 work:rebuild:30:0" "$(worst)"
expect_equal "percentiles" "elapsed 10 40 work 10 40 span 4 34" \
    "$(answer frames '.percentiles[] | .of, .p50_ns / 1e6, .max_ns / 1e6')"
expect_equal "where it is" "560 level=70" "$(answer frames '.worst[0] | .begin_ns / 1e6, .label')"
expect_match "the report opens with it" "^The worst frame of 20 is number 7 .*rebuild.* does not run in the median frame" \
    "$(answer report .verdict)"
expect_equal "and fixes it first" "slow_frame $(line_of frames/loops.c '"rebuild"')" "$(answer report '.fixes[0] | .kind, .line')"
expect_equal "one frame's critical path" "34 1 2 1 30" "$(answer path '.span_ns / 1e6, .steps[].time_ns / 1e6' --frame worst)"
expect_equal "the median one's" 4 "$(answer path '.span_ns / 1e6' --frame median)"
expect_match "CSV has a row for each frame" '^7,560000000,40000000,40000000,34000000,0,"?rebuild.*,30000000' \
    "$(strandprof frames --format csv run.strand)"
expect_one_line "a frame that there is not" 1 "from 1 to 20, not '21'" strandprof path --frame 21 run.strand
expect_one_line "a name that there is not" 1 "no region, task or mark is named 'tick'" strandprof report --per tick run.strand
strandprof export --to chrome -o frames.json run.strand
expect_equal "another tool's file" "20 7 rebuild" \
    "$(strandprof frames --per frame --format json frames.json | jq -r '.count, (.worst[0] | .frame, .causes[0].name)' | xargs)"

record_all_virtual sh -c './loops even; ./loops extra_region; true'
expect_match "frames of several processes" "^40 27 process [0-9]+'s number 7, level=70$" "$(answer frames '.count, (.worst[0] | .frame, .label)')"

loop more_tasks
expect_match "more of the same tasks" "^update .* runs 16 times for 32.0 ms, against 4 for 8.00 ms$" \
    "$(answer frames '.worst[0].causes[].text')"
loop blocked
expect_equal "a sleep" "7 blocked load 30" "$(answer frames '.worst[0] | .frame, (.causes[0] | .kind, .name, (.time_ns / 1e9 | round))')"
loop locked
expect_equal "a lock" "7 lock::30:0" "$(worst)"
loop preempted
expect_equal "being preempted makes no frame the worst" "7 work:rebuild:30:0" "$(worst)"
expect_match "and the longest is accounted for" "frame 3, took 110 ms, but was preempted for 100 ms" "$(answer frames '.notes[]')"
loop tail
expect_equal "the slowest 1%" "5 9 collect" "$(answer frames '.tail | .count, .mean_elapsed_ns / 1e6, .causes[].name')"

loop plain_marks
expect_equal "any mark bounds frames" "1:1:1 2:2:2 3:3:3 4:4:4" "$(each --per step)"
expect_equal "but only if asked to" "null step 5" "$(answer frames '.per, (.names[] | .name, .count)')"
expect_one_line "so --frame needs a name" 1 "needs --per" strandprof path --frame 1 run.strand
loop regions
expect_equal "regions, with their tasks and nested namesakes" "5:5:5 7:7:5 9:9:5 11:11:5 13:13:5" "$(each --per step)"
expect_match "one that never ended" "only a part was recorded: 1" "$(answer frames '.notes[]' --per step)"
expect_match "code is named from its region" "step at loops.c:[0-9]+ \(regions\) up to line [0-9]+$" "$(strandprof path run.strand)"
loop requests
expect_equal "a task begins when it is queued" "3:3:3 3:3:3 3:3:3 53:3:3 3:3:3" "$(each --per request)"
expect_equal "behind another" "4 queue:backup:50:0" "$(worst --per request)"
loop lasting_thread
expect_equal "a thread works for the frame that woke it" "10:10:10 20:20:20 30:30:30" "$(each --per step)"

record "$BUILD/examples/game_loop/game_loop" >/dev/null
expect_equal "the example's planted frame" "1000 637 slow_frame find routes" \
    "$(answer report '.frames.count, .frames.worst[0].frame, (.fixes[0] | .kind, .name)')"
expect_equal "two ways to the frames' work and span agree" \
    "$(answer frames '([.frames[].work_ns] | add), ([.frames[].span_ns] | add)')" \
    "$(answer parallelism '.work_ns, .span_ns' --per frame)"
