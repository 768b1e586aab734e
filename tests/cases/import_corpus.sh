#!/usr/bin/env bash
# Other tools' real files load, and match the counts and sums that come with them.
# shellcheck source=tests/support/harness.sh
source "$(dirname "$0")/../support/harness.sh"

DATA=$ROOT/../shared/data
[ -f "$DATA/chrome/INDEX.tsv" ] || skip "no corpus of other tools' files in $DATA"

# columns TABLE NAME...: those columns of each row, with | between them.
columns() {
    python3 -c 'import csv, sys
for row in csv.DictReader(open(sys.argv[1]), delimiter="\t", quoting=csv.QUOTE_NONE):
    print("|".join(row[name] or "" for name in sys.argv[2:]))' "$@"
}

totals() {
    strandprof summary --format json "$1" | python3 -c 'import json, sys
summary = json.load(sys.stdin)
print(*(summary[key] for key in sys.argv[1:]))' "${@:2}"
}

while IFS='|' read -r file slices threads sum_ns; do
    expect_equal "$file" "$slices $threads $sum_ns" \
        "$(totals "$DATA/chrome/$file" slices threads slice_ns)"
done < <(columns "$DATA/chrome/INDEX.tsv" file slices threads sum_dur_ns)

while IFS='|' read -r file format tasks sum_ns; do
    [ "$format" = summary ] && continue
    expect_match "$file" "^$tasks ${sum_ns:-[0-9]+}$" "$(totals "$DATA/tfprof/$file" slices slice_ns)"
done < <(columns "$DATA/tfprof/INDEX.tsv" file format tasks sum_ns)

# rows FILE: count and sum by executor, worker, level and type, as TOTALS.tsv has them.
rows() {
    local version=${1%%[/+]*}
    strandprof export --to csv --taskflow-version "$version" "$DATA/tfprof/$1" | python3 -c '
import collections, csv, sys
durations = collections.defaultdict(list)
for row in csv.DictReader(sys.stdin):
    key = row["executor"].split()[-1], row["tid"], row["depth"], row["type"]
    durations[key].append(int(row["duration_ns"]))
for key, values in durations.items():
    print(*key, len(values), sum(values), sep="|")' | sort
}

columns "$DATA/tfprof/TOTALS.tsv" file executor worker level type count sum_ns >totals.txt
while read -r file; do
    expect_equal "$file, by row" "$(grep -F "$file|" totals.txt | cut -d'|' -f2- | sort)" \
        "$(rows "$file")"
done < <(cut -d'|' -f1 totals.txt | grep '^v' | uniq)

for file in "$DATA"/timemory/*.json; do
    summary=$(strandprof summary "$file")
    expect_match "${file##*/} warns of its units" TIMEMORY_TIMING_UNITS "$summary"
    expect_match "${file##*/} loses the space" ',main,' "$(strandprof export --to csv "$file")"
done
