#!/usr/bin/env bash
# export --to taskprof: the names, the headers and the figures.
# shellcheck source=tests/support/harness.sh
source "$(dirname "$0")/../support/harness.sh"

compile_virtual gcc scenarios runs/scenarios.c -fopenmp

# rows FILE: after the header, without directories.
rows() {
    sed '1d; s|/[^,]*/||g' "out/$1"
}

record_virtual --threads 2 ./scenarios serial_stretches
strandprof export --to taskprof -o out
expect_equal "one recording gives four files" \
    "causal_profile.csv parallelism_profile.csv regions_automatic.csv sc_ov_profile.csv" "$(cd out && echo *)"
for file in parallelism_profile.csv causal_profile.csv; do
    expect_equal "$file" "Source file,Line number,Work,Span,Parallelism,Percent critical work" "$(head -1 out/$file)"
done
expect_equal "the program's row" "main,0,1500000000,501000000,2.99401,99.8004" "$(rows parallelism_profile.csv | head -1)"
expect_match "a site's row" "^scenarios.c,[0-9]+,1000000000,1000000000,1,0.199601$" "$(rows parallelism_profile.csv)"
# 400 / 128 + 1 + 100 / 128
expect_match "the what-if profile keeps the work" "^main,0,1500000000,4906250," "$(rows causal_profile.csv)"
expect_equal "regions" "Start File, Start Line, End File, End Line" "$(head -1 out/regions_automatic.csv)"
expect_match "both serial stretches" "^main,0,scenarios.c,[0-9]+ scenarios.c,[0-9]+,main,0$" \
    "$(rows regions_automatic.csv | paste -sd ' ')"
expect_equal "overhead" "Source file,Line number,Tasking Overhead Percent,Mean Scheduling Overhead main,0,0,0" \
    "$(head -2 out/sc_ov_profile.csv | paste -sd ' ')"

record_virtual --threads 1,2 ./scenarios two_sites
strandprof export --to taskprof -o out run.1t.strand run.2t.strand
growing=scenarios.c:$(line_of runs/scenarios.c '/* growing */')
expect_equal "the differential profile" "Total work parallel execution,Total work serial execution,Total ratio
400000000,300000000,1.33333X


Start file:line,End file:line,Work in parallel execution,Percent total work(Par),Work in serial execution,Percent total work(Ser),Percent par work in total ser work,Ratio
$growing,$growing,200000000,50,100000000,33.3333,66.6667,2X" "$(sed 's|/[^,]*/||g' out/step_diff_file.csv | head -6)"
expect_match "the others are of the parallel run" "^main,0,400000000," "$(rows parallelism_profile.csv)"

# online DIRECTORY RUN_ARGUMENT...
online() {
    head -c 8 /dev/zero >clock
    VIRTUAL_CLOCK_FILE=$SCRATCH/clock STRANDPROF_CLOCK=monotonic strandprof run --online --taskprof "$@" 2>/dev/null
}
online out/sweep --threads 1,2 ./scenarios two_sites
expect_equal "the same with no recording" "$(cat out/step_diff_file.csv)" "$(cat out/sweep/step_diff_file.csv)"
online out/search --threads 2 --target 128 ./scenarios serial_stretches
expect_match "both profiles, online" "^main,0,1500000000,501000000,.* main,0,1500000000,4906250," \
    "$({ rows search/parallelism_profile.csv; rows search/causal_profile.csv; } | paste -sd ' ')"
expect_one_line "not for a recording" 2 "needs --online" strandprof run --taskprof out true

touch file
expect_one_line "not a directory" 1 "file/parallelism_profile.csv: Not a directory" \
    strandprof export --to taskprof -o file run.2t.strand
