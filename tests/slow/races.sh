#!/usr/bin/env bash
# ThreadSanitizer on the recorder, its adapters, the online reader and the viewer's server.
root=$(cd "$(dirname "$0")/../.." && pwd)
BUILD=$root/build-thread
CFLAGS="-fsanitize=thread -Wno-tsan" CC=gcc "$root/scripts/build" "$BUILD" -DSTRANDPROF_LTO=OFF || exit 1
# shellcheck source=tests/support/hazards.sh
source "$root/tests/support/hazards.sh"

setarch -R true || skip "ThreadSanitizer needs address randomisation switched off"
export TSAN_OPTIONS="log_path=$SCRATCH/race die_after_fork=0 report_thread_leaks=0 atexit_sleep_ms=0"
strandprof() { setarch -R "$BUILD/bin/strandprof" "$@"; }

# expect_no_race WHAT STATUS: of the last command.
expect_no_race() {
    expect_equal "$1" "$2" "$?$(cat race.* 2>/dev/null)"
    rm -f race.*
}

compile gcc lives hazards/lives.c -fsanitize=thread "${LINK[@]}"
compile g++ around_main hazards/around_main.cpp -fsanitize=thread "${LINK[@]}"

for scenario in "half_parked 100" "one_by_one 500" "forks 10" "crowd 20000"; do
    read -ra words <<<"$scenario"
    without_launcher setarch -R ./lives "${words[@]}" >/dev/null
    expect_no_race "$scenario, with no launcher" 0
    record ./lives "${words[@]}" >/dev/null
    expect_no_race "$scenario, under run" 0
done
TSAN_OPTIONS+=" atexit_sleep_ms=200" record ./around_main
expect_no_race "exit while others record" 4
strandprof run --online ./lives crowd 20000 2>/dev/null
expect_no_race "the online reader" 0

record ./lives crowd 40000
compile gcc seen_mremap.so hazards/seen_mremap.c -shared -fPIC
exec {server}< <(LD_PRELOAD=$SCRATCH/seen_mremap.so \
    exec setarch -R "$BUILD/bin/strandprof" view --port 0 --no-open run.strand 2>/dev/null)
pid=$!
read -r url <&$server
api() { curl -sS --noproxy '*' -o /dev/null -w '%{http_code}\n' "${url%%\?*}api/$1&${url#*\?}" "${@:2}"; }
clients=()
for round in 1 2 3; do
    for route in outline\? "timeline?q=c&where=turn%3C$round" strands\?critical ranking\? totals\? curves\? \
        slice\?id=$round edges\?id=$round search\?q=c report\? by\?dimensions=name traces\?; do
        api "$route" >>statuses &
        clients+=($!)
    done
    api "traces?name=uploaded.json" --data-binary "@$TESTS/programs/formats/pipeline.json" >>statuses &
    clients+=($!)
done
wait "${clients[@]}"
expect_equal "the server answers many at once" "39 200" "$(sort statuses | uniq -c | xargs)"

clients=()
touch run.strand/*.events
for route in traces\? timeline\? traces\? strands\? ranking\?; do
    api "$route" >>statuses &
    clients+=($!)
done
wait "${clients[@]}"
expect_equal "also while it reads a changed trace again" "44 200" "$(sort statuses | uniq -c | xargs)"
kill -TERM $pid
wait $pid
expect_no_race "the server" 0
