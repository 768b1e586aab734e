# shellcheck shell=bash
# Sourced in place of harness.sh by the scripts that start MPI jobs. HARNESS names another.
#
# Both launchers listen on every interface, so the script starts again in a network namespace that
# has loopback alone. Ranks talk through shared memory, and yield while they wait.

# Root needs no user namespace, and gets none inside a chroot.
for flags in -rn -n; do
    if [ -z "${MPI_IS_ISOLATED:-}" ] && unshare $flags ip link set lo up 2>/dev/null; then
        MPI_IS_ISOLATED=1 exec unshare $flags bash -c 'ip link set lo up && exec bash "$@"' - "$0" "$@"
    fi
done

# shellcheck source=tests/support/harness.sh
source "${HARNESS:-$(dirname "${BASH_SOURCE[0]}")/harness.sh}"
[ -n "${MPI_IS_ISOLATED:-}" ] || skip "no network namespace can be made for the launchers"
for tool in mpirun.openmpi mpirun.mpich; do
    command -v "$tool" >/dev/null || skip "$tool is not installed"
done

export TMPDIR=$SCRATCH
export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 OMPI_MCA_plm=isolated
export OMPI_MCA_oob_tcp_if_include=lo OMPI_MCA_pml=ob1 OMPI_MCA_btl=self,vader OMPI_MCA_osc=sm
export OMPI_MCA_btl_vader_single_copy_mechanism=none OMPI_MCA_odls_base_sigkill_timeout=0
export OMPI_MCA_mpi_yield_when_idle=1 OMPI_MCA_rmaps_base_oversubscribe=1
export OMPI_MCA_hwloc_base_binding_policy=none
export HYDRA_LAUNCHER=fork UCX_TLS=self,posix FI_PROVIDER=shm
export HWLOC_COMPONENTS=-gl,-opencl,-pci,-linuxio HWLOC_PLUGINS_PATH=$SCRATCH

# launch MPI RANKS COMMAND...: MPI is openmpi or mpich.
launch() {
    local mpi=$1 ranks=$2 options=()
    shift 2
    [ "$mpi" = openmpi ] || options=(-localhost 127.0.0.1)
    timeout -k 1 100 "mpirun.$mpi" "${options[@]}" -n "$ranks" "$@" </dev/null
}

# record_job MPI RANKS PROGRAM [ARG...]: into run.strand, under the virtual clock.
record_job() {
    local mpi=$1 ranks=$2
    shift 2
    head -c 8 /dev/zero >clock
    VIRTUAL_CLOCK_FILE=$SCRATCH/clock STRANDPROF_CLOCK=monotonic \
        launch "$mpi" "$ranks" strandprof run -q --force -o run.strand "$@"
}

# compile_patterns MPI: into patterns-MPI.
compile_patterns() {
    compile_virtual "mpicc.$1" "patterns-$1" mpi/patterns.c -O0 -fopenmp -Wno-stringop-overflow \
        "${LINK[@]}"
}
