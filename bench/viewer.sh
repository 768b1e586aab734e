#!/usr/bin/env bash
# bench/viewer.sh [opening] [queries] [shapes] [report]: the viewer's server and the cache, on large traces.
# All but the first take several minutes each, and up to 30 GB of disk under TMPDIR.
parts=${*:-opening queries shapes report}
# shellcheck source=bench/support/harness.sh
source "$(dirname "$0")/support/harness.sh"
# shellcheck source=tests/support/server.sh
source "$TESTS/support/server.sh"

unset STRANDPROF_CACHE_GB
export XDG_CACHE_HOME=$SCRATCH/cache OMP_NUM_THREADS=2
HUGE=${HUGE:-100000000}
# What the page asks for on a screen 2,000 pixels wide.
SCREEN='width=1000&rows=0-59'

compile gcc make_trace "$BENCH/programs/make_trace.c"
compile gcc tasks "$BENCH/programs/openmp_tasks.c" -fopenmp

# first_frame_s TRACE: from the command's start until the page has all that it draws first.
first_frame_s() {
    local start=$EPOCHREALTIME
    serve "$1"
    fetch --fail "$ORIGIN/?token=$TOKEN" "$(url_of traces)" "$(url_of outline)" \
        "$(url_of "timeline?$SCREEN")" >/dev/null || exit 1
    calc "$EPOCHREALTIME - $start"
}

first_time_s() {
    rm -rf "$XDG_CACHE_HOME"
    first_frame_s "$1"
    stop_server
}

again_s() {
    first_frame_s "$1"
    stop_server
}

# opening WHAT TRACE
opening() {
    ROUNDS=5 figure "first frame, $1: seconds" 1 first_time_s "$2"
    serve "$2"
    api report --fail >/dev/null || exit 1
    stop_server
    ROUNDS=5 figure "  opened again" 0.2 again_s "$2"
}

# watch_memory PID: until it ends, keeps in memory.txt the most megabytes that it has had beyond its
# mapped files. The kernel keeps no such peak.
watch_memory() {
    local most=0 resident shared
    while read -r _ resident shared _ 2>/dev/null <"/proc/$1/statm" && ((resident)); do
        ((resident - shared > most)) && most=$((resident - shared)) &&
            echo $((most * $(getconf PAGESIZE) / 1000000)) >memory.txt
        sleep 0.05
    done
}

# slowest_percent_ms ROUTE: the 99th percentile, over windows from the whole run down to a millionth.
slowest_percent_ms() {
    api outline | jq .end_ns | awk -v url="$(url_of "$1")" '{
        srand(1)
        for (i = 0; i < 300; i++) {
            length_ns = $1 / 2 ^ (i % 21)
            from = rand() * ($1 - length_ns)
            printf "url = \"%s&from=%.0f&to=%.0f\"\noutput = /dev/null\n", url, from, from + length_ns
        } }' >urls.txt
    fetch --fail --fail-early --config urls.txt --write-out '%{time_total}\n' >times.txt || exit 1
    sort -g times.txt | awk '{ time[NR] = $1 } END { print time[int(NR * 0.99)] * 1000 }'
}

# queries WHAT TRACE TEXT_TO_FIND [ROUTE...]
queries() {
    rm -rf "$XDG_CACHE_HOME"
    serve "$2"
    watch_memory "$SERVER" &
    api curves --fail >/dev/null || exit 1
    echo "$1, $(api outline | jq .slices) slices: milliseconds at the 99th percentile"
    for route in "timeline?$SCREEN" "timeline?$SCREEN&q=$3" ranking?limit=512 totals "search?q=$3" curves "${@:4}"; do
        ROUNDS=3 figure "  ${route/$SCREEN/...}" 20 slowest_percent_ms "$route"
    done
    stop_server
    wait
    ROUNDS=1 figure "  megabytes beyond mapped files" 1000 cat memory.txt
}

report_megabytes() {
    strandprof report run.strand >/dev/null &
    watch_memory $!
    wait $! || exit 1
    cat memory.txt
}

if [[ $parts = *opening* ]]; then
    ./make_trace tfp 10000000 >trace.tfp
    opening "10M slices from TFProf" trace.tfp
    opening "$(record ./tasks flat 10000000 | cut -d' ' -f1) recorded tasks" run.strand
fi
if [[ $parts = *shapes* ]]; then
    compile gcc shapes "$BENCH/programs/task_shapes.c" "${LINK[@]}"
    for shape in ${SHAPES:-wide deep dependences threads names}; do
        for size in ${SIZES:-300 1000000 30000000}; do
            record ./shapes "$shape" "$size"
            queries "Tasks in the shape $shape" run.strand e "strands?$SCREEN" "strands?critical&$SCREEN"
        done
    done
fi
if [[ $parts = *queries* ]]; then
    ./make_trace tfp "$HUGE" 256 >trace.tfp
    queries "From TFProf, 256 threads and 1,000 names" trace.tfp block_777
    rm trace.tfp
fi
if [[ $parts = *queries* || $parts = *report* ]]; then
    record ./tasks flat "$HUGE" >/dev/null
fi
if [[ $parts = *queries* ]]; then
    queries Recorded run.strand task "strands?$SCREEN" "strands?critical&$SCREEN"
fi
if [[ $parts = *report* ]]; then
    rm -rf "$XDG_CACHE_HOME"
    start=$SECONDS
    ROUNDS=1 figure "report on $HUGE tasks: megabytes beyond mapped files" 2000 report_megabytes
    echo "  in $((SECONDS - start)) seconds"
fi
