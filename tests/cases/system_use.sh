#!/usr/bin/env bash
# CPU use and context switches in a recording. The bounds hold however busy the machine is.
# shellcheck source=tests/support/harness.sh
source "$(dirname "$0")/../support/harness.sh"

# The inner shell spins until it has had a second of CPU time.
record sh -c 'sh -c "ulimit -t 1; while :; do :; done"; sleep 0.3; sleep 0.3' 2>/dev/null
strandprof export --to tgp -o traces run.strand 2>/dev/null
cores=$(awk -F, 'NR > 1 { sum += ($2 + $3) * ($1 - last); last = $1 } END { print sum / 1e11 }' traces/cpu.csv)
expect_equal "a descendant's second is counted once" true \
    "$(jq -n "$cores * $(nproc) > 0.5 and $cores < 1.3")"
expect_equal "use is from 0 to 100" "" \
    "$(awk -F, 'NR > 1 && ($2 < 0 || $3 < 0 || $2 + $3 > 100.001)' traces/cpu.csv)"
expect_equal "no more often than every 100 ms" "" \
    "$(awk -F, 'NR > 2 && $1 - last < 1e8; { last = $1 }' traces/cs.csv)"
expect_match "there are context switches" ',[0-9.]*[1-9]' "$(cat traces/cs.csv)"
expect_no_match "they are not the program's events" 'system: ' "$(strandprof events run.strand 2>&1)"

library=$(dirname "$(find "$BUILD" -name libstrandprof.so -print -quit)")
compile gcc spinning regions/spinning.c -L"$library" "-Wl,-rpath,$library" -lstrandprof
STRANDPROF=alone.strand ./spinning
strandprof export --to tgp -o alone alone.strand
seconds=$(awk -F, -v cores="$(nproc)" 'NR > 1 { sum += $2 + $3 } END { print sum * cores / 1000 }' alone/cpu.csv)
expect_equal "with no launcher, the processes' own readings add up to 0.8 s" true \
    "$(jq -n "$seconds > 0.7 and $seconds < 0.95")"
expect_equal "one sample every 100 ms, also inside the long region" "" \
    "$(awk -F, 'NR > 2 && $1 - last != 1e8; { last = $1 }' alone/cpu.csv)"
expect_equal "the naps are context switches" 1 "$(awk -F, '{ sum += $2 } END { print (sum > 10) }' alone/cs.csv)"
record env -u LD_PRELOAD ./spinning
strandprof export --to tgp -o both run.strand
expect_equal "a launcher's samples stand alone" "" "$(awk -F, 'NR > 2 && $1 - last < 1e8; { last = $1 }' both/cs.csv)"
