#!/usr/bin/env bash
# Reading a job: spreads over ranks, hosts' clocks, missing files, and ranks that share the work.
# shellcheck source=tests/support/mpi.sh
source "$(dirname "$0")/../support/mpi.sh"

compile gcc make_job mpi/make_job.c "$ROOT/src/format/record.c" -I"$ROOT/src"
# make_job RANKS STEPS RANKS_PER_HOST: into run.strand.
make_job() {
    rm -rf run.strand
    mkdir run.strand
    ./make_job run.strand "$@"
}

SPREAD='.rank_min / 1e3, .rank_mean / 1e3, .rank_max / 1e3, .max_rank, (.imbalance * 100 | round)'
make_job 4 100 4
expect_equal "work and span" "0 9 3" "$(shape)"
expect_equal "summary: work" "2000 2250 3000 1 133" "$(answer summary ".work[] | $SPREAD")"
expect_equal "summary: a call" "0 125 200 0 160" \
    "$(answer summary ".names[] | select(.name == \"MPI_Sendrecv\") | $SPREAD")"
expect_equal "by: a rank that has none counts as 0" "0 75 200 3 267" \
    "$(answer by ".rows[] | $SPREAD" name --where name=MPI_Sendrecv --where 'rank>=1')"
expect_equal "flame: a total holds its children's" "5000 5000 5000 0 100 1800 2325 2800 0 120" \
    "$(answer flame ".calls[1, 2] | $SPREAD")"
# Ranks 0 and 3 wait for rank 2, which was waiting for rank 1.
expect_equal "waiting is charged to its first cause" "800 0 0 2600 1000 0 800 0" \
    "$(answer report '.job.ranks[] | .waited_ns / 1e3, .late_ns / 1e3')"
expect_match "the verdict" "^Its 4 ranks spend 42% of their time communicating, with nobody late" \
    "$(answer report .verdict)"
expect_match "the fix" "ring.c:20.* to .*ring.c:10.* makes rank 1 late" "$(answer report '.fixes[0].text')"
expect_equal "scale predicts nothing" "0 null" "$(answer scale '(.predictions | length), .one_core_ns')"
expect_match "and says why" "another number" "$(strandprof scale run.strand)"
expect_equal "nor does the report" 0 "$(answer report '.predictions | length')"

# The second host's clock gains 20 µs in this time, and its work seems longer by as much.
make_job 4 2000 2
expect_equal "hosts" "node0 node1" "$(answer by '.rows[].value' host --sort value)"
expect_equal "work and span are those of the hosts' own clocks" "0 180.016 60" "$(shape)"
expect_equal "the clocks agree at the end, to the microsecond" "100020 100020 100020 100020" \
    "$(answer by '.rows[].max_ns / 1e3 | round' rank)"

make_job 300 20 16
expect_equal "more ranks than open files" "300 true" "$(ulimit -n 64; answer summary '.threads, .complete')"
rm run.strand/rank{7,8,9,200}.events
expect_match "missing files" "^false .*ranks 7 to 9, 200 of 300 have no files" "$(answer report '.complete, .notes[]')"
expect_equal "the rest still has its edges" "600 at_most" "$(answer report '.span_ns / 1e3, .parallelism_is')"

# expect_same MPI RANKS ARG...: as the plain command's answer. MPI's libraries leak.
expect_same() {
    local mpi=$1 ranks=$2
    shift 2
    strandprof "$@" >alone.txt
    ASAN_OPTIONS=detect_leaks=0 launch "$mpi" "$ranks" strandprof "$@" >shared.txt 2>err.txt
    expect_equal "$mpi, $ranks ranks, $*" "0 " "$? $(cat err.txt; diff alone.txt shared.txt | head -5)"
    expect_match "an answer" "MPI_" "$(cat shared.txt)"
}

expect_same openmpi 3 summary --format json run.strand
expect_same mpich 2 by host,name,thread --format csv run.strand

compile_patterns mpich
record_job mpich 4 ./patterns-mpich relay teams halves
rm "$(find run.strand -name '*.events' | sort | tail -1)"
expect_same mpich 4 summary run.strand
expect_same mpich 3 by pattern,name --format json run.strand
expect_same openmpi 2 flame --weight cpu --format json run.strand
ASAN_OPTIONS=detect_leaks=0 launch mpich 2 strandprof flame -o shared.svg run.strand 2>err.txt
expect_equal "one file" "$(strandprof flame --format svg run.strand 2>err.txt)" "$(cat shared.svg)"
launch mpich 2 strandprof by name --sort critical run.strand >shared.txt 2>err.txt
expect_equal "the critical path is left to one rank" \
    "$(strandprof by name --sort critical run.strand) 1" "$(cat shared.txt) $(grep -c alone err.txt)"

make_job 4 10 4
printf 'damage' | dd of=run.strand/rank3.events bs=1 seek=1024 conv=notrunc status=none
ASAN_OPTIONS=detect_leaks=0 launch mpich 2 strandprof summary run.strand >out.txt 2>err.txt
expect_equal "another rank's error is told once" "1 1" "$? $(grep -c 'rank3.events: damaged' err.txt)"
expect_no_match "the command links with no MPI" "mpi" "$(ldd "$BUILD/bin/strandprof" | cut -d= -f1)"
