# shellcheck shell=bash
# Sourced by the tests of the library and of the verbs that read its regions.
# shellcheck source=tests/support/harness.sh
source "$(dirname "${BASH_SOURCE[0]}")/harness.sh"

compile_virtual gcc scenarios regions/scenarios.c -fopenmp "${LINK[@]}"

# virtually COMMAND...: under the virtual clock, with no launcher.
virtually() {
    head -c 8 /dev/zero >clock
    VIRTUAL_CLOCK_FILE=$SCRATCH/clock STRANDPROF_CLOCK=monotonic timeout 60 env "$@"
}

# scenario NAME: into run.strand.
scenario() {
    rm -rf run.strand
    virtually STRANDPROF=run.strand ./scenarios "$1" || fail "$1 crashed"
}

# rows DIMENSIONS [OPTION...]: "value:count:total:self" for every row, with times in milliseconds.
rows() {
    answer by '.rows[] | recurse(.rows[]) | "\(.value):\(.count):\(.total_ns / 1e6):\(.self_ns / 1e6)"' "$@"
}
