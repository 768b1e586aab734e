#!/usr/bin/env bash
# C++ and Fortran, gcc's code on libomp, and runtimes that arrive by dlopen.
# shellcheck source=tests/support/harness.sh
source "$(dirname "$0")/../support/harness.sh"
export OMP_NUM_THREADS=2

task_site() {
    answer parallelism '.sites[] | select(.type == "task") | .line, .function'
}

for compiler in g++ clang++; do
    compile_virtual $compiler objects openmp/objects.cpp -fopenmp
    expect_equal "every copy is destroyed, $compiler" "0 alive" "$(record_virtual ./objects)"
    expect_equal "C++ tasks, $compiler" "104 108 2" "$(shape)"
    expect_equal "a C++ site, $compiler" \
        "$(line_of openmp/objects.cpp '/* copies */') shapes::maker::make" "$(task_site)"
done

compile_virtual gfortran solver openmp/solver.f90 -fopenmp
expect_equal "Fortran's output" 104 "$(record_virtual ./solver)"
expect_equal "Fortran" "4 100 15" "$(shape)"
expect_equal "a module procedure" "$(line_of openmp/solver.f90 '! spawns') solver::relax" "$(task_site)"

compile gcc tasks.o openmp/tasks.c -fopenmp -c
compile_virtual clang gcc_on_libomp "$SCRATCH/tasks.o" -fopenmp
for expected in "recursion 126 253 19" "diamond 4 161 151" "undeferred 3 26 17" "final 5 45 40"; do
    record_virtual ./gcc_on_libomp "${expected%% *}"
    expect_equal "gcc's code on libomp" "$expected" "${expected%% *} $(shape)"
done
expect_equal "only one front end speaks" "OpenMP (libomp)" "$(answer report .runtime)"

plugin() {
    compile_virtual "$1" "$2" openmp/plugin.c -shared -fPIC "${@:3}"
}

compile_virtual gcc host openmp/plugin_host.c
plugin gcc gcc.so -fopenmp
plugin clang clang.so -fopenmp
plugin gcc at_load.so -fopenmp -DRUN_AT_LOAD
plugin gcc other.so -fopenmp -DTASK_MAKER=make_other
for library in gcc clang; do
    expect_equal "a late runtime's result, $library" 3 "$(record_virtual ./host ./$library.so)"
    expect_equal "a late runtime, $library" "10 10 1" "$(shape)"
done
record_virtual ./host ./at_load.so >/dev/null
expect_equal "a region in a library's constructor" "20 20 2" "$(shape)"

# Python packages bundle libgomp under names of their own.
LC_ALL=C sed 's/libgomp\.so\.1/libgomq.so.1/g' "$(gcc -print-file-name=libgomp.so.1)" >libgomq.so.1
compile gcc plugin.o openmp/plugin.c -fopenmp -fPIC -c
compile_virtual gcc bundled.so "$SCRATCH/plugin.o" -shared ./libgomq.so.1 -Wl,-rpath,"$SCRATCH"
expect_equal "each copy of the runtime gets its own calls" "3 3 3 3" \
    "$(record_virtual ./host ./gcc.so ./bundled.so ./clang.so ./gcc.so | paste -sd ' ')"
expect_equal "three runtimes" "40 40 4" "$(shape)"

record_virtual ./host ./gcc.so close ./other.so close >/dev/null
expect_equal "code at a reused address keeps its own name" "gcc.so other.so" \
    "$(grep -aoE '(gcc|other)\.so' run.strand/symbols | sort -u | paste -sd ' ')"

echo 'int unused;' >empty.c
compile gcc libnvomp.so "$SCRATCH/empty.c" -shared -fPIC
compile gcc foreign openmp/plugin_host.c -Wl,--no-as-needed,-rpath,"$SCRATCH" -L. -lnvomp
record ./foreign
expect_match "another runtime is named" "NVIDIA's OpenMP runtime.*unsupported" "$(strandprof report)"
