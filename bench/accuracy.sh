#!/usr/bin/env bash
# Work and span from one run on the real clock, alone and beside four busy processes.
# shellcheck source=bench/support/harness.sh
source "$(dirname "$0")/support/harness.sh"
export OMP_NUM_THREADS=2

compile gcc gcc "$BENCH/programs/known_shapes.c" -fopenmp
compile clang clang "$BENCH/programs/known_shapes.c" -fopenmp

# The larger of the two errors, in percent.
error() {
    local work span
    read -r work span <<<"$(record "$@")"
    answer parallelism "[.work_ns / $work, .span_ns / $span] | map(. / 1e4 - 100 | fabs) | max"
}

measure() {
    for compiler in gcc clang; do
        for shape in tree wavefront loops; do
            figure "$shape, $compiler, $1: % error" 5 error "./$compiler" $shape
        done
    done
}

measure alone
busy=()
for _ in 1 2 3 4; do
    timeout 120 sh -c 'while :; do :; done' &
    busy+=($!)
done
measure "beside four"
kill "${busy[@]}"
