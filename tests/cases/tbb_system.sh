#!/usr/bin/env bash
# The system's oneTBB: exact figures and sites for each construct, and programs that say less.
# shellcheck source=tests/support/harness.sh
source "$(dirname "$0")/../support/harness.sh"
# shellcheck source=tests/support/tbb_checks.sh
source "$TESTS/support/tbb_checks.sh"

build_tbb optimised g++
build_tbb plain clang++ -O0 -fno-rtti
check_tbb optimised plain

strip algorithms-optimised algorithms-plain
source=algorithms build=optimised
check nested_loops "20 88 7"
expect_equal "a stripped program's names come from RTTI" "nested_loops nested_loops" \
    "$(answer parallelism '.sites[1:][].function')"

build=plain
check simple_loop "64 641 11"
expect_match "neither RTTI nor symbols" "neither RTTI nor symbols" "$(answer report '.notes[]')"

compile_virtual g++ held_token tbb/held_token.cpp -std=c++17 -ltbb
record_virtual ./held_token
expect_equal "a thread that is held up with a pipeline's token" "25 208 109" "$(shape)"

compile g++ module.so tbb/module.cpp -shared -fPIC -ltbb
expect_equal "loaded late: output" "caught 1" \
    "$(record python3 -c 'import ctypes; print("caught", ctypes.CDLL("./module.so").run())')"
expect_equal "loaded late: tasks" 100 "$(answer report .tasks)"

echo 'int old_tbb;' >old.c
compile gcc libtbb.so.2 "$SCRATCH/old.c" -shared -fPIC
echo 'int main(void) { return 0; }' >main.c
compile gcc old "$SCRATCH/main.c" -Wl,--no-as-needed "$SCRATCH/libtbb.so.2"
record ./old
expect_match "the old library" "libtbb.so.2.*unsupported" "$(answer report '.notes[]')"
