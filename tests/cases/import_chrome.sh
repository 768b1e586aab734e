#!/usr/bin/env bash
# Chrome trace JSON: its kinds of event, its quirks, and what happens to a bad file.
# shellcheck source=tests/support/harness.sh
source "$(dirname "$0")/../support/harness.sh"
# shellcheck source=tests/support/formats.sh
source "$TESTS/support/formats.sh"

# events EVENT...: into t.json. Each is "PHASE NAME TS [MORE_FIELDS]", on pid 1 and tid 1 by default.
events() {
    local event phase name time more separator='['
    for event; do
        read -r phase name time more <<<"$event"
        printf '%s{"pid":1,"tid":1,"ph":"%s","name":"%s","ts":%s%s}' \
            "$separator" "$phase" "$name" "$time" "${more:+,$more}"
        separator=$',\n'
    done >t.json
    echo ']' >>t.json
}

# check WHAT COLUMNS EXPECTED EVENT...
check() {
    events "${@:4}"
    expect_equal "$1" "$3" "$(cells "$2" t.json)"
}

notes() {
    figures summary '.notes[]' t.json
}

cp "$FORMATS/pipeline.json" .
expect_equal "async slices and marks are in no total" "3 2 100001" \
    "$(figures summary '.slices, .threads, .slice_ns' pipeline.json)"
expect_equal "slices" "reader read io - 0 50000 30000 / reader parse cpu 0 10000 20000 20000 / \
solver solve cpu - 60000 30001 30001 / solver halfway note 2 75000 0 0 / \
request request net - 5000 95000 0" \
    "$(cells 'thread name type parent begin_ns duration_ns work_ns' pipeline.json)"
expect_equal "arguments" 'a "b", c -7 0.5 true 3' \
    "$(cells 'args.file args.bytes args.share args.hit args.at.line' pipeline.json --name parse)"
expect_equal "an end's arguments" 9 "$(cells args.steps pipeline.json --name solve)"

times='name begin_ns duration_ns'
nesting='name depth work_ns'
check "rounding is half away from zero" "$times" "a 0 2 / b 3 0" \
    'X a -0.0015 "dur":0.0015' 'X b 0.00149999999999999999999 "dur":0.0004'
check "epoch times are exact" "$times" "a 0 1 / b 1 2500000" \
    'X a 1695835542481129.001 "dur":0.001' 'X b 1.695835542481129002E+15 "dur":25e2'
check "times as strings" "$times" "a 0 1500" 'X a "7" "dur":"1.5"'
check "the longer of two that begin together is the parent" "$nesting" "b 0 6000 / a 1 4000" \
    'X a 0 "dur":4' 'X b 0 "dur":10'
check "overlap" "$nesting" "p 0 5000 / a 1 4000 / c 2 1000 / b 1 10000" \
    'X p 0 "dur":20' 'X a 0 "dur":10' 'X c 4 "dur":5' 'X b 5 "dur":10'
expect_match "overlap is noted" "without nesting in it: 1\." "$(notes)"
check "pairs at one time keep the file's order" "$nesting" "p 0 1000 / a 1 0 / b 1 4000" \
    'B p 5' 'B a 5' 'E x 5' 'B b 5' 'E x 9' 'E x 10'
check "pairs are sorted first" "$times" "a 0 9000 / b 2000 1000" 'E x 9' 'B b 2' 'B a 0' 'E x 3'
check "pairs that lack a half" "name finished duration_ns" "a false 5000 / b true 1000" \
    'E x 0 "args":{"lost":1}' 'B a 1' 'B b 5' 'E b 6' 'X c 7' 'X d 7 "dur":-1' 'P e 8'
expect_match "are counted" "never end.*: 1\..*beginning: 1\..*duration: 2\..*other kinds.*: 1\." "$(notes)"
check "ids as words" "pid tid thread" "1 7 - / 1 7 - / 0 0 stream" \
    'X a 0 "dur":1,"tid":7.0' 'X b 1 "dur":1,"tid":"7"' 'X c 0 "dur":1,"pid":"","tid":"stream"'
check "async tracks go by category, id and process" "name depth duration_ns" \
    "a 0 5000 / b 1 1000 / c 0 6000 / d 0 4000 / old 0 9000" \
    'b a 0 "id":1' 'b b 1 "id":1' 'b c 1 "id2":{"local":1}' 'b d 2 "id2":{"local":1},"pid":2' \
    'e b 2 "id":1' 'e a 5 "id":1,"pid":2' 'e d 6 "id2":{"local":1},"pid":2' \
    'e c 7 "id2":{"local":1}' 'S old 0 "id":1' 'F old 9 "id":1'
check "totals that pose as threads are no work" "name work_ns" "a 1000 / Total a 0" \
    'X a 0 "dur":1' 'X Total\u0020a 0 "dur":1,"tid":2,"args":{"count":1,"avg ms":0}'
check "what looks like the end of an event" "name args.list args.odd" 'a [{"x":1},{"y":"},{"}] nan' \
    'X a 0 "dur":1,"args":{"list":[{"x":1},{"y":"},{"}],"odd":NaN,"none":null}'
echo '[{"ph":"M","name":"thread_name","pid":3,"args":{"name":"worker"}},
       {"ph":"X","name":"a","pid":2,"ts":0,"dur":1},
       {"ph":"X","name":"b","pid":2,"tid":3,"ts":0,"dur":1},{},]' >t.json
