#!/usr/bin/env bash
# by, events, shell and flame, on recordings whose times are exact.
# shellcheck source=tests/support/regions.sh
source "$(dirname "$0")/../support/regions.sh"

scenario attributes
expect_equal "the header" "250 200 9" "$(answer by '.elapsed_ns / 1e6, .profiled_ns / 1e6, .records' attr)"
expect_equal "two dimensions" "entity:4:120:60 false:2:120:53 true:2:7:7 \
tipe:3:110:106 (none):1:80:35 false:2:75:71 env:2:60:34 false:1:60:27 true:1:7:7" "$(rows attr,cached)"
expect_equal "the other way round" "false:5:165:151 entity:2:120:53 tipe:2:75:71 env:1:60:27 \
(none):1:80:35 tipe:1:80:35 true:3:14:14 entity:2:7:7 env:1:7:7" "$(rows 'cached, attr')"
expect_match "a row in text" "120 ms +60.0 +60.0 ms +30.0 +60.0 ms +30.0 +4 +44.4 +entity" "$(strandprof by attr)"
expect_match "a deep heading" "^By depth for entity and true:" "$(strandprof by attr,cached,depth)"
expect_match "counts only" "^ +4 +44.4 +entity" "$(strandprof by attr --counts)"
expect_match "CSV" "^2,entity,true,2,7000000,7000000,0,3000000,4000000" "$(strandprof by attr,cached --format csv)"
expect_equal "sort and top" "tipe:3:110:106" "$(rows attr --sort self --top 1)"
expect_equal "conditions" "env:1:60:27" "$(rows attr --where 'attr~^e' --where cached!=true --where 'duration>30ms' --where 'depth>=1')"
expect_equal "a window" "entity:2:20:8 env:2:20:12" "$(rows attr --from 10ms --to 30ms)"
expect_one_line "an unknown dimension" 1 "no dimension 'atr'; there are: attr, cached, name, " strandprof by atr
expect_one_line "a time with no unit" 2 "with its unit" strandprof by attr --from 3
expect_one_line "a bad condition" 1 "not a number" strandprof by attr --where 'depth<x'
expect_one_line "a bad pattern" 1 "no regular expression" strandprof by x --derive 'x=match(attr,()'
expect_one_line "a bad order" 2 "rows sort by" strandprof by attr --sort size
expect_one_line "two formats" 2 "takes no --format" strandprof by attr --dot --format json

# derived EXPRESSION: "value:count" for every row.
derived() {
    answer by '.rows[] | "\(.value):\(.count)"' x --derive "x=$1" --sort value
}
expect_equal "buckets" "under 7ms:2 7ms to 60ms:4 60ms and over:3" "$(derived 'bucket(duration,7ms,60ms)')"
expect_equal "decades" "under 1:2 1 to 10:7" "$(derived 'bucket(depth)')"
expect_equal "a capture" "t:4 v:2 (none):3" "$(derived 'match(attr,^en(.{1,1}))')"
expect_equal "an ancestor" "false:6 (none):3" "$(derived 'ancestor(cached)')"
expect_equal "inheritance" "false:5 true:3 (none):1" "$(derived 'inherit(cached)')"
expect_equal "children" "{entity}:2 {env, tipe}:1 {env}:1 {tipe}:1 {}:4" "$(derived 'children(attr)')"
expect_equal "which calls which" "v2 -> v3 2,v2 -> v4 1,v3 -> v2 2,v4 -> v2 1,v4 -> v4 1" \
    "$(strandprof by attr --dot | sed -n 's/^ *\(.*->.*\) \[label="\(.*\)".*/\1 \2/p' | sort | paste -sd,)"

expect_equal "events" "s1 s2 s3 s4 f4 f3 s5 f5 f2 s6 s7 f7 f6 f1 s8 s9 f9 f8" \
    "$(answer events '.events[] | "\(.event[:1])\(.id)"')"
expect_equal "their filters" '27 {"cached":"true"}' \
    "$(answer events '.events[] | .time_ns / 1e6, (.dimensions | tojson)' --only finish --where attr=env --limit 1)"

expect_equal "the shell" "By attr:,By cached for tipe:,By y:,By y:" "$(printf '%s\n' 'attr , cached --top 1 --sort self' '' \
    "by y --derive 'y=bucket(depth)'" y ':q ' attr | strandprof shell | grep ^By | paste -sd,)"
expect_match "any verb, up to the end of input" "ran serially" "$(printf report | strandprof shell run.strand)"
expect_match "the shell stays with its recording when a newer one appears" "ran serially" \
    "$(printf '%s\n' 'export --to tgp -o the-newest.strand' report | strandprof shell 2>&1)"
