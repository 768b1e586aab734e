# shellcheck shell=bash
# Sourced by the tests of what troubles a recorder or a reader.
# shellcheck source=tests/support/harness.sh
source "$(dirname "${BASH_SOURCE[0]}")/harness.sh"

without_launcher() {
    rm -rf run.strand
    STRANDPROF=run.strand "$@"
}

# counts_where CONDITION: "name:count" for each name in run.strand that meets it.
counts_where() {
    answer by '.rows[] | "\(.value):\(.count)"' name --where "$1" --sort value
}

counts() {
    counts_where type=region
}
