#!/usr/bin/env bash
# Counters, from the name on the command line to the figures of an analysis.
# shellcheck source=tests/support/harness.sh
source "$(dirname "$0")/../support/harness.sh"

expect_one_line "unknown name" 1 "cannot count 'CYCELS': libpfm4 knows no such event" \
    strandprof run --counter CYCELS touch started
expect_equal "a refusal starts nothing, and leaves nothing" "" "$(compgen -G started; compgen -G '*.strand')"

if ! strandprof run -q -o probe.strand --counter PAGE_FAULTS true 2>refusal.txt; then
    expect_match "refusal" "may not open it" "$(cat refusal.txt)"
    [ "$failures" -eq 0 ] || exit 1
    skip "this user may not open perf events"
fi

# Each of TaskProf's counters is either measured, or refused for a reason that the machine gives.
for name in 0 1 2 3 4 5 7 8 9 10 11 r00c0; do
    strandprof run -q --force -o probe.strand --counter "$name" true 2>refusal.txt ||
        expect_match "counter $name" "'$name': this (CPU|machine) (has no|cannot)" "$(cat refusal.txt)"
done

compile gcc faults runs/faults.c -fopenmp
export OMP_NUM_THREADS=2

# faults_at MARK [COUNTER]: rounded down to tens, since the first use of a function or a stack may add a few.
faults_at() {
    answer parallelism ".sites[] | select(.line == $(line_of runs/faults.c "/* $1 */")) |
        (.work_ns / 10 | floor) * 10" --metric "${2:-PAGE_FAULTS}"
}

record --counter 6 ./faults tasks
expect_equal "faults are charged to their tasks" 8000 "$(faults_at touching)"
expect_equal "the recorder's own faults are not" 0 "$(answer parallelism '.sites[] | select(.tasks == 30000) | .work_ns' --metric 6)"
expect_equal "any spelling" "8000 8000" "$(faults_at touching page-faults) $(faults_at touching 6)"
expect_match "counts are not shown as times" "work 8,[0-9]{3} +span 1,[0-9]{3} " \
    "$(strandprof parallelism --metric 6 run.strand)"
expect_one_line "a counter that was not measured" 1 "has no counter named CYCLES" \
    strandprof parallelism --metric CYCLES run.strand

mv run.strand small.strand
PAGES=3000 record --counter minor-faults --counter PAGE_FAULTS ./faults tasks
expect_equal "two counters" "24000 24000" "$(faults_at touching) $(faults_at touching minor-faults)"
expect_equal "diff shows the counters that both have" "8 24" "$(answer diff \
    '.sites | max_by(.PAGE_FAULTS_after) | .PAGE_FAULTS_before, .PAGE_FAULTS_after | . / 1000 | floor' \
    small.strand)"

record --counter PAGE_FAULTS ./faults in_child
expect_equal "a forked child counts" 8000 "$(faults_at touching)"

expect_equal "online" 8 "$(strandprof run --online --metric PAGE_FAULTS --format json ./faults tasks 2>&1 |
    jq '.work_ns / 1000 | floor')"

# The kernel's clocks are read through a descriptor, as hardware counters are without rdpmc.
record --counter task-clock ./faults tasks
expect_equal "read through a descriptor" true "$(answer parallelism '.work_ns > 100000' --metric task-clock)"

echo "the program's own data" >own.txt
(ulimit -n 256 && record --counter PAGE_FAULTS,task-clock ./faults reuses_descriptors)
expect_equal "a program that reuses descriptors is unharmed" 0 $?
expect_equal "a mapped counter outlives that" 8000 "$(faults_at touching)"
expect_match "the loss of the other is told" "closed by the program" "$(answer report '.notes[]')"
