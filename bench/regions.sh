#!/usr/bin/env bash
# What a region costs, and how fast `by` reads a million of them.
# shellcheck source=bench/support/harness.sh
source "$(dirname "$0")/support/harness.sh"

compile gcc regions "$BENCH/programs/regions.c" -I"$ROOT/src" "${LINK[@]}"
count=2000000

# recorded COMMAND...: into run.strand.
recorded() {
    rm -rf run.strand
    STRANDPROF=run.strand "$@"
}

# in_units MODE
in_units() {
    calc "$(recorded ./regions "$1" $count) / $(unit_ns)"
}

bytes_each() {
    recorded ./regions plain $count >/dev/null
    calc "$(cat run.strand/* | wc -c) / $count"
}

# Peers listen and broadcast, so each gets a network of its own.
isolated=(unshare --map-root-user --net --mount --pid --fork --mount-proc)

# in_peer_intervals COMMAND...
in_peer_intervals() {
    calc "$(recorded ./regions plain $count) / $("${isolated[@]}" "$@" $count)"
}

report_seconds() {
    calc "$(elapsed_ns strandprof by rule,cached run.strand) / 1e9"
}

# added_kb COUNT: the memory that recording that many distinct strings adds.
added_kb() {
    echo $(($(recorded peak_kb ./regions distinct "$1") - $(peak_kb ./regions distinct 1)))
}

figure "plain region / two clock reads" "1.3" in_units plain
figure "region with three dimensions / two clock reads" "2.2" in_units dimensions
ROUNDS=1 figure "bytes for a plain region" "8.5" bytes_each
figure "ns for a region while off" "1" ./regions plain 100000000

if tracy=$(conda_prefix tracy) && "${isolated[@]}" true; then
    compile g++ tracy_zones "$BENCH/peers/tracy_zones.cpp" -I"$ROOT/src" -DTRACY_ENABLE \
        -I"$tracy/include/tracy" -L"$tracy/lib" -Wl,-rpath,"$tracy/lib" -lTracyClient
    ROUNDS=5 figure "plain region / Tracy zone" "0.5" in_peer_intervals ./tracy_zones
else
    echo "SKIPPED: the comparison with Tracy needs its conda package and a network namespace"
fi

if command -v lttng-sessiond >/dev/null && "${isolated[@]}" true; then
    compile gcc lttng_intervals "$BENCH/peers/intervals.c" -DLTTNG -I"$ROOT/src" -I"$BENCH/peers" -llttng-ust
    ROUNDS=5 figure "plain region / two LTTng-UST events" "0.5" \
        in_peer_intervals "$BENCH/peers/with_lttng.sh" ./lttng_intervals
else
    echo "SKIPPED: the comparison with LTTng-UST needs namespaces, and lttng-tools, which is not" \
        "installed unasked because it starts a system daemon"
fi

if command -v uftrace >/dev/null && "${isolated[@]}" true; then
    compile gcc uftrace_intervals "$BENCH/peers/intervals.c" -I"$ROOT/src" -pg
    ROUNDS=5 figure "plain region / a call under uftrace" "0.5" \
        in_peer_intervals uftrace record --no-libcall --no-event ./uftrace_intervals
else
    echo "SKIPPED: the comparison with uftrace needs it and a network namespace"
fi

for depth in 20 1000; do
    recorded ./regions nested 1000000 $depth >/dev/null
    figure "seconds for by rule,cached: 1M records, $depth deep" "0.15" report_seconds
done
ROUNDS=1 figure "KB that recording adds: 1,000 distinct strings" "none" added_kb 1000
ROUNDS=1 figure "KB that recording adds: 10M distinct strings" "the same" added_kb 10000000
