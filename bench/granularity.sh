#!/usr/bin/env bash
# tgp's analyses on a million rows like those of its profiler.
# shellcheck source=bench/support/harness.sh
source "$(dirname "$0")/support/harness.sh"

awk 'BEGIN {
    srand(1)
    for (i = 1; i <= 1000000; i++) {
        entry = 9e12 + i * 60000
        printf "%d,org.example.app.Task%d,%d,1,205029188,java.lang.Thread,main,%d,java.lang.Thread,",
               1e9 + i * 997, i % 50, i % 4 ? 0 : 1e9 + (i - 1) * 997, 1173230247 + i % 8
        printf "pool-1-thread-%d,-1,null,%.0f,%.0f,%d,F,T,F,F,T,F,F\n",
               i % 8, entry, entry + 400000, rand() * 1e7
        if (i % 1667 == 0) printf "%.0f,50,5\n", entry >"cpu.csv"
        printf "%.0f,%d\n", entry, i % 300 >(i % 1667 ? "/dev/null" : "cs.csv")
        printf "%.0f,%d\n", entry, i % 300 >"long-cs.csv"
        if (i % 1000 == 0) printf "Start GC,%.0f\nEnd GC,%.0f\n", entry, entry + 1e6 >"gc.csv"
    }
}' >tasks.csv

seconds() { calc "$(elapsed_ns strandprof granularity "$@") / 1e9"; }

analysis() {
    ROUNDS=3 figure "granularity $1, 1M rows: seconds" 1 seconds "$@"
    ROUNDS=1 figure "  and MB" 200 calc "$(peak_kb strandprof granularity "$@") / 1000"
}

analysis diagnose -t tasks.csv -c cs.csv -p cpu.csv
analysis fine -t tasks.csv -c cs.csv
analysis coarse -t tasks.csv -c cs.csv -p cpu.csv -g 0 -S 1e6
analysis aggregate -t tasks.csv
analysis gc-filter -c long-cs.csv -p cpu.csv -g gc.csv