expect_equal "a missing tid is the pid" "2 - / 3 worker" "$(cells 'tid thread' t.json)"

# Flows.
span() {
    figures report '.work_ns, .span_ns' "${1:-t.json}"
}
expect_equal "a flow leaves in mid-slice" "80001 70001" "$(span pipeline.json)"
expect_match "the span is a bound" "span is a bound" "$(figures report '.notes[]' pipeline.json)"
events 'X a 0 "dur":10' 'X b 10 "dur":2,"tid":2' 'X c 15 "dur":10,"tid":3' 'X d 20 "dur":4' \
    'f e 20 "id":1,"tid":3,"bp":"e"' 't e 10 "id":1,"tid":2' 's e 10 "id":1' 's e 1 "id":2' \
    'f e 21 "id":3,"bp":"e"'
expect_equal "a flow with a step" "26000 15000" "$(span)"
expect_match "dangling flows" "their other end: 2\." "$(notes)"
events 'X a 0 "dur":10,"bind_id":9,"flow_out":true' 'X b 20 "dur":3,"bind_id":9,"flow_in":true' \
    'X c 6 "dur":20,"tid":2,"bind_id":9,"flow_in":true'
expect_equal "flows on slices" "33000 26000" "$(span)"
events 'X a 0 "dur":10'
expect_equal "no edges, no span" null "$(figures report .span_ns t.json)"

# Ways in. This file is longer than any buffer.
python3 -c 'import json
print(json.dumps({"before": ["x\"]" * 200000], "traceEvents": [
    {"ph": "X", "name": f"n{i % 7}", "pid": 1, "tid": i % 3, "ts": i * 7919 % 20000, "dur": 1,
     "args": {"list": [{}, {}]} if i % 1000 < 500 else {}} for i in range(20000)], "after": 1}))' >big.json
gzip -k big.json && zstd -q big.json
{ head -c 900000 big.json | gzip && tail -c +900001 big.json | gzip; } >members.gz
{ printf '\xef\xbb\xbf' && sed 's/}, /},\r\n/g' big.json; } >windows.json
for file in big.json big.json.gz big.json.zst members.gz windows.json; do
    expect_equal "$file" "20000 20000000" "$(figures summary '.slices, .slice_ns, .notes[]' "$file")"
    expect_equal "$file, piped" 20000 "$(figures summary .slices - < <(cat "$file"))"
done

# Cut off.
for file in big.json big.json.gz big.json.zst; do
    head -c $(($(wc -c <"$file") * 3 / 4)) "$file" >torn
    expect_match "$file, cut off" "^[1-9][0-9]{3,4} Incomplete: the file is cut off after" \
        "$(figures summary '.slices, .notes[]' torn)"
done
events 'X a 0 "dur":1' 'X b 1 "dur":1,"args":{"k":{"m":"}\""},"n":[true]}'
first=$(head -1 t.json | wc -c)
for ((length = first - 2; length < $(wc -c <t.json) - 2; length++)); do
    expect_match "cut after $length bytes" "1 slice on.*cut off after $length bytes" \
        "$(head -c "$length" t.json | strandprof summary - 2>&1 | paste -s)"
done

# Damage.
# refused WHAT EXTENDED_REGEX: of t.json.
refused() {
    expect_one_line "$1" 1 "^strandprof: t.json: .*$2" strandprof summary t.json
}
offset=$(grep -bo '"ts": 7919,' big.json | cut -d: -f1)
sed 's/"ts": 7919,/"ts": 79#9,/' big.json >t.json
refused "a bad number" "at byte $((offset + 6)): a time must be a number"
sed 's/"ts": 7919,/"ts": #919,/' big.json >t.json
refused "a bad value" "at byte $((offset + 6)): not valid JSON"
for damage in '"ts" 7919,' '"ts: 7919,' '"ts": [7919,' '"ts": 7919},'; do
    sed "s/\"ts\": 7919,/$damage/" big.json >t.json
    refused "$damage" "at byte $((offset / 1000))[0-9]{3}: "
done
sed 's/"ts": 7919,/"ts": 7919x,/' big.json | gzip >t.json
refused "damage under gzip" "at byte $((offset + 6)) of the unpacked data"
{ head -c -8 big.json.gz && printf 12345678; } >t.json
refused "a wrong checksum" "the gzip data is damaged"
events 'X a 1e300 "dur":1'
refused "a time out of range" "at byte 43: .*146 years"
events $'X \xff 0 "dur":1'
refused "Latin-1" "at byte 1: .*not UTF-8"
echo '[] []' >t.json
refused "two documents" "at byte 3: more follows"
echo '{"name": "package"}' >t.json
refused "other JSON" 'no "traceEvents"'
echo '[{"name": "package"}]' >t.json
refused "another list" 'no "ph"'
echo 'hello' >t.json
refused "text" "not a trace"
: >t.json
refused "nothing" "empty"
expect_one_line "endless nesting" 1 "at byte 208: .*limit of 200 levels" \
    strandprof summary <(printf '[{"args":' && tr '\0' '[' </dev/zero 2>/dev/null)
expect_one_line "an endless string" 1 "at byte 1: .*limit of 16 MiB" \
    strandprof summary <(printf '[{"name":"' && tr '\0' x </dev/zero 2>/dev/null)
