#!/usr/bin/env bash
# Time queued and running, the load on a pool, and the verdict where work arrives from outside.
# shellcheck source=tests/support/regions.sh
source "$(dirname "$0")/../support/regions.sh"

compile_virtual gcc service frames/service.c "${LINK[@]}" -pthread

# serve WORKERS GAP RUN HOW
serve() {
    record_virtual ./service "$@" || fail "$* crashed"
}

# verdicts: the pool's, and then the kinds of the report's fixes that are about pools.
verdicts() {
    echo "$(answer queues '.executors[0].verdict')" "$(answer report '.fixes[].kind | select(. == "pool")')" | xargs
}

# Tasks 2n and 2n + 1 wait 2n seconds, and the last begins at 37.
serve 2 1 4 sleeps
expect_equal "times" "20 10 18 18 9 4 4" "$(answer queues '.executors[0] | .tasks,
    (.queue_p50_ns, .queue_p99_ns, .queue_max_ns, .queue_mean_ns, .running_p50_ns, .running_max_ns | . / 1e9)')"
expect_equal "load" "handlers 2 2 35 10 180" "$(answer queues '.executors[0] |
    .name, .workers, .most_busy, .saturated_ns / 1e9, .max_depth, (.mean_depth * 41 | round)')"
expect_equal "by class" "get 15 18 put 5 16" "$(answer queues '.classes[] | .name, .tasks, .queue_max_ns / 1e9')"
expect_equal "too small" "too_small pool" "$(verdicts)"
expect_equal "the size that it needs" "4 12" "$(answer queues '.executors[0] | .needed_workers, .usable_workers')"
report=$(strandprof report run.strand)
expect_match "the report says so" "^The pool handlers is too small: on average a task waits 9.00 s" "$report"
expect_match "with the cure" "1\. handlers has 2 workers.* Give it 4 workers" "$report"
expect_no_match "and nothing of span" "span|critical path|speed-up" "$report"
expect_match "per request too" "^The pool handlers is too small.* queue$" \
    "$(answer report '.verdict, .frames.worst[0].causes[0].kind' --per get)"
expect_match "CSV" "^handlers,put,5,8000000000," "$(strandprof queues --format csv run.strand)"


expect_match "a window leaves out the waits that it cuts" "^13 .* to be submitted \([1-9]" \
    "$(answer queues '.executors[0].tasks, .notes[]' --from 7.5s)"

serve 4 1 4 sleeps
expect_equal "with that size" "keeps_up" "$(verdicts)"
expect_equal "it is never saturated" "0 0" "$(answer queues '.executors[0] | .saturated_ns, .max_depth')"
expect_match "and the report is still about latency" "^The pool handlers keeps up" "$(answer report .verdict)"

serve 2 1 4 pauses
expect_equal "a feeder that is paused until work comes" "too_small pool" "$(verdicts)"
serve 2 1 4 locks
expect_equal "tasks that wait for locks" "locked pool" "$(verdicts)"
serve 8 1 1 polls
expect_equal "workers that poll" "slow_to_start pool" "$(verdicts)"
(taskset -pc "$(grep -oP 'Cpus_allowed_list:\s*\K\d+' /proc/self/status)" $BASHPID >/dev/null && serve 1 1 2 computes)
expect_equal "tasks that compute on every core" "lacks_cores pool" "$(verdicts)"

for batch in "0 4 sleeps" "1 4 busy_feeder" "1 4 joins" "1 4 bounded"; do
    read -ra arguments <<<"$batch"
    serve 2 "${arguments[@]}"
    expect_equal "no work from outside: $batch" unjudged "$(verdicts)"
done

compile_virtual gcc libslow_births.so frames/slow_births.c -shared -fPIC
compile_virtual gcc many_threads frames/many_threads.c "${LINK[@]}" -pthread -Wl,--no-as-needed "$PWD/libslow_births.so"
record_virtual ./many_threads
expect_equal "a sleep in starting a thread is no wait for a client" false "$(answer queues .is_service)"
record_virtual ./many_threads for_clients
expect_equal "one between two starts is" true "$(answer queues .is_service)"

compile_virtual gcc undeferred frames/undeferred.c -fopenmp
OMP_NUM_THREADS=1 record_virtual ./undeferred
expect_equal "tasks that are run on the spot met no queue" "2 7 7" \
    "$(answer queues '.executors[0] | .tasks, .running_p50_ns / 1e6, .queue_max_ns / 1e6')"
