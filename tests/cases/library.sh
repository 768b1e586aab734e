#!/usr/bin/env bash
# The library: its macros, STRANDPROF, reports from inside a program, callbacks and the log.
# shellcheck source=tests/support/regions.sh
source "$(dirname "$0")/../support/regions.sh"
mkdir temporary
export TMPDIR=$SCRATCH/temporary

scenario values
expect_equal "numbers" '["-9223372036854775808",1] ["0.1",1] ["1",2] ["(none)",1]' \
    "$(answer by '.rows[] | [.value, .count] | tojson' number --sort value)"
expect_equal "texts" '["","(null)","first","two\nlines","(none)"]' \
    "$(answer by '[.rows[].value] | tojson' text --sort value)"
expect_equal "a name made at run time" "first:1:0:0 7:1:0:0" "$(rows name,first --where first=7)"
expect_equal "the end overrides the beginning" "late:1:0:0" "$(rows late --where name=first)"
expect_match "a counter" "sample +queue +value=2.5" "$(strandprof events)"
expect_equal "a region's line" "scenarios.c:$(line_of regions/scenarios.c 'sp_begin(text'):1:0:0" \
    "$(rows site --where name=first)"

scenario many_strings
expect_equal "strings keep their values as slots are reused" 20000 \
    "$(answer by '[.rows[] | select(.value == .rows[0].value)] | length' text,number)"

scenario jumps
expect_equal "longjmp and a second end" "all:1:9:4 after:1:3:3 lost:2:2:2 outer:1:2:0" "$(rows name)"
expect_equal "a stray end's values are dropped" "true:1:2:0" "$(rows caught --where name=outer)"
expect_match "repairs are counted" "1 ends without a beginning, and 2 beginnings" "$(strandprof by name)"

scenario threads
expect_equal "threads" "inner:80000:0:0 outer:80000:0:0 outer:80000:0:0 (none):80000:0:0" "$(rows name,parent)"
expect_match "with no launcher, their edges are called unknown" "How the threads wait" "$(strandprof by critical)"

scenario moves
expect_equal "a region follows its task, and counts once" "job:1:7:7 1:1:7:7" "$(rows label,attempt --where name=step)"
expect_equal "on two threads" "start suspend resume finish 2" \
    "$(answer events '.events | .[].event, (map(.thread) | unique | length)' --where name=step)"

scenario processes
expect_equal "a fork and an exec share the recording" "parent:1:3:3 child:1:2:2 one:1:1:1 0" \
    "$(rows name) $(answer by '.notes | length' name)"

expect_one_line "a second run" 0 "goes into run.2.strand" virtually STRANDPROF=run.strand ./scenarios one
expect_equal "leaves the first alone" "3 1" \
    "$(answer summary .slices) $(strandprof summary run.2.strand --format json | jq .slices)"
rm -r run.strand
virtually STRANDPROF=run.strand sh -c './scenarios one; ./scenarios one; true'
expect_equal "the children of one script share" "one:2:2:2" "$(rows name)"
record_virtual sh -c './scenarios one; ./scenarios one'
expect_equal "and so do those under run" "one:2:2:2" "$(rows name --where type=region)"
expect_one_line "a place that cannot be written" 0 "cannot record into no/where" \
    virtually STRANDPROF=no/where ./scenarios one

expect_equal "arguments are not evaluated while off" 0 "$(virtually ./scenarios lazy)"
expect_equal "and once each while on" 5 "$(virtually STRANDPROF=lazy.strand ./scenarios lazy)"
expect_match "an empty STRANDPROF prints the summary" "eval +9 +379 ms" \
    "$(virtually STRANDPROF= ./scenarios attributes 2>&1 >/dev/null)"

# The first column and the last of each table's rows.
for setting in UNSET=1 STRANDPROF=parts.strand; do
    virtually "$setting" ./scenarios reports 2>reports.txt
    expect_equal "reports leave the program alone, $setting" 0 "$?"
    expect_equal "each report has its own part, $setting" \
        "3.00 inner,7.00 outer,3.00 inner,5.00 later,5.00 spans,5.00 region" \
        "$(awk '$2 == "ms" && NF > 9 { print $1, $NF }' reports.txt | paste -sd,)"
    expect_no_match "a report does not call its program unfinished" "ncomplete" "$(cat reports.txt)"
