#!/usr/bin/env bash
# The viewer's routes and its exported page, against the command line and against exact answers.
# shellcheck source=tests/support/harness.sh
source "$(dirname "$0")/../support/harness.sh"
# shellcheck source=tests/support/server.sh
source "$TESTS/support/server.sh"

# ask ROUTE JQ_FILTER: on one line.
ask() { api "$1" | jq -r "$2" | paste -sd ' '; }
# same ROUTE VERB [ARG...]
same() { expect_equal "$1" "$(strandprof "${@:2}" --format json)" "$(api "$1")"; }

compile_virtual gcc answers answers.c -fopenmp -pthread -fno-inline -fno-optimize-sibling-calls
export OMP_NUM_THREADS=1
record_virtual ./answers three_tasks
mv run.strand three.strand
# 128 ms alone, 64 tasks of 4 ms, and 64 ms alone.
record_virtual ./answers serial_ends
serve run.strand three.strand

for verb in report summary parallelism path whatif scale overhead locks granularity flame frames queues; do
    same "$verb" "$verb" run.strand
done
same "scale?cores=3,5&trace=1" scale --cores 3,5 three.strand
same "by?dimensions=type,site&where=duration%3E1ms&counts" by type,site --where 'duration>1ms' --counts run.strand
same "diff?base=1" diff three.strand run.strand
same "flame?base=1" flame --base three.strand run.strand
expect_equal "a verb's refusal" "--factor takes a number of at least 1, not '0'" "$(ask "whatif?factor=0" .error)"
for route in "timeline?from=x" "timeline?from=2&to=1" "timeline?width=0" "timeline?rows=1-" "ranking?limit=1e9" \
    "timeline?colour=absent" "totals?where=x" "slice?id=9999" slice search "step?index=9999" "locate?label=x"; do
    expect_equal "$route" 400 "$(api "$route" --output /dev/null --write-out '%{http_code}')"
done

expect_equal "totals are those of summary" "$(answer summary '.slices, .slice_ns')" "$(ask totals '.count, .total_ns')"
expect_equal "the rows" "0 1 1 64" "$(ask outline '.rows[] | .depth, .slices')"
start=$(ask "search?q=TASK&rows=1" .slice.begin_ns)
window="from=$((start + 2000000))&to=$((start + 14000000))"
expect_equal "tasks are cut to a window" "4 12" "$(ask "totals?rows=1&$window" '.count, .total_ns / 1e6')"
expect_equal "so is a row's load" "12 12" "$(ask "timeline?rows=1&$window" '.rows[] | .busy_ns / 1e6, .load[1] / 1e6')"
expect_equal "one bucket is one cluster" "256 64 256" \
    "$(ask "timeline?rows=1&width=1" '.rows[].segments | .[1] / 1e6, .[2], .[3] / 1e6')"
expect_equal "enough buckets part them" 64 "$(ask "timeline?rows=1" '.rows[].segments | length / 7')"
expect_equal "colour, filter and hits" "task 0 0 7 2" \
    "$(ask "timeline?colour=type&where=type%3Dtask&q=task&width=1" '.colours[], (.rows[] | .segments, .hits | length)')"
expect_equal "ranking" "256 4" "$(ask "ranking?limit=2" '.slices[].duration_ns / 1e6')"
expect_equal "search steps on and back" "3 1" \
    "$(ask "search?q=task&rows=1&after=2" .slice.id) $(ask "search?q=task&rows=1&before=2" .slice.id)"
expect_equal "details" "task $(line_of answers.c "/* leaf */") 4 0 1 3" \
    "$(ask "slice?id=2" '.type, .line, .work_ns / 1e6, .ancestors[].id, .previous.id, .next.id')"
expect_equal "a task is spawned and joined" "0>2 2>0" "$(ask "edges?id=2" '.arrows[] | "\(.from)>\(.to)"')"
expect_equal "strands are the work, and the critical ones the span" "448 196" \
    "$(ask strands '.rows[].busy_ns / 1e6') $(ask "strands?critical" '.rows[].busy_ns / 1e6')"
