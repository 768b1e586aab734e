#!/usr/bin/env bash
# What the JVM agent costs a ForkJoin task, beside one JFR event a task, and what it adds to start-up.
# shellcheck source=bench/support/harness.sh
source "$(dirname "$0")/support/harness.sh"
# shellcheck source=tests/support/jvm.sh
source "$TESTS/support/jvm.sh"

compile_java "$BENCH/programs/jvm/ForkJoinCost.java"
tiny=(ForkJoinCost 25 1 16)
ten_us=(ForkJoinCost 34 21 160)

against_jfr() {
    local plain ours jfr
    plain=$(java "${tiny[@]}")
    ours=$(record java "${tiny[@]}")
    jfr=$(java -Devents=true -Xlog:jfr+startup=off -XX:StartFlightRecording=filename=run.jfr "${tiny[@]}")
    echo "    ns a task: plain ${plain%.*}, recorded ${ours%.*}, with JFR ${jfr%.*}" >&2
    calc "($ours - $plain) / ($jfr - $plain)"
}

# slowdown LEAVES_LOOP [RUN_OPTION...]: in per cent.
slowdown() {
    local java=(java -Dloop="$1" "${ten_us[@]}")
    local plain
    plain=$("${java[@]}")
    echo "    ns a task: plain ${plain%.*}" >&2
    calc "100 * ($(record "${@:2}" "${java[@]}") / $plain - 1)"
}

# start_up [RUN_OPTION...]: in milliseconds.
start_up() {
    local java=(java ForkJoinCost 1 1 1)
    calc "($(elapsed_ns record "$@" "${java[@]}") - $(elapsed_ns "${java[@]}")) / 1e6"
}

figure "a ForkJoin task, in JFR events" "at most 0.5" against_jfr
figure "tasks of 10 µs, per cent slower" "at most 3" slowdown false
figure "counting bytecodes of loops, per cent slower" "at most 20" slowdown true --counter bytecodes
figure "counting bytecodes of recursive fib, per cent slower" "at most 20" slowdown false --counter bytecodes
figure "start-up, ms more" none start_up
figure "start-up with bytecodes+jdk, ms more" none start_up --counter bytecodes+jdk