done
record_virtual ./scenarios reports 2>reports.txt
expect_equal "and under run" "0 4" "$? $(grep -c ^By reports.txt)"
expect_equal "nothing is recorded after a stop" "before inner later outer spans" \
    "$(strandprof by name parts.strand --sort value --format json | jq -r '.rows[].value' | paste -sd' ')"
expect_match "no dimensions and no terminal" "By name:" "$(virtually ./scenarios prompt 2>&1 </dev/null)"
expect_match "no dimensions on a terminal" "By depth:" \
    "$(virtually python3 "$TESTS/support/terminal.py" $'dep\t\r' $':q\r' -- ./scenarios prompt)"
expect_equal "temporary recordings are removed" "" "$(ls temporary)"

scenario derived
expect_equal "a callback sees both ends" "eval entity hit:2:7:7 eval entity miss:2:120:53" \
    "$(rows verdict --where attr=entity --sort value)"
expect_equal "and its own regions are ignored" 9 "$(answer summary .slices)"

# logged FILTER
logged() {
    virtually STRANDPROF_LOG="$1" ./scenarios attributes 2>&1 >/dev/null | tr -s ' ' | cut -d' ' -f2- | paste -sd,
}
expect_equal "the log" 18 "$(logged '' | tr , '\n' | wc -l)"
expect_equal "its filter" "2 start eval attr=env,4 start eval attr=env,4 finish eval cached=true,2 finish eval cached=false" \
    "$(logged 'ev*,attr=env')"
expect_equal "a filter on both ends" "4 finish eval cached=true" "$(logged attr=env,cached=true)"
expect_match "the log escapes" 'x1b\[1m' "$(virtually STRANDPROF_LOG= ./scenarios values 2>&1 | tr -d '\377')"

strict=(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Werror)
for compiler in g++ clang++; do
    compile "$compiler" exceptions regions/exceptions.cpp -std=c++11 "${strict[@]}" -Wold-style-cast "${LINK[@]}"
    compile "$compiler" disabled regions/exceptions.cpp "${strict[@]}" -O0 -DSTRANDPROF_DISABLE
    rm -rf run.strand
    STRANDPROF=run.strand ./exceptions
    expect_equal "exceptions, $compiler" "caught 1 outer outer 1 (none) scoped 3 scoped outer thrown past 1 scoped" \
        "$(answer by '.rows[] | .value, .count, (.rows | sort_by(-.count))[].value' name,parent --sort value)"
    expect_equal "a temporary string, $compiler" 40 "$(answer by '.rows[].value | length' text --where name=scoped)"
done
for compiler in gcc clang; do
    compile "$compiler" plain regions/plain.c -std=c11 "${strict[@]}" "${LINK[@]}"
    compile "$compiler" disabled regions/plain.c -std=c11 "${strict[@]}" -O0 -DSTRANDPROF_DISABLE
    expect_equal "disabled, $compiler" "0" "$(STRANDPROF='' ./disabled 2>&1; echo $?)"
done
if setarch -R true; then
    compile gcc sanitized regions/plain.c -fsanitize=thread "${LINK[@]}"
    expect_match "a report under ThreadSanitizer" "0 records" "$(timeout 20 setarch -R ./sanitized 2>&1)"
else
    echo "SKIPPED: ThreadSanitizer needs address randomisation switched off"
fi

cmake --install "$BUILD" --prefix installed >/dev/null && mv installed moved
read -ra flags < <(PKG_CONFIG_PATH=$(dirname "$(find "$SCRATCH/moved" -name strandprof.pc)") pkg-config --cflags --libs strandprof)
gcc -o plain "$TESTS/programs/regions/plain.c" "${flags[@]}"
expect_match "pkg-config, in a tree that was moved" "0 records" "$(./plain 2>&1)"
cat >CMakeLists.txt <<END
cmake_minimum_required(VERSION 3.22)
project(user C)
find_package(strandprof 0.1 REQUIRED)
add_executable(plain "$TESTS/programs/regions/plain.c")
target_link_libraries(plain strandprof::strandprof)
END
cmake -S . -B user -DCMAKE_PREFIX_PATH="$SCRATCH/moved" >/dev/null && cmake --build user >/dev/null
expect_match "find_package" "0 records" "$(user/plain 2>&1)"
rm moved/bin/strandprof
expect_one_line "a missing command" 0 "no report: cannot run .*moved" ./plain
