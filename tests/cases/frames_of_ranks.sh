#!/usr/bin/env bash
# A time step of an MPI job is one frame across its ranks.
# shellcheck source=tests/support/mpi.sh
source "$(dirname "$0")/../support/mpi.sh"

compile_virtual mpicc.mpich steps frames/steps.c "${LINK[@]}"
record_job mpich 2 ./steps
expect_equal "work and span of each" "4:2 4:2 54:52 4:2" \
    "$(answer frames '.frames[] | "\(.work_ns / 1e6):\(.span_ns / 1e6)"' --per step)"
expect_one_line "the report needs them all" 1 "path --frame" strandprof report --per step --frame 3 run.strand
