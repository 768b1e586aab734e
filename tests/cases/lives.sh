#!/usr/bin/env bash
# No event is lost or doubled, however threads and processes begin and end.
# shellcheck source=tests/support/hazards.sh
source "$(dirname "$0")/../support/hazards.sh"

compile gcc lives hazards/lives.c "${LINK[@]}"
compile g++ around_main hazards/around_main.cpp "${LINK[@]}"

# The values of a dimension that regions of that name have.
distinct() {
    answer by '.rows | length' "$1" --where "name=$2"
}

for how in record without_launcher; do
    $how ./lives half_parked 1000
    expect_equal "threads that exit or are parked, $how" "0 once:1000" "$? $(counts)"

    # shellcheck disable=SC2016
    $how bash -c 'for i in {1..50}; do ./lives once & done; wait'
    expect_equal "short programs at once, $how" "once:50 50 true" \
        "$(counts) $(distinct process once) $(answer report .complete)"

    $how ./around_main
    expect_equal "before and after main, $how" \
        "4 atexit:1 constructor:3 last destructor:1 static destructor:1 thread-local destructor:2" \
        "$? $(counts)"

    regions=$($how ./lives forks 100)
    expect_equal "forks beside threads, $how" "0 busy:$regions child:100 once:50 100" \
        "$? $(counts) $(distinct process child)"

    $how ./lives unknown_thread
    expect_equal "a thread that libc starts, $how" "once:1" "$(counts)"

    expect_equal "handlers and masks, $how" "$(./lives handlers 1000)" "$($how ./lives handlers 1000)"
    expect_equal "regions in a handler, $how" "handler:1000" "$(counts_where parent=interrupted)"

    regions=$($how ./lives signal_storm 500)
    expect_equal "handlers that interrupt the recorder, $how" "0 interrupted:$regions" \
        "$? $(counts_where signal=0)"
    expect_no_match "leave nothing to repair, $how" "Repaired" "$(answer report '.notes[]')"
done

read -r memory_mb descriptor < <(record ./lives one_by_one 5000)
wait $!
expect_equal "threads one after another are kept apart" "once:5000 5000" "$(counts) $(distinct thread once)"
expect_equal "and leave no memory or descriptor behind" "1 3" "$((memory_mb < 16)) $descriptor"
expect_equal "each takes under 2 KB on disk" 1 "$(($(du -sk run.strand | cut -f1) < 2 * 5000))"
