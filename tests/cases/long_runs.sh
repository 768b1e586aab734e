#!/usr/bin/env bash
# Controlling the recording of a program that runs on: start, stop, snapshot, the ring and the cap.
# shellcheck source=tests/support/harness.sh
source "$(dirname "$0")/../support/harness.sh"

compile gcc service long_runs/service.c -fopenmp -pthread "${LINK[@]}"
mkfifo orders replies

# launch [RUN_OPTION...]: the service, whose launcher is then $launcher.
launch() {
    strandprof run -q --force -o run.strand "$@" ./service <orders >replies &
    launcher=$!
    exec 3>orders 4<replies
    order nothing
}

order() {
    echo "$*" >&3
    read -r _ <&4
}

# finish_service: its exit status is then $status.
finish_service() {
    exec 3>&- 4<&-
    wait $launcher
    status=$?
}

# of RECORDING VERB JQ_FILTER [ARG...]
of() {
    strandprof "$2" --format json "${@:4}" "$1" | jq -r "$3" | paste -sd ' '
}

# within KILOBYTES RECORDING
within() {
    [ "$(du -sk "$2" | cut -f1)" -le "$1" ] && echo yes
}

amiss='(.notes[] | select(test("Incomplete|waits|Repaired")))'

launch --stopped
program=$(tr -d ' ' <"/proc/$launcher/task/$launcher/children")
order tasks 7
expect_one_line "before the start" 1 "has not started yet" strandprof report run.strand
expect_one_line "nor is there a snapshot" 1 "has not started yet" strandprof snapshot "$program"
expect_one_line "start, by the launcher's id" 0 ": recording into .*run.strand" strandprof start $launcher
expect_one_line "start again" 0 "already recording" strandprof start "$program"
order tasks 10
expect_match "reading while it runs" "^10 Incomplete: service \(pid $program\) is still running\. " \
    "$(answer report ".tasks, $amiss")"
expect_one_line "stop" 0 ": stopped recording" strandprof stop "$program"
order tasks 200
order threads 20
expect_equal "what was stopped is whole" "10 true" "$(answer report ".tasks, .complete, $amiss")"
strandprof start "$program" 2>/dev/null
order tasks 30
expect_equal "a snapshot's name" "snapshot.1.strand" "$(strandprof snapshot "$program")"
order tasks 5
expect_equal "it holds both stretches" "40 true" "$(of snapshot.1.strand report ".tasks, .complete, $amiss")"
expect_one_line "it is not written over" 1 "exists" strandprof snapshot -o snapshot.1.strand "$program"
expect_one_line "nor is the recording" 1 "is the recording itself" \
    strandprof snapshot --force -o run.strand "$program"
strandprof stop "$program" 2>/dev/null
order tasks 1
kill -KILL "$program"
finish_service 2>/dev/null
expect_equal "a kill after the stop takes nothing away" "45 true" \
    "$(answer report ".tasks, .complete, $amiss")"

expect_one_line "a process with no recorder" 1 "process $$ has no recording" strandprof start $$
expect_one_line "one that has ended" 1 "there is no process $program" strandprof stop "$program"
expect_one_line "no id" 2 "not the id of a process" strandprof snapshot service

launch --delay 1s
until strandprof summary run.strand >/dev/null 2>&1; do sleep 0.01; done
order tasks 12
finish_service
expect_equal "--delay" "3 12 true true" "$status $(answer report '.tasks, .complete, .from_ns > 5e8')"

