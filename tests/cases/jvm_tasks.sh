#!/usr/bin/env bash
# The JVM agent on each JDK: which tasks it sees, and the edges between them.
# shellcheck source=tests/support/harness.sh
source "$(dirname "$0")/../support/harness.sh"
# shellcheck source=tests/support/jvm.sh
source "$TESTS/support/jvm.sh"

compile_java jvm/Situations.java jvm/Shapes.java
situations="\$Lambda\$$(line_of jvm/Situations.java "// a thread's lambda") 1"
situations+=" \$Lambda\$$(line_of jvm/Situations.java "// a pool's lambda") 4"
situations+=" AllThree 3 Bare 1 Called 64 Caller 8 DeepBoth 8 Defaulted 1 Delegated 4 Distinct 66 Endless 1"
situations+=" Inheriting 1 Leaf 2 Overriding 1 Pooled 8 Repeated 100 Resubmitted 132 Shared 8"
situations+=" Spawned 2 Split 15 Staged 1 Stepper 50 Trader 10 Trunk 1 java.lang.Thread 6"
shapes=(forkJoin threads futures latch stages helpedStages stream barrier queue termination)

# Work and span, to the million bytecodes.
millions() { answer report '.work_ns, .span_ns | . / 1e6 | floor' --metric bytecodes; }

for java in $(each_java); do
    # With fewer processors, CompletableFuture would start threads on some JDKs.
    options=(-Xverify:all -XX:TieredStopAtLevel=1 -XX:ActiveProcessorCount=4)
    expect_equal "$java: the output is the program's alone" "128 0 fields" \
        "$(record "$java" "${options[@]}" Situations 2>&1 | xargs)"
    expect_equal "$java: twelve situations" "$situations" "$(class_counts)"
    # Threads, and the four tasks that were given to one, are not counted. One was cancelled.
    expect_equal "$java: tasks, with daemons alive at exit" "417 true" "$(answer report '.tasks, .complete')"
    expect_no_match "$java: nothing is amiss" "rewritten|Repaired|not in the recording" "$(answer report '.notes[]')"
    expect_equal "$java: a task's site is the line that submits it" \
        "Situations.java $(line_of jvm/Situations.java '// submits Distinct')" \
        "$(answer granularity '.classes[] | select(.name | endswith("Distinct")) | .file, .line' --by site)"

    expected="82 47" virtual=()
    if [[ $("$java" -version 2>&1) != *'"17.'* ]]; then
        expected="123 50" virtual=(virtualThreads)
    fi
    record --counter bytecodes "$java" "${options[@]}" Shapes "${shapes[@]}" "${virtual[@]}"
    expect_equal "$java: work and span" "$expected" "$(millions)"
    expect_match "$java: labels leave packages out" "ReduceOps.ReduceTask at Shapes.java" \
        "$(answer parallelism '.sites[].label | select(startswith("ReduceOps"))')"
    expect_equal "$java: a thread that is given its task is not too fine for it" "" \
        "$(answer granularity '.classes[] | select((.name | startswith("java.lang")) and .verdict == "too fine") | .name')"
done
