#!/usr/bin/env bash
# Calling contexts of Taskflow's nodes.
# shellcheck source=tests/support/harness.sh
source "$(dirname "$0")/../support/harness.sh"
# shellcheck source=tests/support/stacks.sh
source "$TESTS/support/stacks.sh"
# shellcheck source=tests/support/taskflow.sh
source "$TESTS/support/taskflow.sh"

compile_virtual g++ taskflow stacks/templates.cpp -O0 -DWITH_TASKFLOW "${with_header[@]}"
record_virtual --stacks ./taskflow
check_templates Taskflow
expect_equal "a node is submitted with its graph" "$(frame main 'the run')" "$(contexts submitted-in 2)"
