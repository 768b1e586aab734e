#!/usr/bin/env bash
# The viewer's page in headless Chromium. This makes the traces and serves them; web/tests drives it.
# shellcheck source=tests/support/harness.sh
source "$(dirname "$0")/../support/harness.sh"
# shellcheck source=tests/support/browser.sh
source "$TESTS/support/browser.sh"

compile_virtual gcc steps viewer/steps.c -fopenmp "${LINK[@]}"
export OMP_NUM_THREADS=2
record_virtual ./steps slower && mv run.strand slower.strand
record_virtual --stacks ./steps && mv run.strand steps.strand
chrome_trace() { jq -cn -L "$TESTS/programs/viewer" "include \"traces\"; $1"; }
chrome_trace 'small(2000)' >small.json
chrome_trace 'small(80000)' >large.json
chrome_trace wide >wide.json
python3 "$TESTS/programs/formats/make_tfp.py" tfpx 0 1 >tasks.tfp
compile gcc make_job mpi/make_job.c "$ROOT/src/format/record.c" -I"$ROOT/src"
mkdir job.strand && ./make_job job.strand 4 3 2
for trace in steps.strand small.json large.json; do
    strandprof export --to html -o "${trace%.*}.html" "$trace" || exit 1
done

servers=()
# offer NAME TRACE...: leaves the URL in NAME.url.
offer() {
    serve "${@:2}"
    servers+=("$SERVER")
    echo "$ORIGIN/?token=$TOKEN" >"$1.url"
}
offer steps steps.strand
offer pair steps.strand slower.strand
offer job job.strand
offer small small.json
offer wide wide.json
cp small.json changing.json
offer changing changing.json

in_browser all_tests
expect_equal "the page's tests pass" 0 $?
for SERVER in "${servers[@]}"; do
    stop_server
    expect_equal "a server ends well" 0 $?
done
