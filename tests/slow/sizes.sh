#!/usr/bin/env bash
# The recorder's memory, descriptors and file stay bounded at full size.
# shellcheck source=tests/support/hazards.sh
source "$(dirname "$0")/../support/hazards.sh"

compile gcc lives hazards/lives.c "${LINK[@]}"

read -r memory_mb descriptor < <(record ./lives one_by_one 100000)
wait $!
expect_equal "100,000 threads are kept apart" "once:100000 100000" \
    "$(counts) $(answer by '.rows | length' thread --where name=once)"
expect_equal "and leave no memory or descriptor behind" "1 3" "$((memory_mb < 16)) $descriptor"
expect_equal "each takes under 2 KB on disk" 1 "$(($(du -sk run.strand | cut -f1) < 2 * 100000))"
echo "100,000 threads: $memory_mb MB of memory, $(du -sm run.strand | cut -f1) MB on disk"

read -r memory_mb descriptor < <(record ./lives many_events 200000000)
wait $!
expect_equal "200M events leave the program's memory under 16 MB" 1 "$((memory_mb < 16))"
expect_equal "and none is lost" true "$(answer parallelism .complete)"
echo "200M events: $memory_mb MB of memory, $(du -sm run.strand | cut -f1) MB on disk"

SIZE=1000000 bash "$TESTS/cases/extremes.sh"
expect_equal "a million deep and a million wide" 0 $?
