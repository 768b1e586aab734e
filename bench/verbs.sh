#!/usr/bin/env bash
# Every verb and exporter on five shapes and three sizes, dearest first. SIZES and SHAPES choose others.
# shellcheck source=bench/support/harness.sh
source "$(dirname "$0")/support/harness.sh"

# Each command starts with an empty cache.
unset STRANDPROF_CACHE_GB
export XDG_CACHE_HOME=$SCRATCH/cache
compile gcc shapes "$BENCH/programs/task_shapes.c" "${LINK[@]}"
read -r tiny small large <<<"${SIZES:-300 1000000 30000000}"

commands=(report summary parallelism path whatif scale overhead locks granularity
    "granularity diagnose" "by name,thread" flame "flame -o flame.svg" events "diff run.strand"
    "export --to "{chrome,perfetto,tfprof,tfpx,pprof,folded,csv}
    "export -o exported --to "{html,taskprof,tgp})

for shape in ${SHAPES:-wide deep dependences threads names}; do
    for size in "$tiny" "$small" "$large"; do
        record ./shapes "$shape" "$size"
        for command in "${commands[@]}"; do
            read -ra words <<<"$command"
            printf '%s\t%s\t%s\t%s\n' "$command" "$shape" "$size" \
                "$(elapsed_ns strandprof "${words[@]}" run.strand 2>>messages.txt)"
            rm -rf exported cache
        done
    done
done >times.tsv

printf '%-34s %-12s %10s %12s %12s %8s\n' command shape "ms, tiny" "ns a task" "and at size" growth
awk -F'\t' -v tiny="$tiny" -v small="$small" -v large="$large" '
    { ns[$1 FS $2, $3] = $4; rows[$1 FS $2] }
    END {
        for (row in rows) {
            split(row, part)
            first = ns[row, small] / small
            second = ns[row, large] / large
            if (first && second)
                printf "%d\t%-34s %-12s %10.1f %12.0f %12.0f %8.2f\n", second, part[1], part[2],
                       ns[row, tiny] / 1e6, first, second, second / first
            else
                printf "1e18\t%-34s %-12s failed\n", part[1], part[2]
        }
    }' times.tsv | sort -gr | cut -f2
echo "Targets: 20 ms for the tiny trace, and growth of at most 1.3 for each tenfold size"
sort -u messages.txt
