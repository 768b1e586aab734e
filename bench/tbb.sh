#!/usr/bin/env bash
# What recording a oneTBB task costs, and how near the truth one run on the real clock comes.
# shellcheck source=bench/support/harness.sh
source "$(dirname "$0")/support/harness.sh"

# ns_per_task COMMAND...
ns_per_task() {
    "$@" | awk '{ print $2 / $1 }'
}

added_units() {
    calc "($(ns_per_task record "$@") - $(ns_per_task "$@")) / $(unit_ns)"
}

# cost RELEASE FLAG...
cost() {
    local release=$1
    shift
    compile g++ tasks "$BENCH/programs/tbb_tasks.cpp" "$@" -ltbb
    for shape in flat loop tree; do
        figure "empty task, $shape, $release: units added" 4.5 added_units ./tasks $shape
    done
}

# error PROGRAM SCENARIO WORK SPAN: the larger of the two, in percent. The process's own start and
# end are serial work too, so the truth includes what an empty run takes.
error() {
    local start_ms
    record "./$1" nothing 2
    start_ms=$(answer parallelism '.span_ns / 1e6')
    record "./$1" "$2" 2
    answer parallelism "[.work_ns / ($3 + $start_ms), .span_ns / ($4 + $start_ms)]
                        | map(. / 1e4 - 100 | fabs) | max"
}

# accuracy PROGRAM SCENARIO WORK SPAN
accuracy() {
    ROUNDS=3 figure "$2, 2 threads: % error" 5 error "$@"
}

echo "Two clock reads, the unit: $(unit_ns) ns"
cost system
if prefix=$(conda_prefix tbb); then
    cost conda-forge -I"$prefix/include" -L"$prefix/lib" "-Wl,-rpath,$prefix/lib"
fi

compile gcc real_clock.o "$BENCH/programs/real_clock.c" -c -I"$ROOT/src"
for program in tasks algorithms; do
    compile g++ $program tbb/$program.cpp -DREAL_CLOCK real_clock.o -fopenmp -ltbb
done
accuracy tasks recursion 253 19
accuracy tasks invoke 211 88
accuracy tasks enqueued 53 33
accuracy tasks throwing 16 16
accuracy tasks resumable 340 17
accuracy algorithms simple_loop 641 11
accuracy algorithms reduce_with_joins 919 118
accuracy algorithms for_each_in_list 161 11
accuracy algorithms pipeline 416 122
accuracy algorithms graph_fan_out 47 12
accuracy algorithms beside_openmp 45 18
