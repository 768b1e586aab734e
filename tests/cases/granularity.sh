#!/usr/bin/env bash
# The sizes of tasks and the verdicts on them, in recordings and in imported traces.
# shellcheck source=tests/support/harness.sh
source "$(dirname "$0")/../support/harness.sh"

compile_virtual gcc answers answers.c -fopenmp -pthread -fno-inline -fno-optimize-sibling-calls
OMP_NUM_THREADS=1 record_virtual ./answers serial_ends
expect_equal "64 tasks and a team member" "65 0 4 4 4 4" \
    "$(answer granularity '.tasks, (.p1, .p5, .p50, .p95, .p99) / 1e6')"
expect_equal "the site's line" "$(line_of answers.c '/* leaf */') 64 4 fits" \
    "$(answer granularity '.classes[0] | .line, .count, .mean / 1e6, .verdict')"
expect_equal "the histogram" "1000000 10000000 64" "$(answer granularity '.histogram[-1][]')"
expect_equal "a class is a function" tasks "$(answer granularity '.classes[0].name' --by class)"
expect_match "one core cannot judge" "no task can show as too coarse" "$(strandprof granularity)"
expect_one_line "an unknown grouping" 2 "site or class" strandprof granularity --by colour

if [ "$(nproc)" -gt 1 ]; then
    OMP_NUM_THREADS=1 record_virtual --counter task-clock ./answers threads_then_chain
    consumer=$(line_of answers.c '/* consumer */')
    read -r aim verdict <<<"$(answer granularity ".classes[] | select(.line == $consumer) | .aim_ns, .verdict")"
    expect_equal "one long task leaves cores idle" "too coarse" "$verdict"
    expect_equal "and the report has the same aim" "$consumer $aim" \
        "$(answer report '.fixes[0] | .line, .aim_ns')"
    expect_match "in words" "makes 1 task of up to 30.0 ms.*aim for .* or less" \
        "$(strandprof report run.strand)"
    expect_equal "under a counter too" "too coarse $aim" \
        "$(answer granularity ".classes[] | select(.line == $consumer) | .verdict, .aim_ns" --metric task-clock)"
else
    echo "SKIPPED: too coarse needs two cores"
fi

record_virtual --counter page-faults ./answers three_tasks
expect_equal "a counter has sizes, and the verdict of time" "PAGE_FAULTS fits" \
    "$(answer granularity '.unit, .classes[0].verdict' --metric page-faults)"

compile gcc fine_tasks "$ROOT/examples/fine_tasks.c" -fopenmp
OMP_NUM_THREADS=2 record ./fine_tasks >/dev/null
expect_equal "the report and the verdict name one line" \
    "$(answer report '.fixes[] | select(.kind == "fine_tasks" and .count > 1000) | .line') too fine" \
    "$(answer granularity '.classes[] | select(.type == "task") | .line, .verdict')"

# In microseconds: thread 1 runs one long task, and thread 2 short ones and then even ones.
jq -n '[{name: "long", tid: 1, ts: 0, dur: 1000000}, {name: "inner", tid: 1, ts: 5, dur: 200000},
        (range(20000) | {name: "short", tid: 2, ts: (. * 3), dur: 1}),
        (range(100) | {name: "even", tid: 2, ts: (60000 + . * 1400), dur: 1400})]
       | map(. + {ph: "X", pid: 1})' >trace.json
imported() { strandprof granularity --format json trace.json | jq -r "$1" | paste -sd ' '; }
expect_equal "nested time is left out" "long 800 inner 200 even 1.4 short 0.001" \
    "$(imported '.classes[] | .name, .mean / 1e6')"
expect_equal "verdicts" "too coarse fits fits too fine" "$(imported '.classes[].verdict')"
expect_equal "idle time, and a hundred times the gap" "840 200" \
    "$(imported '(.classes[0].idle_ns / 1e6, .classes[3].aim_ns / 1e3) | round')"
expect_equal "many sizes are sorted" "20102 1000 1000" "$(imported '.tasks, .p1, .p99')"
expect_match "an estimate says so" "short is probably too fine" "$(strandprof granularity trace.json)"
for script in "diagnose -o" "gc-filter --outcs" "gc-filter --outcpu"; do
    cp trace.json kept.json
    # shellcheck disable=SC2086
    expect_one_line "$script onto the trace" 1 "is the trace itself" strandprof granularity $script kept.json kept.json
done
