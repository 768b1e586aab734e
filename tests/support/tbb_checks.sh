# shellcheck shell=bash
# The checks that every release of oneTBB has to pass. Sourced after harness.sh.

# build_tbb NAME COMPILER FLAG...: makes tasks-NAME and algorithms-NAME.
build_tbb() {
    local name=$1 compiler=$2
    shift 2
    compile_virtual "$compiler" "tasks-$name" tbb/tasks.cpp -std=c++17 "$@" -ltbb &
    compile_virtual "$compiler" "algorithms-$name" tbb/algorithms.cpp -std=c++17 -fopenmp "$@" -ltbb
    wait $! || exit 1
}

# play SCENARIO THREADS: of $source, as built under the name $build.
play() {
    record_virtual "./$source-$build" "$1" "$2" >output.txt || fail "$1 failed, $build"
}

# check SCENARIO "TASKS WORK SPAN" [THREAD_COUNTS]: TASKS is * if the stealing decides it.
check() {
    local threads found
    for threads in ${3:-1 4}; do
        play "$1" "$threads"
        found=$(shape)
        [[ $2 = \** ]] && found="* ${found#* }"
        expect_equal "$1, $build, $threads threads" "$2" "$found"
    done
}

# check_site MARK "TYPE FUNCTION WORK": of the last recording, on the line with that mark.
check_site() {
    expect_equal "site of '$1', $build" "$2" "$(answer parallelism "
        .sites[] | select(.line == $(line_of "tbb/$source.cpp" "// $1") and .name == \"\" and
                          (.file | endswith(\"/$source.cpp\")))
                 | .type, .function, .work_ns / 1e6")"
}

# check_bound WHAT BOUND: of the last recording.
check_bound() {
    expect_equal "bound of $1, $build" "$2" "$(answer report .parallelism_is)"
}

check_tasks() {
    local source=tasks build=$1
    check flat "1000 1000 1"
    # 127 nodes of 1, and 63 of them 2 more; 7 levels down and 6 up.
    check recursion "126 253 19"
    check_site "left branch" "task_group descend 234"
    check_site "right branch" "task_group descend 234"
    check_bound "task groups" exact
    check two_groups "2 160 100"
    check shared_context "2 160 100"
    check grandchildren "2 116 106"
    check deferred "2 43 31"
    check invoke "7 211 88"
    check nested_invoke "4 31 24"
    check enqueued "1 53 33"
    check full_arena "* 15 15" "2 4"
    check isolated "2 15 10"
    check throwing "2 16 16"
    check cancelled "6 5 5"
    check resumable "60 340 17"
    check recalled_worker "3 105 105" 2
    check one_class "36 24 4" 2
    for line in first second third; do
        check_site "one class, $line line" "task_group run_either 8"
    done
    check_site "inside a lambda" "parallel_invoke one_class 24"
    check stressed_joins "30000 20000 20000" 2
    check exit_before_end "1 0 0" 2
}

check_loops() {
    local source=algorithms build=$1
    check simple_loop "64 641 11"
    check_site "simple loop" "parallel_for simple_loop 640"
    check_bound "the simple partitioner" exact
    check static_loop "4 1025 257" 4
    check_bound "the static partitioner" at_least
    check default_loop "12 1025 257" 1
    check_site "default loop" "parallel_for default_loop 1024"
    check_bound "the default partitioner" at_least
    expect_no_match "the default partitioner, $build" "will not help" "$(answer report .verdict)"
    check nested_loops "20 88 7"
    check_site "outer loop" "parallel_for nested_loops 88"
    check_site "inner loop" "parallel_for nested_loops 80"
    check reduce "64 641 11"
    # The heavy leaf, and six joins above it.
    check reduce_with_joins "64 919 118"
    check scan "13 17 9" 1
    play scan 4
    check_site scan "parallel_scan scan 16"
    check_bound "a scan" as_scheduled
    check for_each_in_list "25 161 11"
    check_site list "parallel_for_each for_each_in_list 160"
    check for_each_with_feeder "16 31 9"
    check_site feeder "parallel_for_each for_each_with_feeder 30"
    play sort 2
    # The caller makes the first two comparisons itself, which show that there is sorting to do.
    check_site sort "parallel_for sort $(($(cat output.txt) - 2))"
    check from_two_threads "8 46 11"
    check_site "in a thread" "parallel_for from_two_threads 20"
    check beside_openmp "5 45 18"
    expect_match "both runtimes, $build" "oneTBB.*OpenMP" "$(answer report .runtime)"
}

check_flows() {
    local source=algorithms build=$1
    # Twice: the first item's 1 and 20, then eight writes of 5.
    check pipeline "50 416 122"
    check_site pipeline "pipeline run_pipeline 416"
    check_bound "a pipeline" exact
    expect_equal "stages, $build" "serial stage 3 80 parallel stage 2 320 serial stage 1 16" \
        "$(answer parallelism '.sites[] | select(.type == "stage") | .name, .work_ns / 1e6')"
    # Four items of 26 one after another, and the write of the last one's neighbour.
    check pipeline_of_two_tokens "25 208 109"
    check_bound "a pipeline that is short of tokens" at_least
    # The second item is ready long before its turn: its 1, 1 and 90, and a write of 5.
    check pipeline_out_of_turn "7 104 97"
    check pipeline_that_throws "5 50 50"
    check graph_fan_out "12 47 12"
    check_site "first node" "flow_graph first_step 46"
    check_site "second node" "flow_graph graph_fan_out 28"
    check graph_diamond "4 111 61"
    check_bound "a flow graph" at_most
    expect_match "gets only a bound" "^Some edges were not seen" "$(answer report .verdict)"
}

# check_tbb NAME...
check_tbb() {
    for name; do
        check_tasks "$name"
        check_loops "$name"
        check_flows "$name"
    done
}
