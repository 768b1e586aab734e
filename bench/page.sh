#!/usr/bin/env bash
# The viewer's page in headless Chromium, in a window of 1920 by 1080: its first frame, and its memory.
# The trace for the memory takes about 10 GB of disk under TMPDIR.
# shellcheck source=bench/support/harness.sh
source "$(dirname "$0")/support/harness.sh"
# shellcheck source=tests/support/browser.sh
source "$TESTS/support/browser.sh"

unset STRANDPROF_CACHE_GB
export XDG_CACHE_HOME=$SCRATCH/cache
HUGE=${HUGE:-100000000}
compile gcc make_trace "$BENCH/programs/make_trace.c"

first_time_s() {
    rm -rf "$XDG_CACHE_HOME"
    in_browser measure frame trace.tfp
}

./make_trace tfp 10000000 >trace.tfp
ROUNDS=5 figure "first frame of 10M slices: seconds" 1 first_time_s
# Those servers were stopped before they had filled the cache.
serve trace.tfp
api report --fail >/dev/null || exit 1
stop_server
ROUNDS=5 figure "  opened again" 0.2 in_browser measure frame trace.tfp

./make_trace tfp "$HUGE" >trace.tfp
ROUNDS=1 figure "the page's megabytes with $HUGE slices" 200 in_browser measure memory trace.tfp