launch --keep-last 256K
order regions 1300000
order threads 3
strandprof snapshot -o ring.strand $launcher >/dev/null
wrapped=$(od -An -tu8 -j88 -N8 run.strand/*.control)
expect_equal "the ring has wrapped 100 times" 1 $((wrapped > 100 * 256 * 1024))
expect_equal "a snapshot is within its size" yes "$(within 256 ring.strand)"
expect_equal "and uses most of it" "" "$(within 128 ring.strand)"
cp -r ring.strand future.strand
printf '\0\0\0\0\0\0\0\x80' | dd of="$(echo future.strand/*.control)" bs=1 seek=104 conv=notrunc status=none
expect_no_match "a damaged time does not overflow" "runtime error" "$(strandprof report future.strand 2>&1)"
expect_equal "a snapshot is whole" "true" "$(of ring.strand report ".complete, $amiss")"
expect_equal "and has every name" "blue green red request session 7 thread service.c thread service.c" \
    "$(of ring.strand by '[.rows[].value | sub(":.*"; "")] | sort[]' name)"
expect_equal "and every value" "blue green red" \
    "$(of ring.strand by '[.rows[].value] - ["(none)"] | sort[]' colour)"
expect_match "and the thread's name" listener "$(of ring.strand summary '.workers[].name')"
order tasks 30000
strandprof snapshot --force -o ring.strand $launcher >/dev/null
expect_equal "tasks whose creation is gone have their line too" "0" \
    "$(of ring.strand parallelism '[.sites[1:][] | select(.line == 0)] | length')"
order spin
strandprof snapshot --force -o ring.strand $launcher >/dev/null
expect_equal "a snapshot of a ring that is turning" "yes true" \
    "$(within 256 ring.strand) $(of ring.strand report ".complete, $amiss")"
order threads 3000
expect_equal "the live recording stays small" yes "$(within 700 run.strand)"
finish_service
expect_equal "what is left at the end" "3 yes true" \
    "$status $(within 256 run.strand) $(answer report ".complete, $amiss")"

# Each of these processes has a file of its own.
# shellcheck disable=SC2016
forks='for i in $(seq 60); do /bin/true; done; echo done; read -r _'
for options in "--keep-last 256K" --stopped; do
    # shellcheck disable=SC2086
    strandprof run -q --force -o run.strand $options sh -c "$forks" <orders >replies &
    launcher=$!
    exec 3>orders 4<replies
    read -r _ <&4
    for _ in $(seq 600); do
        [ "$(within 700 run.strand 2>/dev/null)" ] && break
        sleep 0.05
    done
    expect_equal "$options: ended processes do not pile up" yes "$(within 700 run.strand)"
    [ "$options" = --stopped ] || expect_equal "and the rest is whole" "true true" \
        "$(of "$(strandprof snapshot $launcher)" report ".complete, .from_ns > 0, $amiss")"
    finish_service
done

strandprof run -q --force -o run.strand --stopped \
    sh -c './service; echo killed; read -r _; /bin/true; echo done; read -r _' <orders >replies 2>/dev/null &
launcher=$!
exec 3>orders 4<replies
order exec
strandprof start $launcher 2>/dev/null
order tasks 10
order die
strandprof stop $launcher 2>/dev/null
order nothing
# The file of /bin/true goes when the launcher next looks for useless ones.
for _ in $(seq 600); do
    files=(run.strand/*.events)
    [ ${#files[@]} -le 2 ] && break
    sleep 0.05
done
finish_service
expect_equal "a killed process did not end at its failed exec" 10 "$(answer report .tasks)"

launch --max-size 1M
order regions 200000
expect_one_line "no start after the cap" 1 "reached its size cap" strandprof start $launcher
order tasks 100
order threads 100
finish_service
expect_equal "at the cap the program goes on" "3 yes" "$status $(within 1024 run.strand)"
expect_equal "and the cap is mostly used" "" "$(within 700 run.strand)"
expect_equal "the report says so" \
    "0 0 Incomplete: recording stopped at its size cap of 1M, which --max-size sets. The figures cover what was recorded." \
    "$(answer report ".tasks, .from_ns, $amiss")"

expect_one_line "a size with no sense" 2 "takes a size" strandprof run --keep-last 5 true
expect_one_line "a time with no unit" 2 "with its unit" strandprof run --delay 5 true
expect_one_line "a part of each run" 2 "need the whole run" strandprof run --runs 2 --duration 1s true
