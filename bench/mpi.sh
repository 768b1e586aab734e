#!/usr/bin/env bash
# What recording adds to an MPI call, how reading grows with a job, and a real program's report.
HARNESS=$(dirname "$0")/support/harness.sh
# shellcheck source=tests/support/mpi.sh
source "$(dirname "$0")/../tests/support/mpi.sh"
# shellcheck disable=SC2153 # set by the harness
BENCH=$ROOT/bench

# A rank that is alone has nobody to yield to.
export OMPI_MCA_mpi_yield_when_idle=0 STRANDPROF_CACHE_GB=0

# next_of FILE: prints its first line, and removes that.
next_of() {
    head -n 1 "$1" && sed -i 1d "$1"
}

KINDS=(MPI_Sendrecv "MPI_Irecv, MPI_Isend, MPI_Waitall" "the same with a wildcard" MPI_Allreduce MPI_Iprobe)
echo "two clock reads: $(unit_ns) ns"
for mpi in openmpi mpich; do
    compile mpicc.$mpi calls "$BENCH/programs/mpi_calls.c"
    for _ in $(seq "$ROUNDS"); do
        launch $mpi 1 ./calls >plain.txt
        launch $mpi 1 strandprof run -q --force -o run.strand ./calls >recorded.txt
        paste plain.txt recorded.txt | awk '{ print $2 - $1 >> "added" NR ".txt" }'
    done
    for kind in "${!KINDS[@]}"; do
        figure "$mpi, ns added to a call: ${KINDS[kind]}" "at most 100" next_of "added$((kind + 1)).txt"
    done
done

compile gcc make_job mpi/make_job.c "$ROOT/src/format/record.c" -I"$ROOT/src"
for ranks in 512 4096; do
    mkdir $ranks.strand
    ./make_job $ranks.strand $ranks 200 64
done
ulimit -n 1024

# growth VERB: the time for each rank of the large job, over that of the small one.
growth() {
    calc "$(elapsed_ns strandprof "$1" 4096.strand) / $(elapsed_ns strandprof "$1" 512.strand) / 8"
}

seconds() {
    calc "$(elapsed_ns "$@") / 1e9"
}

echo "4,096 ranks: $(du -sm --apparent-size 4096.strand | cut -f1) MB, under a limit of $(ulimit -n) open files"
for verb in summary report; do
    figure "$verb, time a rank at 4,096 over that at 512" "about 1" growth $verb
    figure "$verb of 4,096 ranks, in seconds" none seconds strandprof $verb 4096.strand
done

sed -E 's/^[0-9]+( +Ns)/2000\1/; s/^2( +Ps)/1\1/' /usr/share/doc/hpcc/examples/_hpccinf.txt >hpccinf.txt
OPENBLAS_NUM_THREADS=1 launch openmpi 2 --use-hwthread-cpus --bind-to hwthread strandprof run hpcc
grep '^Success=' hpccoutf.txt
