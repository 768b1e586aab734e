#!/usr/bin/env bash
# Counters, from the name on the command line to the figures of an analysis.
# shellcheck source=tests/support/harness.sh
source "$(dirname "$0")/../support/harness.sh"

expect_one_line "unknown name" 1 "cannot count 'CYCELS': libpfm4 knows no such event" \
    strandprof run --counter CYCELS touch started
expect_equal "a refusal starts nothing, and leaves nothing" "" "$(compgen -G started; compgen -G '*.strand')"
record true
record --counter CYCELS true 2>refusal.txt
expect_equal "nor does it replace a recording" true "$(answer report .complete)"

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

touching="site~:$(line_of runs/faults.c '/* touching */')"
expect_equal "by" "8 8 8 1" "$(answer by '.rows[0] | .count, (.total_ns, .self_ns, .max_ns | . / 1000 | floor)' \
    site --where "$touching" --metric 6)"
expect_match "and as counts" "^ +8,0[0-9]{2} .* task$" "$(strandprof by type --metric 6 run.strand)"
expect_equal "summary" "8 1" \
    "$(answer summary '.types[] | select(.name == "task") | .total_ns, .max_ns | . / 1000 | floor' --metric 6)"
expect_equal "flame" "$(strandprof flame --weight 6 run.strand)" "$(strandprof flame --metric 6 run.strand)"
expect_equal "flame along the critical path" "$(answer parallelism .span_ns --metric 6)" \
    "$(answer flame '.calls[0].total' --metric 6 --weight critical)"
expect_match "export" "task faults.c:[0-9]+ 80[0-9]{2}$" "$(strandprof export --to folded --metric 6 run.strand)"
strandprof export --to tgp -o tgp --metric 6 run.strand
expect_equal "tgp's granularity" 8 "$(cut -d, -f15 tgp/tasks.csv | grep -c '^10[0-9][0-9]$')"
expect_one_line "a timeline" 2 "chrome is a timeline" strandprof export --to chrome --metric 6 run.strand
expect_one_line "a verb about time" 2 "locks takes no --metric" strandprof locks --metric=6 run.strand
expect_one_line "two weights" 2 "weight itself" strandprof flame --metric 6 --weight cpu run.strand

# On one thread every task runs inside the team's member, whose total then holds theirs.
OMP_NUM_THREADS=1 strandprof run -q -o alone.strand --counter 6 ./faults tasks
expect_equal "nested counts" "8 0" "$(strandprof by type --metric 6 --format json alone.strand |
    jq '.rows[] | select(.value == "parallel") | .total_ns, .self_ns | . / 1000 | floor' | paste -sd ' ')"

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
