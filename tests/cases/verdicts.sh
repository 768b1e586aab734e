#!/usr/bin/env bash
# What the report says where work and span alone would mislead.
# shellcheck source=tests/support/harness.sh
source "$(dirname "$0")/../support/harness.sh"

compile_virtual gcc verdicts verdicts.c -pthread
compile_virtual gcc children threads/children.c

record_virtual ./verdicts halves
fixes=$(answer report '.fixes[].text')
expect_no_match "threads side by side are not serial" "serial" "$(strandprof report run.strand)"
expect_match "the shorter one matters only later" "holds 100 ms .* After that, .* holds 90.0 ms" "$fixes"
expect_equal "nothing is predicted beyond the program's own threads" 2 "$(answer report '.predictions[].cores')"

record_virtual ./verdicts idle_server
expect_match "an idle server" "^It mostly waits.* works for 400 ms in 400 s.* --per" "$(answer report .verdict)"

record_all_virtual sh -c './verdicts work; ./verdicts work; true'
report=$(strandprof report run.strand)
expect_match "processes are counted as such" "^sh · [0-9] processes · " "$report"
expect_match "a script's verdict is about its commands" "^With its commands run as they are now.* the command .verdicts" "$report"
expect_match "and so is its fix" "1\. the command .verdicts. works for 200 ms .* run other commands beside it\.$" "$report"

record_all_virtual sh -c './verdicts work; env -u STRANDPROF -u LD_PRELOAD ./verdicts wait_long; true'
expect_match "a long child that was not recorded" "cannot show.* not recorded\. 0$" "$(answer report '.verdict, (.predictions | length)')"

record_all_virtual ./children two_slots
expect_no_match "no gain is quoted on a span that is as scheduled" "→|speed-up alone" \
    "$(strandprof report run.strand; strandprof whatif run.strand)"

report=$(strandprof report "$TESTS/programs/formats/pipeline.json")
expect_match "another tool's slices may be waiting" "does not tell work from waiting" "$report"
expect_no_match "so none is called work" "^  work |cores' time|speed-up|Parallelise" "$report"
