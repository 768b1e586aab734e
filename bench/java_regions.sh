#!/usr/bin/env bash
# What a region costs through the jar.
# shellcheck source=bench/support/harness.sh
source "$(dirname "$0")/support/harness.sh"

jar=$BUILD/share/java/strandprof.jar
[ -f "$jar" ] || skip "the jar was not built"
javac -Xlint:all -Werror -cp "$jar" -d . "$BENCH/programs/JavaRegions.java" || exit 1

region_ns() {
    java -cp "$jar:." JavaRegions "$1"
}

recorded_ns() {
    rm -rf run.strand
    STRANDPROF=run.strand region_ns "$1"
}

echo "Two clock reads, the unit: $(unit_ns) ns"
figure "a plain region: ns" none recorded_ns plain
figure "with a string, an integer and a boolean: ns" none recorded_ns values
figure "the same while off: ns" none region_ns values
