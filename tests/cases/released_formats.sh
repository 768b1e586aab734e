#!/usr/bin/env bash
# A recording of each released format still opens, whole. They are of programs/manual/stand_in.c,
# under the virtual clock with --stacks and a counter. Never record one again: add the next.
# shellcheck source=tests/support/harness.sh
source "$(dirname "$0")/../support/harness.sh"

current=$(sed -n 's/^ *FORMAT_VERSION = \([0-9]*\),/\1/p' "$ROOT/src/format/layout.h")
for version in $(seq "$current"); do
    rm -rf run.strand
    cp -r "$TESTS/recordings/version-$version.strand" run.strand
    expect_equal "version $version: tasks, work and span" "40 80 60" "$(shape)"
    expect_equal "version $version: the run" "service OpenMP (libgomp) 2 true" \
        "$(answer report '.program, .runtime, .threads, .complete')"
    expect_equal "version $version: lines" "sort.c:87 sort.c:89" \
        "$(answer parallelism '.sites[] | select(.tasks == 20) | "\(.file | sub(".*/"; "")):\(.line)"')"
    expect_equal "version $version: dimensions" "false 7 true 13" \
        "$(answer by '.rows[] | .value, .count' cached --where rule=env --sort value)"
    expect_equal "version $version: calling contexts" "main (sort.c:101); serve (sort.c:87)" \
        "$(answer by '.rows[0].value' created-in --where type=task)"
    expect_equal "version $version: counters" 40 "$(answer report .tasks --metric PAGE_FAULTS)"
    expect_match "version $version: frames" "No frame of the 19" "$(strandprof report run.strand)"
done