expect_equal "the path's first and last steps" "128 64" \
    "$(ask "step?index=0" '.work_ns / 1e6') $(ask "step?at=440000000" '.work_ns / 1e6')"
expect_equal "each fix has its place" "128 64" "$(
    for label in $(ask report '.fixes[:2][].label | @uri'); do ask "locate?label=$label" '.duration_ns / 1e6'; done | paste -sd ' '
)"
expect_equal "one task runs at a time" "running tasks 1 1" "$(ask "curves?width=2&$window" '.curves[0] | .name, .values[]')"

strandprof export --to html -o run.html run.strand
snapshot() { tr -d '\n' <"$1" | grep -oP '(?<=<script id="snapshot" type="application/json">).*?(?=</script>)' | jq -c "$2"; }
for route in report outline "whatif?factor=4" "by?dimensions=site" "slice?id=2" "step?index=1"; do
    expect_equal "exported: $route" "$(api "$route" | jq -c .)" "$(snapshot run.html ".replies[\"$route\"]")"
done
expect_equal "exported: every slice and fix" "[false,64,128]" \
    "$(snapshot run.html '[.coarse, (.replies | (.timeline.rows[1].segments | length / 7),
        .["locate?label=\(.report.fixes[0].label)"].duration_ns / 1e6)]')"
stop_server
strandprof export --to html --from 100ms --to 150ms -o part.html run.strand
expect_equal "the timeline and the analyses of a window agree" "[100,50,50]" \
    "$(snapshot part.html '.replies | [.outline.origin_ns, .outline.end_ns, .report.work_ns | . / 1e6]')"

name='</script><!--"😀'
jq -n --arg name "$name" '[
    {ph: "X", pid: 1, tid: 1, ts: 0, dur: 6, name: $name, args: {size: 7}},
    {ph: "X", pid: 1, tid: 1, ts: 4, dur: 4, name: "overlaps", cat: "gc pause"},
    {ph: "X", pid: 2, tid: 2, ts: 10, dur: 6, name: "receives"},
    {ph: "s", pid: 1, tid: 1, ts: 1, id: 1, name: "m"}, {ph: "f", bp: "e", pid: 2, tid: 2, ts: 10, id: 1, name: "m"},
    ([4, 9], [5, 2] | {ph: "C", pid: 1, ts: .[0], name: "queue", args: {depth: .[1]}})]' >other.json
serve other.json
expect_equal "a slice that overlaps has its own lane" "0.0 0.1 1.0" "$(ask outline '.rows[] | "\(.thread).\(.lane)"')"
expect_equal "a collector's pauses" "4000 4000" "$(ask outline '.pauses[] | .begin_ns, .duration_ns')"
expect_equal "a slice's dimensions" "size 7" "$(ask "slice?id=0" '.dimensions[] | .name, .value')"
expect_equal "a message, in its window alone" "$name receives 0" \
    "$(ask messages '.arrows[] | .from_name, .to_name') $(ask "messages?to=5000" '.arrows | length')"
expect_equal "a counter gives its peak, and then holds" "null 9 2 2" "$(ask "curves?width=4" '.curves[-1].values[]')"
stop_server
strandprof export --to html -o other.html other.json
expect_equal "a name cannot end the script" "$name" "$(snapshot other.html '.replies["slice?id=0"].name' | jq -r .)"
expect_one_line "the trace is not overwritten" 1 "is the trace itself" strandprof export --to html -o other.json other.json

awk 'BEGIN { print "["; for (i = 0; i < 50001; i++) printf "{\"ph\":\"X\",\"pid\":1,\"ts\":%d,\"dur\":1},\n", 2 * i }' >long.json
strandprof export --to html -o long.html long.json
expect_equal "a large trace is exported in clusters, and says so" "[true,true,50001]" \
    "$(snapshot long.html '[.coarse, (.replies.timeline.rows[0].segments | length < 7 * 50001, ([.[range(2; length; 7)]] | add))]')"
