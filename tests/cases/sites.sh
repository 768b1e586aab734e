#!/usr/bin/env bash
# The parallelism profile and the summary, and the names and lines in them.
# shellcheck source=tests/support/harness.sh
source "$(dirname "$0")/../support/harness.sh"
export OMP_NUM_THREADS=2

left=$(line_of openmp/tasks.c '/* left */')
right=$(line_of openmp/tasks.c '/* right */')

task_rows() {
    answer parallelism ".sites | map(select(.type == \"task\")) | sort_by(.line)[] | $1"
}

for compiler in gcc clang; do
    for level in -O0 -O2; do
        compile_virtual $compiler tasks openmp/tasks.c -fopenmp $level
        record_virtual ./tasks recursion
        # Outermost instances of each site root subtrees of depth 5 to 0: 4 * 2^d - 3 and 3d + 1.
        expect_equal "sites under recursion, $compiler $level" \
            "$left tree 63 234 51 $right tree 63 234 51" \
            "$(task_rows '.line, .function, .tasks, .work_ns / 1e6, .span_ns / 1e6')"
    done
    expect_equal "the file, $compiler" "$TESTS/programs/openmp/tasks.c" "$(task_rows .file | cut -d' ' -f1)"

    compile_virtual $compiler bare openmp/tasks.c -fopenmp -O0 -g0
    record_virtual ./bare recursion
    expect_equal "without -g, $compiler" "0 tree 0 tree" "$(task_rows '.line, .function')"
    expect_match "a hint, $compiler" "build bare with -g" "$(strandprof parallelism)"
done

record_virtual ./tasks recursion
expect_equal "the first row is the whole program" "main 0 253 19" \
    "$(answer parallelism '.sites[0] | .file, .line, .work_ns / 1e6, .span_ns / 1e6')"
expect_match "CSV" "^label,file,line,function,name,type,tasks,work_ns,span_ns,parallelism,critical_percent" \
    "$(strandprof parallelism --format csv)"
expect_match "text" "tasks.c:$left \(tree\) +task +63 +234 ms +51.0 ms +4.6" "$(strandprof parallelism)"
rm tasks
expect_equal "names outlive the binary" "$left $right" "$(task_rows .line)"
rm run.strand/symbols
expect_match "unless they were lost too" "tasks is gone or was rebuilt" "$(strandprof parallelism)"

compile_virtual gcc tasks openmp/tasks.c -fopenmp
OMP_NUM_THREADS=1 record_virtual ./tasks diamond
expect_equal "summary's totals" "5 1 100" "$(answer summary '.slices, .threads, .utilisation_percent')"
expect_equal "summary by type" "4 161 40.25 1 100" "$(answer summary '.types[] | select(.name == "task")
    | .count, .total_ns / 1e6, .mean_ns / 1e6, .min_ns / 1e6, .max_ns / 1e6')"
expect_equal "summary by name" 5 "$(answer summary '.names | length')"
expect_equal "summary by worker" "5 161" "$(answer summary '.workers[] | .count, .work_ns / 1e6')"
expect_equal "the critical path" "0 1 50 100" "$(answer parallelism '[.sites[] | select(.type == "task")
    | .critical_percent * 1.51 | round] | sort[]')"

odd=$'=a,"b"\t\e[31m<i>\xff.c'
cp "$TESTS/programs/openmp/tasks.c" "$odd"
compile_virtual gcc "=odd" "$SCRATCH/$odd" -fopenmp
record_virtual ./=odd diamond
expect_match "names in JSON" '=a,"b".*<i>�\.c' "$(task_rows .file)"
expect_no_match "names in a terminal" $'\e' "$(strandprof parallelism)"
expect_match "names in CSV" "^'=odd," "$(strandprof report --format csv)"

compile_virtual gcc tail_call openmp/tail_call.c -fopenmp
record_virtual ./tail_call
expect_match "a tail call names no line of the recorder's" "up to a closing taskwait" "$(strandprof path run.strand)"