rm -r the-newest.strand
expect_one_line "a bad line" 1 "no dimension 'atr'" strandprof shell <<<atr
expect_equal "completion and history" 2 \
    "$(timeout 20 python3 "$TESTS/support/terminal.py" $'cach\t\r' $'\020\r' $'\004' -- strandprof shell | grep -c '^By cached:')"

# folded OPTION...: in milliseconds.
folded() {
    strandprof flame --format folded "$@" | sed -E 's/000000( |$)/\1/g' | paste -sd,
}
expect_equal "folded stacks" "entity 30,entity;env 27,entity;env;entity 26,entity;env;entity;env 7,\
entity;tipe 26,entity;tipe;entity 4,tipe 35,tipe;tipe 45" "$(folded --by attr)"
expect_equal "CPU time" "eval 65,eval;eval 98,eval;eval;eval 30,eval;eval;eval;eval 7,(outside any task or region) 50" "$(folded --weight cpu)"
strandprof flame --by attr -o wall.flamegraph.json
expect_equal "side by side, in microseconds" "entity 0 120,env 0 60,entity 0 33,env 0 7,tipe 60 30,entity 60 4,tipe 120 80,tipe 120 45" \
    "$(jq -r '.traceEvents[] | select(.ph == "X") | "\(.name) \(.ts / 1e3) \(.dur / 1e3)"' wall.flamegraph.json | paste -sd,)"
expect_one_line "an unknown weight" 1 "no counter named bananas" strandprof flame --weight bananas

record_virtual ./scenarios tasks
expect_equal "the critical path" "program:5 long:30" \
    "$(answer by '.rows | reverse[] | "\(.value):\(.critical_ns / 1e6)"' name --where critical=true --sort critical)"
expect_match "tasks lie under their creator" "^program 5,program;[^,]*;task [^,]*;long 30,program;[^,]*;short 20$" "$(folded --weight cpu)"
expect_equal "weighed by the critical path" "program 5,program;long 30" "$(folded --weight critical --where type=region)"

scenario pool
expect_equal "summary by executor" "pool 2 2 6 50" \
    "$(answer summary '.executors[] | .name, .workers, .count, .work_ns / 1e6, .utilisation_percent')"

scenario processes
expect_equal "processes apart" "0 scenarios;parent 3,1 scenarios;child 2,3 scenarios;one 1" "$(folded --split process)"
mv run.strand before.strand
scenario one
expect_equal "two runs" "one 1 1,child 2 0,parent 3 0" "$(folded --base before.strand run.strand)"

# as_in_shell WHAT CONDITION VERB...: the shell's condition does what the verb's own would.
as_in_shell() {
    expect_equal "$1" "$(strandprof "${@:3}" --where "$2" run.strand)" \
        "$(strandprof shell --where "$2" run.strand <<<"${*:3}")"
}
as_in_shell "the shell's condition holds for the base" name=one flame --format folded --base before.strand
scenario attributes
as_in_shell "it leaves out the work outside records" attr=env flame --format folded --weight cpu
echo '[{"ph":"X","pid":1,"tid":1,"ts":0,"dur":5,"name":"one"},
    {"ph":"C","pid":1,"ts":1,"name":"backlog","args":{"backlog":4}}]' >sampled.json
expect_no_match "and the samples" backlog "$(strandprof shell --where name=one sampled.json <<<events)"

cp sampled.json kept.json
expect_one_line "a flame graph onto its trace" 1 "is the trace itself" strandprof flame -o ./kept.json kept.json
expect_one_line "or onto its base" 1 "is the trace itself" strandprof flame -o kept.json --base kept.json run.strand
expect_equal "the trace is kept" "$(cat sampled.json)" "$(cat kept.json)"

scenario values
expect_equal "a user's dimension hides a built-in one" "mine:1:0:0 mark:1:0:0" "$(rows type,@type --where type=mine)"
expect_match "a footnote" "^By name for two… \[1\]:" "$(strandprof by text,name)"
expect_match "its text" "^    lines" "$(strandprof by text)"
expect_equal "names stay text in SVG" 'all|<a>&;"\x1b[1m�' "$(strandprof flame --format svg | python3 -c '
import sys, xml.etree.ElementTree as tree
print("|".join(label.text for label in tree.parse(sys.stdin).iterfind("{*}svg/{*}text")))')"
expect_equal "and in folded stacks" '<a>&:"\x1b[1m� 1' "$(folded)"
