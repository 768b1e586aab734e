#!/usr/bin/env bash
# oneTBB, OpenMP and a plain thread in one process give one exact graph.
# shellcheck source=tests/support/harness.sh
source "$(dirname "$0")/../support/harness.sh"

pkg-config --exists tbb || skip "oneTBB is not installed"

for compiler in g++ clang++; do
    compile_virtual $compiler program threads/three_runtimes.cpp -fopenmp -ltbb
    record_virtual ./program || fail "the program of $compiler crashed"
    expect_equal "$compiler" "14 111 23" "$(shape)"
    expect_equal "no runtime's own waits cast doubt, $compiler" exact "$(answer report .parallelism_is)"
    expect_match "all three are named, $compiler" "TBB.*OpenMP.*threads|TBB.*threads.*OpenMP" \
        "$(answer report .runtime)"
done
