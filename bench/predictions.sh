#!/usr/bin/env bash
# predictions.sh [REGEX]: predicted over measured, for the rows whose names match.
# shellcheck source=bench/support/harness.sh
source "$(dirname "$0")/support/harness.sh"

wanted=${1:-}
ROUNDS=${PREDICTION_ROUNDS:-3}
[ "$(nproc)" -ge 2 ] || skip "it takes two cores"
read -r first second < <(taskset -cp $$ | sed 's/.*: //' |
    awk -F '[,-]' '{ print $1, /^[0-9]+-/ ? $1 + 1 : $2 }')

# example NAME [FLAG...]
example() {
    compile gcc "$1${2:-}" "$ROOT/examples/$1.c" -fopenmp -lm "${@:2}"
}

# time_ratio THREADS COMMAND...: recorded with that many threads on one core, and run on two.
time_ratio() {
    local predicted
    OMP_NUM_THREADS=$1 taskset -c "$first" strandprof run -q --force -o run.strand "${@:2}" >/dev/null
    predicted=$(answer scale '.predictions[0].elapsed_ns' --cores 2)
    calc "$predicted / $(OMP_NUM_THREADS=2 elapsed_ns taskset -c "$first,$second" "${@:2}")"
}

# predict NAME THREADS COMMAND...
predict() {
    [[ $1 =~ $wanted ]] || return 0
    [[ $3 != ./* || -e $3 ]] || example "${3#./}"
    figure "$1: time on two cores" "0.9 to 1.1" time_ratio "${@:2}"
}

# cure_ratio EXAMPLE FACTOR
cure_ratio() {
    local predicted
    OMP_NUM_THREADS=1 record "./$1" >/dev/null
    predicted=$(answer whatif '.regions[0].parallelism_after' --factor "$2")
    OMP_NUM_THREADS=1 record "./$1-DFIXED" >/dev/null
    calc "$predicted / $(answer report .parallelism)"
}

cure() {
    [[ "cure of $1" =~ $wanted ]] || return 0
    example "$1"
    example "$1" -DFIXED
    figure "cure of $1: parallelism" "0.9 to 1.1" cure_ratio "$@"
}

compile gcc shapes "$BENCH/programs/predicted_shapes.c" -fopenmp
for shape in wavefront pipeline uneven_tree three_tasks small_tasks; do
    predict "shape $shape" 1 ./shapes "$shape"
done
predict "example sort" 1 ./sort 3000000
for name in serial_stretch short_steps fine_tasks; do
    predict "example $name" 1 "./$name"
done
for name in imbalance hot_lock; do
    predict "example $name" 2 "./$name"
done

# Left alone, the kernel may keep a short program's two threads on one core.
export OMP_PROC_BIND=true
awk 'BEGIN { for (i = 0; i < 800000; i++) print int(rand() * 1e9) }' >numbers.txt
predict "other GNU sort" 2 sort --parallel=2 -S 200M -n numbers.txt
predict "other pigz" 2 pigz -p 2 -c numbers.txt
predict "other xz" 2 xz -T 2 -1 --block-size=1MiB -c numbers.txt
predict "other zstd" 2 zstd -T2 -12 -B1MiB -c numbers.txt
predict "other GraphicsMagick" 2 gm convert -size 1200x900 gradient:red-blue -swirl 90 -blur 0x8 null:

cure serial_stretch 128
cure short_steps 16
