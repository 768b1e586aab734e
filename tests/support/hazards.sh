# shellcheck shell=bash
# Sourced by the tests of what troubles a recorder or a reader.
# shellcheck source=tests/support/harness.sh
source "$(dirname "${BASH_SOURCE[0]}")/harness.sh"

without_launcher() {
    rm -rf run.strand
    STRANDPROF=run.strand "$@"
}

has_asan=$(readelf -d "$BUILD/bin/strandprof" | grep libasan)

# cap_resources MEGABYTES: that much memory, and 20 s of CPU time, for each command from here on.
# AddressSanitizer cannot live with a cap on memory.
cap_resources() {
    ulimit -t 20
    [ -n "$has_asan" ] || ulimit -v $(($1 << 10))
}

# counts_where CONDITION: "name:count" for each name in run.strand that meets it.
counts_where() {
    answer by '.rows[] | "\(.value):\(.count)"' name --where "$1" --sort value
}

counts() {
    counts_where type=region
}

# The verbs that take --format, and the other ways to read a trace.
TABLE_VERBS=(report summary parallelism path whatif scale overhead locks granularity "diff run.strand"
    "by name,thread,executor,site" events flame)
# shellcheck disable=SC2034
ALL_VERBS=("${TABLE_VERBS[@]}" "path --dot" "by name --dot" "granularity aggregate"
    "by x --derive x=children(name) --sort critical" "flame --format "{svg,chrome}
    "export --to "{chrome,perfetto,pprof,folded,tfprof,tfpx,csv} "export -o exported --to "{tgp,taskprof})
