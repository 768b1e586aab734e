#!/usr/bin/env bash
# conda-forge's oneTBB, whose task groups and graphs count their tasks in another way.
# shellcheck source=tests/support/harness.sh
source "$(dirname "$0")/../support/harness.sh"
# shellcheck source=tests/support/tbb_checks.sh
source "$TESTS/support/tbb_checks.sh"

prefix=$(conda_prefix tbb) || skip "conda-forge's tbb-devel is not installed"
flags=(-I"$prefix/include" -L"$prefix/lib" "-Wl,-rpath,$prefix/lib")

build_tbb optimised g++ -fno-rtti "${flags[@]}"
check_tbb optimised

compile_virtual g++ tasks-preview tbb/tasks.cpp -O0 -DTBB_PREVIEW_TASK_GROUP_EXTENSIONS \
    "${flags[@]}" -ltbb
check_tasks preview
source=tasks build=preview
check ordered_tasks "3 13 13"
check_bound "tasks that were put in order" at_most
