#!/usr/bin/env bash
# Each export holds what the trace does, and reads back as it was.
# shellcheck source=tests/support/harness.sh
source "$(dirname "$0")/../support/harness.sh"
# shellcheck source=tests/support/formats.sh
source "$TESTS/support/formats.sh"

cp "$FORMATS/pipeline.json" .
for format in chrome perfetto; do
    expect_equal "$format" 'flow read 0 > solve 60000
sample queue 20000 2.0
sample queue bytes 20000 64.5
slice reader | parse | cpu | 10000 30000 | {"file": "a \"b\", c", "bytes": -7, "share": 0.5, "hit": true, "at.line": 3}
slice reader | read | io | 0 50000 | {}
slice request | request | net | 5000 100000 | {}
slice solver | halfway | note | 75000 75000 | {}
slice solver | solve | cpu | 60000 90001 | {"steps": 9}' "$(decode "$format" pipeline.json)"
done
expect_equal pprof 'read 1 30000
read;parse 1 20000
solve 1 30001
types calls count work nanoseconds' "$(decode pprof pipeline.json | grep -v halfway)"
expect_equal folded $'read 30000\nread;parse 20000\nsolve 30001' \
    "$(strandprof export --to folded pipeline.json | sort)"

# Slices at random overlap, have no length, and have names that need care.
python3 -c 'import json, random
random.seed(7)
names = ["plain", "q\"uote\\", "line\nbreak", "größe 🙂", "x" * 300, "\",\"type\":\""]
print(json.dumps([{"ph": "X", "name": random.choice(names), "pid": 1, "tid": random.randrange(3),
                   "ts": random.randrange(900), "dur": random.randrange(40)} for _ in range(600)]))' >random.json
facts=$(decode chrome random.json)
expect_equal "overlapping slices all get a track" 600 "$(grep -c '^slice' <<<"$facts")"
expect_equal "the same in both formats" "$facts" "$(decode perfetto random.json)"

# slices TRACE [COLUMNS]: in no order.
slices() {
    cells "${2:-name type begin_ns duration_ns}" "$1" | sed 's| / |\n|g' | sort
}

compile_virtual gcc tasks openmp/tasks.c -fopenmp
OMP_NUM_THREADS=2 record_virtual ./tasks flat
for trace in random.json run.strand; do
    for format in chrome tfprof; do
        strandprof export --to "$format" -o again "$trace"
        expect_equal "$trace through $format" "$(slices "$trace")" "$(slices again)"
    done
done
strandprof export --to tfpx -o again random.json
expect_equal "through tfpx" "$(slices random.json 'begin_ns duration_ns')" \
    "$(slices again 'begin_ns duration_ns')"
python3 "$FORMATS/make_tfp.py" tfpx 0 1 4 >types.tfp
for format in chrome tfpx; do
    strandprof export --to "$format" -o again types.tfp
    expect_equal "workers and types through $format" "$(slices types.tfp 'thread name type depth')" \
        "$(slices again 'thread name type depth')"
done

strandprof export --to chrome -o again pipeline.json
expect_equal "everything through chrome" "$(decode chrome pipeline.json)" "$(decode chrome again)"
expect_equal "and the span" 70001 "$(figures report .span_ns again)"

OMP_NUM_THREADS=2 strandprof run -q -o sort.strand "$BUILD/examples/sort" 50000 >/dev/null
strandprof export --to chrome -o again sort.strand
edges=$(decode perfetto sort.strand | grep ^flow)
expect_match "a recording's edges" "flow sort.c:[0-9]+ .* > sort.c:" "$edges"
expect_equal "with flows there is no X, which Perfetto would tie them to after its end" 0 \
    "$(grep -c '"ph":"X".*"dur":[0-9.]*[1-9]' again)"
expect_equal "through chrome" "$edges" "$(decode perfetto again | grep ^flow)"

# Filters.
kept() {
    cells 'name parent depth' pipeline.json "$@"
}
expect_equal "a window" "read - 0 / solve - 0 / request - 0" "$(kept --from 31us --to 0.061ms)"
expect_equal "a name" "parse - 0" "$(kept --name 'p*')"
expect_equal "a type and a length" "solve - 0" "$(kept --type cpu --min-duration 25us)"
expect_equal "a thread" "solve - 0 / halfway 0 1" "$(kept --thread 7)"
expect_equal "flows and samples are filtered too" "slice solver | solve" \
    "$(decode chrome pipeline.json --from 55us --type cpu | cut -d' ' -f1-4)"
expect_one_line "nothing left" 0 "no slice passes" strandprof export --to csv pipeline.json --name x

expect_one_line "no format" 2 "needs --to, with one of .*perfetto" strandprof export pipeline.json
expect_one_line "a wrong format" 2 "not 'svg'" strandprof export --to svg pipeline.json
expect_one_line "no unit" 2 "--from takes a time" strandprof export --to csv --from 5 pipeline.json
expect_one_line "two traces" 2 "one trace too many" strandprof export --to csv again again
expect_one_line "a full disk" 1 "/dev/full: No space" strandprof export --to csv -o /dev/full again
expect_one_line "onto the trace" 1 "is the trace itself" strandprof export --to csv -o ./again again
echo kept >kept.txt
expect_one_line "no trace" 1 "missing: No such file" strandprof export --to csv -o kept.txt missing
expect_equal "leaves the output alone" kept "$(cat kept.txt)"
