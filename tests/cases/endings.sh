#!/usr/bin/env bash
# However the program ends, it keeps its output and status, and its recording reads.
# shellcheck source=tests/support/harness.sh
source "$(dirname "$0")/../support/harness.sh"
export OMP_NUM_THREADS=2
ulimit -c 0

# check "STATUS TASKS COMPLETE" ARGUMENT...
check() {
    local expected=$1 status
    shift
    record "./$program" "$@" >output.txt
    status=$?
    expect_equal "$*, $program" "$expected" "$status $(answer report '.tasks, .complete')"
    expect_equal "$*, $program: output" 10000 "$(head -n 1 output.txt)"
} 2>/dev/null

for program in gcc clang; do
    compile $program $program openmp/endings.c -fopenmp
    check "0 10000 true" return
    check "137 10000 false" signal 9
    expect_match "the reason" "Incomplete: .*signal 9" "$(strandprof report)"
    expect_equal "names after a kill" run_tasks \
        "$(answer parallelism '.sites[] | select(.type == "task") | .function')"
    check "143 10000 false" signal 15
    check "134 10000 false" signal 6
    check "7 10000 true" _exit
    check "7 20000 true" exec
    check "3 10001 false" inside
    check "0 110000 true" errno
done
program=gcc
check "0 10005 true" atexit
check "0 100000 true" descriptors
check "0 110000 true" fork

# wait_until_ready: for `endings forever`, whose output is in output.txt.
wait_until_ready() {
    until grep -q ready output.txt 2>/dev/null; do sleep 0.01; done
}

for round in 1 2 3; do
    rm -rf output.txt run.strand
    strandprof run -q -o run.strand ./gcc forever >output.txt &
    wait_until_ready
    # The launcher's only child is the program.
    kill -KILL "$(cut -d' ' -f1 "/proc/$!/task/$!/children")"
    wait $! 2>/dev/null
    expect_equal "killed in mid-flight, round $round" "true false" \
        "$(answer report '.tasks >= 110000, .complete')"
    # shellcheck disable=SC2016 # $done is jq's
    expect_equal "no task is lost or doubled, round $round" true \
        "$(answer summary '(.types[] | select(.name == "task") | .count) as $done
            | $done <= .tasks and $done + 200 > .tasks')"
done

rm -rf output.txt run.strand
strandprof run -q -o run.strand ./gcc forever >output.txt &
wait_until_ready
kill -TERM $!
wait $! 2>/dev/null
expect_equal "a signal for the launcher reaches the program" "143 false" "$? $(answer report .complete)"

(ulimit -f 400 && record ./gcc errno >output.txt)
expect_equal "a file-size limit does the program no harm" "0 10000" "$? $(cat output.txt)"
expect_match "and the loss is reported" "stopped early \(File too large\).*events were lost" \
    "$(strandprof report)"

record sh -c './gcc signal 9; exit 0' >/dev/null 2>&1
expect_match "a killed descendant is named" "gcc \(pid [0-9]+\) was killed" "$(strandprof report)"
