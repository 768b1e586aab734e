#!/usr/bin/env bash
# Seeded random task programs agree with a slow reference.
# shellcheck source=tests/support/harness.sh
source "$(dirname "$0")/../support/harness.sh"

compile_virtual gcc gcc openmp/random_tasks.c -fopenmp
compile_virtual clang clang openmp/random_tasks.c -fopenmp

for seed in $(seq "${SEEDS:-24}"); do
    expected=$(./gcc "$seed" reference)
    for program in gcc clang; do
        OMP_NUM_THREADS=$((1 << seed % 3)) record_virtual "./$program" "$seed"
        expect_equal "seed $seed, $program" "$expected 100 true 0" "$(answer parallelism '
            .tasks, .work_ns / 1e6, .span_ns / 1e6,
            (.sites | map(select(.type == "task")) | (map(.work_ns), map(.span_ns)) | (add // 0) / 1e6),
            (.sites | map(.critical_percent) | add * 1000 | round / 1000),
            .complete, (.notes | length)')"
    done
done
