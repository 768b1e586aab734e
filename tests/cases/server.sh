#!/usr/bin/env bash
# The viewer's server: whom it answers, what it serves, uploads, and how it starts and ends.
# shellcheck source=tests/support/harness.sh
source "$(dirname "$0")/../support/harness.sh"
# shellcheck source=tests/support/server.sh
source "$TESTS/support/server.sh"

status_of() { fetch --output body.txt --write-out '%{http_code}' "$@"; }
trace_named() { jq -n --arg name "$1" '[{ph: "X", pid: 1, tid: 1, ts: 0, dur: 5, name: $name}]'; }

mkdir private
export TMPDIR=$SCRATCH/private
unset SSH_CONNECTION BROWSER DISPLAY WAYLAND_DISPLAY
trace_named first >first.json
echo secret >secret.txt

expect_one_line "no trace" 1 "no recording in this directory" strandprof view --port 0
expect_one_line "not a trace" 1 "secret.txt: not a trace" strandprof view --port 0 secret.txt
expect_one_line "a port that is too high" 2 "65535" strandprof view --port 65536 first.json

serve first.json
port=${ORIGIN##*:}
expect_match "the URL" '^http://127\.0\.0\.1:[0-9]+ [0-9a-f]{32}$' "$ORIGIN $TOKEN"
expect_equal "it listens on loopback alone" "0100007F" \
    "$(awk -v port="$(printf ':%04X$' "$port")" '$4 == "0A" && $2 ~ port { sub(/:.*/, "", $2); print $2 }' /proc/net/tcp*)"
page=$(fetch --include "$ORIGIN/?token=$TOKEN")
expect_match "the page" "<!--SNAPSHOT-->" "$page"
expect_match "it may load nothing else" "^Content-Security-Policy: default-src 'none'" "$page"
expect_one_line "a port that is taken" 1 "port $port: Address already in use" \
    strandprof view --port "$port" first.json

for token in "" "${TOKEN%?}" "${TOKEN%?}x" "${TOKEN}0"; do
    expect_equal "the token '$token'" "403 403" \
        "$(status_of "$ORIGIN/?token=$token") $(status_of "$ORIGIN/api/outline?token=$token")"
done
expect_equal "an upload with no token" 403 "$(status_of --data-binary @first.json "$ORIGIN/api/traces")"
for host in "example.invalid:$port" localhost.example.invalid 127.0.0.1.example.invalid localhost:1@x ""; do
    expect_equal "the host '$host'" 403 "$(status_of --header "Host:$host" "$(url_of outline)")"
done
expect_equal "a tunnel's host" 200 "$(status_of --header "Host: localhost:1" "$(url_of outline)")"
for path in /secret.txt /../secret.txt "/$SCRATCH/secret.txt" /api/../secret.txt /api/run /api/export; do
    expect_equal "the path $path" 404 "$(status_of --path-as-is "$ORIGIN$path?token=$TOKEN")"
done
expect_equal "another method" 405 "$(status_of --request PUT "$(url_of outline)")"
for option in output=written out=written format=svg; do
    expect_equal "the option $option" 400 "$(status_of "$(url_of "flame?$option")")"
done
expect_equal "a base is an id and no path" 404 "$(status_of "$(url_of "flame?base=first.json")")"
expect_match "an operand is no option" "no dimension '--dot'" "$(api "by?dimensions=--dot")"

name='<b>"é😀</script>'
trace_named "$name" | gzip >second.gz
expect_equal "an upload" "1 second.gz" \
    "$(api "traces?name=../../second.gz" --data-binary @second.gz | jq -r '"\(.id) \(.name)"')"
expect_equal "it is shown and analysed" "$name $name" \
    "$(api "ranking?trace=1" | jq -r '.slices[0].name') $(api "summary?trace=1" | jq -r '.names[0].name')"
expect_equal "only its owner can reach it" 700 "$(stat -c %a private/*)"
expect_match "an upload that is no trace" '^notes.txt: not a trace' \
    "$(api "traces?name=notes.txt" --data-binary @secret.txt | jq -r .error)"
expect_equal "it is not kept" "second.gz" "$(find private -type f -printf %f)"
expect_equal "an upload past the limit is refused at once" 413 \
    "$(status_of --max-time 20 --header "Content-Length: 4000000001" --data x "$(url_of traces)")"
expect_equal "an upload of unknown length" 400 \
    "$(status_of --header "Transfer-Encoding: chunked" --data x "$(url_of traces)")"
expect_equal "a trace that is not open" 404 "$(status_of "$(url_of "outline?trace=2")")"

trace_named changed >first.json
expect_equal "no analysis of another trace than the one shown" 409 "$(status_of "$(url_of summary)")"
expect_equal "the list of traces" "first.json second.gz" "$(api traces | jq -r '[.traces[].name] | join(" ")')"
expect_equal "which reads it again" "changed changed" \
    "$(api ranking | jq -r '.slices[0].name') $(api summary | jq -r '.names[0].name')"
mv first.json moved.json
expect_match "a trace that is gone" "no longer on disk" "$(api parallelism | jq -r .error)"
mv moved.json first.json

first_token=$TOKEN
stop_server
expect_equal "it ends cleanly, and leaves no file" "0 " "$? $(ls private)"

SSH_CONNECTION="192.0.2.1 1 192.0.2.2 22" serve - <first.json
expect_no_match "each token is new" "$first_token" "$TOKEN"
expect_match "the tunnel" "ssh -N -L ${ORIGIN##*:}:127.0.0.1:${ORIGIN##*:} .*$(uname -n)\$" "$(cat server.txt)"
expect_equal "standard input" 1 "$(api summary | jq .slices)"
stop_server

compile gcc long_chain viewer/long_chain.c "${LINK[@]}"
record ./long_chain
serve run.strand
expect_match "an answer past the limit" "^422 .*over 256 MB.*strandprof flame" \
    "$(status_of "$(url_of flame)") $(head -c 200 body.txt)"
expect_equal "leaves the others" 200 "$(status_of "$(url_of summary)")"
stop_server

# The first takes 8080, unless something else has.
mkfifo opened
printf '#!/bin/sh\n{ echo "$*"; cat "$@"; } >opened\n' >browser
chmod +x browser
BROWSER=./browser start_server first.json
first_server=$SERVER first_port=${ORIGIN##*:}
opened=$(timeout 60 cat opened)
expect_match "the browser is sent to the URL" "url=$ORIGIN/\?token=$TOKEN" "$opened"
expect_no_match "but not by its command line" "$TOKEN" "$(head -n 1 <<<"$opened")"
start_server first.json
expect_equal "the next free port" 1 "$((first_port >= 8080 && ${ORIGIN##*:} >= 8080 && ${ORIGIN##*:} != first_port))"
stop_server
SERVER=$first_server stop_server
