#!/usr/bin/env bash
# --from and --to, and recordings that hold only part of a run, under the virtual clock.
# shellcheck source=tests/support/harness.sh
source "$(dirname "$0")/../support/harness.sh"

compile_virtual gcc steps long_runs/steps.c -fopenmp "${LINK[@]}"

# part [OPTION...]: "TASKS WORK SPAN ELAPSED" in milliseconds, and then anything that is amiss.
part() {
    answer report '.tasks, .work_ns / 1e6, .span_ns / 1e6, .elapsed_ns / 1e6,
                   (.notes[] | select(test("Incomplete|wait|Repaired")))' "$@"
}

record_virtual ./steps teams 10
expect_equal "the whole" "40 220 70 220" "$(part)"
expect_equal "three steps" "12 66 21 66" "$(part --from 44ms --to 110ms)"
expect_equal "strands are cut at both edges" "12 66 21 66" "$(part --from 45ms --to 111ms)"
expect_equal "inside one strand" "0 0.5 0.5 0.5" "$(part --from 44.5ms --to 45ms)"
expect_equal "to the end" "4 22 7 22" "$(part --from 198ms --to 1h)"
expect_equal "a window round the whole run is none" "null" "$(answer report .from_ns --to 1h)"
expect_equal "the report says which part" "44000000 110000000 true" \
    "$(answer report '.from_ns, .to_ns, .complete' --from 44ms --to 110ms)"
expect_match "in words too" "^This covers 0.0440 s to 0.1100 s of the run" \
    "$(strandprof report --from 44ms --to 110ms)"
for verb in summary parallelism path whatif scale overhead granularity locks queues events "by name"; do
    # shellcheck disable=SC2086
    expect_equal "$verb takes a window" "44000000" \
        "$(strandprof $verb --from 44ms --to 110ms --format json | jq .from_ns)"
done
expect_equal "diff takes it for both" "0" \
    "$(strandprof diff run.strand run.strand --to 44ms >/dev/null; echo $?)"
expect_equal "a flame graph of CPU time" "66000000" \
    "$(strandprof flame --weight cpu --from 45ms --to 111ms --format folded |
        awk '{ sum += $NF } END { print sum }')"
expect_equal "events keep the run's times" "46000000" \
    "$(answer events '.events[0].time_ns' --from 45ms)"
expect_equal "so do exports" "46000000" \
    "$(strandprof export --to csv --from 45ms --to 111ms |
        awk -F, 'NR == 1 { while ($++c != "begin_ns"); } NR > 1 { print $c }' |
        sort -n | head -1)"
expect_equal "the shell narrows its own window" "22000000" \
    "$(echo 'by name --to 66ms --format json' | strandprof shell --from 44ms | jq .elapsed_ns)"
expect_one_line "a window after the end" 1 "nothing lies between .* holds 0.000 s to 0.220 s" \
    strandprof report --from 1s
expect_one_line "a window backwards" 2 "--from has to come before --to" \
    strandprof summary --from 2s --to 1s

record_virtual --duration 66ms ./steps teams 10
expect_equal "--duration" "12 66 21 66" "$(part)"
record_virtual --duration 1h ./steps teams 10
expect_equal "a --duration that is not reached" "40 220 70 220" "$(part)"
record_virtual --stopped ./steps teams 10 2 5
expect_equal "sp_start() starts a stopped recording" "12 66 21 66" "$(part)"
record_virtual --stopped ./steps teams 10 1 3 6 9
expect_equal "two stretches follow one another" "20 110 35 110" "$(part)"
expect_equal "and share their threads" "2" "$(answer summary .threads)"
expect_equal "a window over both" "8 44 14 44" "$(part --from 44ms --to 154ms)"
expect_one_line "a window between them" 1 "holds 0.0220 s to 0.0660 s and 0.1320 s to 0.1980 s" \
    strandprof report --from 70ms --to 80ms
record_virtual --stopped ./steps teams 2
expect_one_line "never started" 1 "ended before recording started" strandprof report

# A team that began before the recording still has its barriers, its site, and its end.
record_virtual --stopped ./steps one_team 10 7
expect_equal "a team from before the start" "0 69 24 69" "$(part)"
expect_equal "has its line" "69" \
    "$(answer parallelism ".sites[] | select(.line == $(line_of long_runs/steps.c 'the team')) |
                           .work_ns / 1e6 + 3")"

record_virtual ./steps long_team 120
expect_equal "a window far into a long recording" "0 69 24 69" "$(part --from 2574ms)"
expect_equal "has the name of a region that is open throughout" "1 69" \
    "$(answer by '.rows[] | select(.value == "whole run") | .count, .total_ns / 1e6' name --from 2574ms)"
expect_equal "and did not read its start" "" \
    "$(answer by '.rows[].value | select(. != "(none)")' steps --from 2574ms 2>/dev/null)"
expect_equal "which a window near the start does" "120" \
    "$(answer by '.rows[].value | select(. != "(none)")' steps --from 44ms --to 66ms)"

# Two tasks run in this window, and thirty-six more could have.
record_virtual ./steps backlog 40
expect_no_match "work that waits outside a window is no limit" "will not help" \
    "$(strandprof report --from 24ms --to 48ms)"
expect_match "and the report says why" "had to wait until after this part" \
    "$(strandprof report --from 24ms --to 48ms)"
expect_equal "tasks that are cut have no size" "1 10000000" \
    "$(answer granularity '.tasks, .mean' --from 20ms --to 40ms)"
record_virtual --stopped ./steps backlog 40 2 4
expect_match "nor is work that was created before the recording" "had to wait until after" \
    "$(strandprof report)"
expect_equal "whose tasks count, and have their line" "$(line_of long_runs/steps.c sp_task_create) 2" \
    "$(answer parallelism '.sites[1] | .line, .tasks')"

# Another tool's file: outer runs from 0 to 100 µs, and inner from 20 to 60.
cat >nested.json <<'JSON'
[{"ph": "X", "name": "outer", "pid": 1, "tid": 1, "ts": 0, "dur": 100},
 {"ph": "X", "name": "inner", "pid": 1, "tid": 1, "ts": 20, "dur": 40},
 {"ph": "X", "name": "later", "pid": 1, "tid": 1, "ts": 100, "dur": 10}]
JSON
expect_equal "an imported trace" "2 40000 75" \
    "$(strandprof summary nested.json --from 50us --to 80us --format json |
        jq -r '"\(.slices) \(.slice_ns) \(.workers[0].work_ns / 400)"')"
expect_equal "has its self times cut" "outer 20000/outer;inner 10000" \
    "$(strandprof flame nested.json --weight cpu --from 50us --to 80us --format folded | paste -sd /)"

# Of these, only "first" and "last" are tasks: the others are a later stay and a summary's copy.
cat >stays.json <<'JSON'
[{"ph": "X", "name": "first", "pid": 1, "tid": 1, "ts": 0, "dur": 10},
 {"ph": "X", "name": "last", "pid": 1, "tid": 1, "ts": 10, "dur": 10},
 {"ph": "X", "name": "first", "pid": 1, "tid": 1, "ts": 30, "dur": 10,
  "args": {"strandprof.continued": true}},
 {"ph": "M", "name": "thread_name", "pid": 1, "tid": 2, "args": {"name": "Critical Path"}},
 {"ph": "X", "name": "copy", "pid": 1, "tid": 2, "ts": 30, "dur": 10}]
JSON
expect_equal "what is no task does not lower the count from outside" 2 \
    "$(strandprof report stays.json --to 25us --format json | jq .tasks)"
