#!/usr/bin/env bash
# The cache of large models: the same answers, for its owner alone, never stale, and within its cap.
# shellcheck source=tests/support/harness.sh
source "$(dirname "$0")/../support/harness.sh"
# shellcheck source=tests/support/server.sh
source "$TESTS/support/server.sh"

export XDG_CACHE_HOME=$SCRATCH/cache
CACHE=$XDG_CACHE_HOME/strandprof
unset STRANDPROF_CACHE_GB
models() { find "$CACHE" -name '*-whole.kept' | wc -l; }
uncached() { STRANDPROF_CACHE_GB=0 "$@"; }

# view TRACE: prints a digest of its timeline. The analysis waits until the cache is written.
view() {
    serve "$1"
    api locks >/dev/null
    for route in outline timeline "strands?critical" curves "slice?id=5" "edges?id=5"; do api "$route"; done | cksum
    stop_server
}

all_verbs() {
    for verb in report summary path overhead granularity queues flame "by site,critical" "whatif --cores 2"; do
        # shellcheck disable=SC2086
        strandprof $verb --format json run.strand
    done | cksum
}

compile gcc tasks "$ROOT/bench/programs/openmp_tasks.c" -fopenmp
export OMP_NUM_THREADS=2
record ./tasks flat 10 >/dev/null
view run.strand >/dev/null
expect_equal "a small trace is not kept" "" "$(ls "$XDG_CACHE_HOME" 2>/dev/null)"

record ./tasks flat 140000 >/dev/null
timeline=$(view run.strand)
[ -d "$CACHE" ] && [ "$(models)" = 0 ] && [ "$(df --output=avail -B1G . | tail -n 1)" -le 5 ] &&
    skip "the cache leaves the last 4 GB of a disk alone"
expect_equal "a larger one is" 1 "$(models)"
expect_equal "for its owner alone" "" "$(find "$CACHE" ! -type l -perm /077)"
expect_equal "the same timeline from the cache" "$timeline" "$(view run.strand)"
answers=$(uncached all_verbs)
touch -d '1 hour ago' "$CACHE"/*
expect_equal "the same answers from the cache" "$answers" "$(all_verbs)"
expect_equal "which was used" 1 "$(find "$CACHE" -name '*-whole.kept' -mmin -30 | wc -l)"

truncate -s 100 "$CACHE"/*-whole.kept/0 || exit 1
expect_equal "a column that is cut short is rebuilt" "$timeline" "$(view run.strand)"
printf damage | dd of="$(echo "$CACHE"/*-whole.kept/list)" bs=1 seek=200 conv=notrunc status=none
expect_equal "so is a damaged list" "$timeline" "$(view run.strand)"

record ./tasks flat 140001 >/dev/null
expect_equal "a new recording under the old name" 140001 "$(answer report .tasks)"
view run.strand >/dev/null
expect_equal "replaces the old model" 1 "$(models)"

cp -r run.strand copy.strand
cap_kb=$(($(du -sk --apparent-size "$CACHE" | cut -f1) + 1000))
STRANDPROF_CACHE_GB=$((cap_kb * 1024))e-9 view copy.strand >/dev/null
expect_equal "the cap holds" 1 "$(($(du -sk "$CACHE" | cut -f1) <= cap_kb + 1000))"
expect_equal "by dropping the oldest" copy.strand "$(basename "$(readlink "$CACHE"/*-whole.kept/source)")"
rm -r copy.strand
view run.strand >/dev/null
expect_no_match "what is gone leaves the cache" copy.strand "$(readlink "$CACHE"/*/source)"

rm -r "${CACHE:?}"/*
chmod 755 "$CACHE"
view run.strand >/dev/null
expect_equal "a directory that others can read is not used" 0 "$(models)"
chmod 700 "$CACHE"

# One of this size shows its slices before its graph has been read.
record ./tasks flat 900000 >/dev/null
serve run.strand
expect_equal "a first look has every slice" "$(answer summary .slices)" "$(api totals | jq .count)"
expect_equal "and the graph follows" "$(uncached answer path .strands)" "$(api step | jq .steps)"
expect_equal "as do the analyses" 900000 "$(api report | jq .tasks)"
stop_server
