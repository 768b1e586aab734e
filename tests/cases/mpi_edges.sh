#!/usr/bin/env bash
# What MPI's calls mean for work, span and waiting, with each MPI.
# shellcheck source=tests/support/mpi.sh
source "$(dirname "$0")/../support/mpi.sh"

# NAME:WORK:SPAN, as worked out in patterns.c. Barriers part them, so their spans add up.
PATTERNS=(relay:100:100 halo:48:21 reduction:111:47 broadcast:64:31 scan:65:30 sparse:105:35
    neighbours:55:30 overlap:53:27 halves:66:33 bridge:30:30 wildcards:65:33 out_of_order:35:35
    persistent:21:21 polls:40:40 synchronous:65:30 shift:45:30)

# by_pattern WEIGHT: "NAME:MILLISECONDS" for each, by name.
by_pattern() {
    strandprof flame --by pattern --weight "$1" --format csv run.strand |
        awk -F, 'NR > 2 && $NF != "(none)" { print $NF ":" $4 / 1e6 }' | sort
}

for mpi in openmpi mpich; do
    compile_patterns $mpi

    record_job $mpi 4 ./patterns-$mpi "${PATTERNS[@]%%:*}"
    expect_equal "$mpi: all patterns" "0 968 573" "$(shape)"
    expect_equal "$mpi: each pattern" "$(printf '%s\n' "${PATTERNS[@]}" | sort)" \
        "$(join -t: <(by_pattern cpu) <(by_pattern critical))"
    expect_equal "$mpi: exact, and no notes" "exact true" \
        "$(answer report '.parallelism_is, .complete, .notes[]')"
    # Only the other ranks' work can move the clock between two polls.
    expect_equal "$mpi: a spin is one slice" true \
        "$(answer summary '.names[] | select(.name == "MPI_Improbe") | .count <= 4')"
    expect_match "$mpi: names the library" "MPI \((${mpi/openmpi/Open MPI}|${mpi^^})\)" \
        "$(answer report .runtime)"

    record_job $mpi 4 ./patterns-$mpi threads teams
    expect_equal "$mpi: threads and teams in ranks" "0 160 88" "$(shape)"

    record_job $mpi 4 ./patterns-$mpi late_receiver one_sided
    expect_equal "$mpi: a late receiver holds up the sender" \
        "1 25 1 $(line_of mpi/patterns.c 'the sender has begun')" \
        "$(answer report '.job | .messages, .ranks[0].waited_ns / 1e6, (.late[] | .rank, .line)')"
    expect_match "$mpi: one-sided calls are named" "^at_most .*not modelled.*MPI_Win_fence, MPI_Put" \
        "$(answer report '.parallelism_is, .notes[]')"

    compile_virtual mpif90.$mpi bindings mpi/bindings.f90 -w -fallow-argument-mismatch
    record_job $mpi 2 ./bindings
    expect_equal "$mpi: Fortran" "0 14 14" "$(shape)"
    for call in MPI_Recv:header MPI_Wait:module MPI_Waitall:f08; do
        expect_equal "$mpi: Fortran's line of $call" "bindings.f90:$(line_of mpi/bindings.f90 "! ${call#*:}")" \
            "$(answer by '.rows[].value' site --where "name=${call%:*}")"
    done
done

compile_virtual gcc host mpi/plugin_host.c
compile_virtual mpicc.mpich plugin.so mpi/plugin.c -shared -fPIC
record_job mpich 2 sh -c './host ./plugin.so; true'
expect_equal "behind a script, in a library outside the global scope" "3 true" \
    "$(answer report '.job.collectives, .complete, .notes[]')"

compile gcc libstand_in.so mpi/stand_in.c -shared -fPIC
# shellcheck disable=SC2046 # several flags
compile_virtual gcc serial.so mpi/plugin.c -shared -fPIC $(pkg-config --cflags mpich) ./libstand_in.so
record_virtual ./host ./serial.so
expect_equal "a stand-in for MPI gets its calls" 42 $?
expect_equal "and is not taken for one" "0 3 3 0" "$(shape) $(answer summary .slices)"
