#!/usr/bin/env bash
# Calling contexts of native tasks, in each runtime.
# shellcheck source=tests/support/harness.sh
source "$(dirname "$0")/../support/harness.sh"
# shellcheck source=tests/support/stacks.sh
source "$TESTS/support/stacks.sh"

file=callers.c
for compiler in gcc clang; do
    compile_virtual "$compiler" callers stacks/callers.c -fopenmp -pthread
    OMP_NUM_THREADS=2 record_virtual ./callers
    plain=$(shape)
    OMP_NUM_THREADS=2 record_virtual --stacks ./callers
    expect_equal "$compiler: the graph is the same" "$plain" "$(shape)"
    own() { contexts "$@" | sed "s/^$(frame main 'the team'); //"; }
    expect_equal "$compiler: one caller" \
        "$(frame main first); $(frame parse 'in parse'); $(frame spawn 'the task')" "$(own created-in 2)"
    expect_equal "$compiler: another" \
        "$(frame main second); $(frame solve 'in solve'); $(frame spawn 'the task')" "$(own submitted-in 30)"
    expect_equal "$compiler: an inline task is created" \
        "$(frame main second); $(frame solve inline)" "$(own created-in 1)"
    expect_equal "$compiler: and not submitted" "" "$(own submitted-in 1)"
    expect_match "$compiler: and runs in its creator" "solve" "$(own executed-in 1)"
    expect_equal "$compiler: a thread" \
        "$(frame main third); $(frame start_thread 'the thread')" "$(own created-in 5)"
done
expect_equal "a thread runs under nothing" "(outside the application)" "$(contexts executed-in 5)"
expect_match "flame has a level for each frame" \
    "^main[^;]*;.*solve[^;]*;spawn[^;]* 30000000$" \
    "$(strandprof flame --by created-in --weight cpu --format folded run.strand)"
expect_equal "by groups them" 2 \
    "$(answer by '.rows | length' created-in --where "site~:$(line_of stacks/callers.c '/* the task */')")"
strandprof export --to tgp -o tgp run.strand
expect_match "tgp's other form" "^[0-9]+,solve:[0-9]+,1,[^,]*!solve [^,!]*!,null,[^,]*solve[^,]*!$" \
    "$(cat tgp/tasks-contexts.csv)"
expect_equal "has the same tasks" "$(cut -d, -f1,2 tgp/tasks.csv)" "$(cut -d, -f1,2 tgp/tasks-contexts.csv)"
expect_equal "aggregate folds the inline task alone" 1 \
    "$(strandprof granularity aggregate --format json run.strand | jq .aggregated)"
with_binary=$(strandprof by created-in run.strand)
rm callers
expect_equal "they outlive the binary" "$with_binary" "$(strandprof by created-in run.strand)"

file=system_library.c
compile gcc library stacks/system_library.c -pthread
record --stacks ./library
expect_equal "a library's site moves to the application" "$(line_of stacks/$file '/* the call */')" \
    "$(answer granularity '.classes[].line')"
record ./library
expect_one_line "without the option" 1 "run --stacks" strandprof by created-in run.strand

file=templates.cpp
compile_virtual g++ tbb stacks/templates.cpp -O0 -ltbb
record_virtual --stacks ./tbb
check_templates oneTBB
expect_equal "a loop's splits are the loop's" "$(frame main 'the loop')" "$(contexts created-in 1)"
