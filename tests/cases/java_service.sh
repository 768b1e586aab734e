#!/usr/bin/env bash
# The example service is told that its pool is too small, and its own clock agrees on the queue times.
# shellcheck source=tests/support/harness.sh
source "$(dirname "$0")/../support/harness.sh"

[ -n "$(find "$BUILD"/lib* -name libstrandprof-jvm.so)" ] || skip "the JVM agent was not built"
javac -g -Xlint:all -Werror -d . "$ROOT/examples/java_service/Service.java" || exit 1
read -r requests median p99 max < <(record java Service | sed 's/99th//' | tr -cs '0-9' ' ')

expect_match "the verdict" "^The pool .*ThreadPoolExecutor.* is too small" "$(answer report .verdict)"
expect_equal "the pool and its tasks" "2 $requests" \
    "$(answer queues '.executors[0].workers, .classes[].tasks')"
expect_equal "within 10% of its own figures" "true true true" "$(answer queues ".classes[0] |
    .queue_p50_ns / $median, .queue_p99_ns / $p99, .queue_max_ns / $max | . > 0.9 and . < 1.1")"

javac -g -Xlint:all -Werror -d . "$TESTS/programs/frames/Collects.java" || exit 1
record java -XX:+UseSerialGC Collects
expect_equal "the collector as a slow task's cause" gc \
    "$(answer frames '.worst[] | select(.frame == 3) | .causes[0].kind' --per Collects)"
