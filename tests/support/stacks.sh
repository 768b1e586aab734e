# shellcheck shell=bash
# Reading calling contexts.

file=templates.cpp

# frame FUNCTION MARK: as a context spells it, in $file.
frame() { echo "$1 ($file:$(line_of "stacks/$file" "/* $2 */"))"; }

# contexts DIMENSION MS: its values on the tasks with that much work.
contexts() {
    strandprof export --to csv run.strand | python3 -c 'import csv, sys
for row in csv.DictReader(sys.stdin):
    if int(row["work_ns"]) == int(sys.argv[2]) * 10**6: print(row["args." + sys.argv[1]])' "$@" | sort -u
}

check_templates() {
    expect_equal "$1: one caller" "$(frame main first); $(frame add 'the task')" "$(contexts created-in 2)"
    expect_equal "$1: another" "$(frame main second); $(frame add 'the task')" "$(contexts created-in 30)"
}
