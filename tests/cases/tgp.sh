#!/usr/bin/env bash
# tgp's analyses on its files and on recordings, and the export of its files.
# shellcheck source=tests/support/harness.sh
source "$(dirname "$0")/../support/harness.sh"

# row ID CLASS OUTER ENTRY EXIT SIZE
row() { echo "$1,$2,$3,1,7,T,main,8,T,w,-1,null,$4,$5,$6,F,T,F,F,T,F,F"; }
json() { strandprof granularity "${@:2}" --format json | jq -r "$1" | paste -sd ' '; }

for i in $(seq 100); do row "$i" A 0 9007199254740993 9007199254740994 "$i"; done >tasks.csv
printf '%s\n' time,user,kernel 9007199254740992,90,0 9007199254740993,40.5,9.5 >cpu.csv
figures='.tasks, .p50, .p95, .p99, .cpu_percent, .context_switches'
expect_equal "true percentiles, and exact timestamps" "100 51 96 100 50 null" \
    "$(json "$figures" diagnose -t tasks.csv -p cpu.csv)"
for file in tasks cpu; do
    { printf '\xef\xbb\xbfA title;;\r\n;;\r\n' && tr ',.' ';,' <$file.csv | sed 's/$/;\r/'; } >saved-$file.csv
done
expect_equal "as a spreadsheet saves them" "100 51 96 100 50 null" \
    "$(json "$figures" diagnose -t saved-tasks.csv -p saved-cpu.csv)"
sed -e 's/9007199254740993/9.007.199.254.740.993/; s/9007199254740994/9,007199254740994E+15/' \
    -e '1s/^/ID;c;o;n;a;b;c;d;e;f;g;h;in;out;size;T;R;C;F;r;c;e;note\r\n/; 60s/;\r/;look\r/' \
    <(tail -n +3 saved-tasks.csv) >formatted.csv
expect_equal "with its number formats, and a column of notes" "100 51 96 100 50 null" \
    "$(json "$figures" diagnose -t formatted.csv -p saved-cpu.csv)"
row 1 A 0 0 1 1.234 >doubtful.csv
expect_one_line "a fraction or a thousand" 1 "doubtful.csv:1: column 15" strandprof granularity diagnose -t doubtful.csv
sed -i '50s/9007199254740993/9,0072E+15/' saved-tasks.csv
expect_one_line "lost digits" 1 "saved-tasks.csv:50: column 13 .*lost digits" \
    strandprof granularity diagnose -t saved-tasks.csv
strandprof granularity aggregate -t tasks.csv -o headed.csv >/dev/null
awk -F, -v OFS=, '{ size = $15; $15 = $13; $13 = size; print NR == 1 ? "note" : 5, $0 }' headed.csv >turned-tasks.csv
printf '%s\n' kernel,USER,Timestamp,note 0,90,9007199254740992,a 9.5,40.5,9007199254740993, >turned-cpu.csv
expect_equal "columns are found by their headings" "100 51 96 100 50 null" \
    "$(json "$figures" diagnose -t turned-tasks.csv -p turned-cpu.csv)"
printf '%s\n' a,b,Timestamp 1,2,3 >turned.csv
expect_one_line "unknown columns in another order" 1 "turned.csv:1: column 3 .*first" \
    strandprof granularity diagnose -t tasks.csv -p turned.csv
expect_equal "limits are inclusive" A "$(json '.classes[].name' fine -t tasks.csv -G 100 -D 99 -m 100)"
expect_equal "one task too large" "" "$(json '.classes[].name' coarse -t tasks.csv -g 1 -G 99)"
expect_one_line "no tasks file" 2 "need --task" strandprof granularity fine -c cpu.csv

{ row 1 '"a,b"' 0 0 10 10 && row 2 B 1 1 2 5 && row 1 '"a,b"' 0 20 30 10 && row 3 B 1 21 22 7; } >twice.csv
expect_equal "both fold" 2 "$(json .aggregated aggregate -t twice.csv)"
expect_equal "each into its own execution" "$(row 1 '"a,b"' 0 0 10 15 && row 1 '"a,b"' 0 20 30 17)" \
    "$(tail -n +2 aggregated-tasks.csv)"
{ row 1 A 0 0 9 1 && row 2 A 3 0 9 1 && row 3 A 2 0 9 1; } >cycle.csv
expect_one_line "a cycle" 1 "cycle.csv:2: task 2 .*cycle" strandprof granularity aggregate -t cycle.csv

printf '%s\n' 10,1 20,2 30,3 31,4 >cs.csv
printf '%s\n' 'Start GC,20' 'End GC,30' >gc.csv
strandprof granularity gc-filter -c cs.csv -g gc.csv >/dev/null
expect_equal "a pause holds both its ends" "10,1 31,4" "$(tail -n +2 filtered-cs.csv | paste -sd ' ')"
sed -i 1s,20,n/a, gc.csv
expect_one_line "a bad first row is no header" 1 "gc.csv:1: column 2" strandprof granularity gc-filter -c cs.csv -g gc.csv

compile_virtual gcc answers answers.c -fopenmp -pthread -fno-inline -fno-optimize-sibling-calls
OMP_NUM_THREADS=1 record_virtual ./answers three_tasks
strandprof export --to tgp -o traces run.strand
expect_equal "four files" "cpu.csv cs.csv gc.csv tasks.csv" "$(cd traces && echo *)"
for input in run.strand "--task=traces/tasks.csv"; do
    expect_equal "coarse classes of $input" "tasks:$(line_of answers.c '/* leaf */') 3 10000000" \
        "$(json '.classes[] | .name, .count, .mean' coarse -g 1e7 "$input")"
done
