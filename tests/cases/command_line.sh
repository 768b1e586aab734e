#!/usr/bin/env bash
# Usage, messages, and what becomes of recordings on disk.
# shellcheck source=tests/support/harness.sh
source "$(dirname "$0")/../support/harness.sh"
export OMP_NUM_THREADS=2

compile gcc tasks openmp/endings.c -fopenmp
echo 'int main(void) { return 5; }' >five.c
compile gcc static "$SCRATCH/five.c" -static
compile gcc serial "$SCRATCH/five.c"

expect_one_line "no recording yet" 1 "no recording in this directory" strandprof report
expect_one_line "a missing program" 1 "cannot run ./absent: No such file" strandprof run ./absent
expect_one_line "a program outside PATH" 1 "did you mean ./tasks" strandprof run tasks
expect_one_line "an unwritable path" 1 "cannot create five.c/x: Not a directory" \
    strandprof run -o five.c/x ./tasks
expect_one_line "a static program" 5 "statically linked" strandprof run ./static
expect_equal "none of them leaves a recording" "" "$(find . -name '*.strand')"
expect_one_line "a mistyped verb" 2 "did you mean 'parallelism'" strandprof paralelism
expect_one_line "a mistyped option" 2 "did you mean --format" strandprof report --fromat json
expect_one_line "a wrong format" 2 "text, csv or json" strandprof report --format xml
expect_one_line "no program" 2 "run needs PROGRAM" strandprof run
expect_one_line "a missing trace" 1 "absent.strand: No such file" strandprof report absent.strand
expect_one_line "a file that is no trace" 1 "five.c: .*not a trace" strandprof report five.c
mkdir empty
expect_one_line "a directory that is no trace" 1 "empty: not a trace" strandprof summary empty

expect_match "a program with no tasks" "No tasks" "$(strandprof run ./serial 2>&1)"
for verb in $(strandprof --help | sed -n 's/^  \([a-z]*\)   .*/\1/p'); do
    expect_match "$verb has examples" "strandprof $verb" "$(strandprof "$verb" --help | sed '1,/^Examples/d')"
done

strandprof run ./tasks >output.txt 2>report.txt
expect_equal "standard output is the program's" 10000 "$(cat output.txt)"
expect_match "the heading" "^tasks · OpenMP \(libgomp\) · 2 threads · .* · 10,000 tasks · recording complete$" \
    "$(cat report.txt)"
expect_equal "-q prints nothing" "" "$(strandprof run -q ./tasks errno 2>&1 >/dev/null)"
expect_equal "names take the next number" "tasks.1.strand tasks.2.strand" "$(echo tasks.*.strand)"
expect_equal "the newest is the default" 110000 "$(strandprof report --format json | jq .tasks)"
expect_equal "options may follow operands" 10000 "$(strandprof report tasks.1.strand --format=json | jq .tasks)"
expect_equal "a recording is private" "" "$(find tasks.1.strand -perm /077)"

before=$(cat tasks.1.strand/* | cksum)
expect_one_line "no overwriting" 1 "exists.*--force" strandprof run -o tasks.1.strand ./tasks
expect_one_line "not for a missing program either" 1 "cannot run" \
    strandprof run --force -o tasks.1.strand ./absent
expect_equal "the recording is as it was" "$before" "$(cat tasks.1.strand/* | cksum)"
touch empty/precious
expect_one_line "--force replaces only recordings" 1 "not a recording" \
    strandprof run --force -o empty ./tasks

on_terminal() {
    TERM=xterm script -qec "$1" /dev/null </dev/null
}
expect_no_match "no colour in a pipe" $'\e' "$(strandprof report)"
expect_match "colour on a terminal" $'\e\[1m' "$(on_terminal 'strandprof report')"
expect_no_match "NO_COLOR" $'\e\[1m' "$(NO_COLOR=1 on_terminal 'strandprof report')"

# damaged COMMAND...: a fresh copy of a recording, with the command applied to its events.
damaged() {
    rm -rf run.strand
    cp -r tasks.2.strand run.strand
    "$@" run.strand/*.events
}

# overwrite OFFSET BYTES FILE
overwrite() {
    printf %b "$2" | dd of="$3" bs=1 seek="$1" conv=notrunc status=none
}

damaged truncate -s 100
expect_one_line "cut in its header" 1 "events: cut short at byte 100" strandprof report run.strand
damaged truncate -s 500000
expect_equal "cut later, it gives what it holds" "true false" "$(answer report '.tasks > 0, .complete')"
expect_match "and says so" "cut short at byte 500000" "$(strandprof report run.strand)"
damaged overwrite 8 '\x09'
expect_one_line "a later format" 1 "version 9.*version 1" strandprof report run.strand
damaged overwrite 4096 'junk'
expect_one_line "damage in the middle" 1 "events: damaged at byte 4096" strandprof report run.strand

compile gcc network_disk.so network_disk.c -shared -fPIC
mkdir local
# shellcheck disable=SC2016
TMPDIR=$SCRATCH/local LD_PRELOAD=$SCRATCH/network_disk.so ASAN_OPTIONS=verify_asan_link_order=0 \
    strandprof run -q -o remote.strand sh -c './tasks; echo "$STRANDPROF"' >output.txt
expect_match "on NFS, buffers are mapped from local storage" "/local/strandprof" "$(cat output.txt)"
expect_equal "and collected afterwards" "10000 " \
    "$(strandprof report remote.strand --format json | jq .tasks) $(ls local)"

cmake --install "$BUILD" --prefix "$SCRATCH/installed" >/dev/null
mv installed "moved here"
expect_match "an installed tree can be moved" "10,000 tasks" \
    "$("moved here/bin/strandprof" run ./tasks 2>&1)"
expect_equal "the recorder links libc alone" "" \
    "$(find "moved here" -name 'libstrandprof*.so*' -type f -exec readelf -d {} + |
        grep NEEDED | grep -vE 'libc\.so|libstrandprof|libubsan|ld-linux')"
