#!/usr/bin/env bash
# What recording adds to a Taskflow task with its edges, beside what Taskflow's own profiler adds;
# and how near the truth a run on the real clock comes, for Taskflow and for the task API.
# shellcheck source=bench/support/harness.sh
source "$(dirname "$0")/support/harness.sh"
# shellcheck source=tests/support/taskflow.sh
source "$TESTS/support/taskflow.sh"

compile g++ plain "$BENCH/programs/taskflow_tasks.cpp" "${without_header[@]}"
compile g++ hooked "$BENCH/programs/taskflow_tasks.cpp" "${with_header[@]}"

# Neither profiler's work after the last task is counted.
cost_ratio() {
    local plain theirs ours
    plain=$(./plain "$@")
    theirs=$(TF_ENABLE_PROFILER=theirs.tfp ./plain "$@")
    ours=$(record ./hooked "$@")
    calc "($ours - $plain) / ($theirs - $plain)"
}

unrecorded_ns() {
    calc "$(./hooked "$@") - $(./plain "$@")"
}

for shape in independent chain wavefront; do
    for workers in 1 2; do
        figure "Taskflow task, $shape, $workers workers / TFProf's cost" "at most 0.5" \
            cost_ratio "$shape" "$workers"
    done
done
figure "ns that the header adds to a task when nothing records" none unrecorded_ns wavefront 1

# error WORK SPAN COMMAND...: the larger of the two, in percent.
error() {
    record "${@:3}"
    answer parallelism "[.work_ns / $1, .span_ns / $2] | map(. / 1e4 - 100 | fabs) | max"
}

# accuracy PROGRAM SCENARIO WORK SPAN
accuracy() {
    ROUNDS=3 figure "$1 $2, 2 workers: % error" 5 error "$3" "$4" "./$1" "$2" 2
}

compile gcc real_clock.o "$BENCH/programs/real_clock.c" -c -I"$ROOT/src"
compile g++ graphs taskflow/graphs.cpp -O1 real_clock.o "${with_header[@]}"
library=$(dirname "$(find "$BUILD" -name libstrandprof.so -print -quit)")
compile gcc jobs task_api/jobs.c real_clock.o -I"$ROOT/examples/job_system" \
    "$ROOT/examples/job_system/jobs.c" -L"$library" "-Wl,-rpath,$library" -lstrandprof
accuracy graphs subflow 47 37
accuracy graphs joined_subflows 255 21
accuracy graphs modules 47 37
accuracy graphs condition_loop 308 308
accuracy graphs runtime_joins 44 24
accuracy graphs asyncs 237 32
accuracy graphs queued 201 125
accuracy jobs recursion 255 21
