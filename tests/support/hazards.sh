# shellcheck shell=bash
# Sourced by the tests of what troubles a recorder or a reader.
# shellcheck source=tests/support/harness.sh
source "$(dirname "${BASH_SOURCE[0]}")/harness.sh"

# counts [OPTION...]: "name:count" for each name of a region in run.strand.
counts() {
    answer by '.rows[] | "\(.value):\(.count)"' name --where type=region --sort value "$@"
}
