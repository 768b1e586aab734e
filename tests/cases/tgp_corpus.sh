#!/usr/bin/env bash
# The five subverbs of granularity, against what tgp's own scripts wrote.
# shellcheck source=tests/support/harness.sh
source "$(dirname "$0")/../support/harness.sh"

corpus=${TGP_CORPUS:-$ROOT/../shared/data/tgp}
[ -f "$corpus/INDEX.tsv" ] || skip "tgp's cases are not in $corpus"
ln -s "$corpus/inputs" inputs

declare -A subverbs=([aggregation.py]=aggregate [gc-filtering.py]=gc-filter [diagnose.py]=diagnose
    [fine_grained.py]=fine [coarse_grained.py]=coarse)

# Where tgp crashes, drops a row silently or folds the wrong one: our status, and what we print.
declare -A differences=(
    [agg-characterization-tasks]="1 test-tasks.csv:2: .*cycle"
    [diag-noclass]="1 no task of the class 'nope'"
    [edge-agg-cycle]="1 cycle.csv:2: .*cycle"
    [edge-agg-repeated-outer]="0 Folded 2 of 4"
    [edge-agg-deep-chain]="0 Folded 1499 of 1500"
    [edge-agg-comma-in-name]="1 csv:2: 24 columns"
    [edge-diag-comma-in-name]="1 csv:2: 24 columns"
    [edge-agg-blank-line]="0 Folded 0 of 1"
    [edge-agg-letters]="1 csv:3: column 15 has '1e3'"
    [edge-diag-letters]="1 csv:3: column 15 has '1e3'"
    [edge-agg-empty-field]="1 csv:2: column 15 has ''"
    [edge-diag-header-only]="1 holds no task that ran"
    [edge-diag-zero-gran]="0 Average granularity +5$"
    [edge-diag-one-cpu-sample]="0 Average CPU utilization +55$"
    [edge-gc-starts-with-end]="0 Kept 3 of 3 .* 1 of 1"
    [edge-gc-missing-file]="0 Kept 3 of 3 .* 1 of 1"
    [edge-coarse-bad-cpu]="1 cs3.csv:2: 2 columns"
    [edge-fine-not-counted]="1 cs-text.csv:2: column 2"
    [edge-agg-no-header]="0 Folded 0 of 2"
    [edge-diag-no-header]="0 Total number of tasks +2$"
)

# Every cell as "ROW COLUMN VALUE", sorted, without what tgp is known to get wrong: its 95th
# percentile is the 90th and its 99th the 95th, and it takes a mean of nothing for 0.
cells() {
    tr -d '\r' <"$1" | awk -F, -v theirs="$2" '
        NR == 1 { split($0, names); next }
        { for (i = 1; i <= NF; i++) {
              name = names[i]
              if (name ~ (theirs ? "^95th" : "^99th")) continue
              sub(/^99th/, "95th", name)
              value = $i == "" ? 0 : $i
              if (name ~ /^Time/) sub(/\.0$/, "", value)
              else if (value ~ /^[0-9.e+]+$/ && names[1] != "ID") value = sprintf("%.9g", value)
              key = names[1] == "ID" ? $1 "/" $4 : $1
              sub(/\.0$/, "", key)
              print key, name, value } }' | sort
}

while IFS=$'\t' read -r name script inputs options expected _; do
    [ "$options" = - ] && options=
    rm -f ./*.csv
    # shellcheck disable=SC2086 # lists of words
    printed=$(strandprof granularity "${subverbs[$script]}" $inputs $options 2>&1)
    status=$?
    if [ -n "${differences[$name]-}" ]; then
        expect_equal "$name: status" "${differences[$name]%% *}" "$status"
        expect_match "$name" "${differences[$name]#* }" "$printed"
        continue
    fi
    expect_equal "$name: status" 0 "$status"
    if [[ $name = live-* ]] && grep -q 'Executor.Worker' "${inputs#-t }"; then
        workers=$(awk -F, '$2 ~ /Executor.Worker/ { print $1 }' "${inputs#-t }" | paste -sd '|')
        pooled() { awk -F, "\$3 ~ /^($workers)\$/ { print \$1 }" "$1"; }
        total() { awk -F, '{ sum += $15 } END { printf "%.0f", sum }' "$1"; }
        expect_equal "$name: pooled tasks stay" "$(pooled "${inputs#-t }")" "$(pooled ./*.csv)"
        expect_equal "$name: total" "$(total "$corpus/expected/$name/"*.csv)" "$(total ./*.csv)"
        continue
    fi
    for file in $expected; do
        [[ $file = *.csv ]] || continue
        if [[ $file = *filtered-cs.csv ]]; then
            # tgp always loses the first measurement.
            read -r _ switches _ <<<"$inputs"
            first=$(awk -F, 'NR == 2 { printf "%.0f", $1 }' "$switches")
            sed -i "2{/^$first,/d}" filtered-cs.csv
        fi
        expect_equal "$name: ${file##*/}" "" \
            "$(diff <(cells "$corpus/$file" 1) <(cells "${file##*/}" 0) | head)"
    done
    baseline=$(sed -n 's/.*not in execution: \([0-9.]*[1-9]\).*/\1/p' "$corpus/expected/$name/stdout.txt")
    [ -z "$baseline" ] || expect_match "$name: baseline" "none of them ran: $baseline" "$printed"
done < <(tail -n +2 "$corpus/INDEX.tsv")
