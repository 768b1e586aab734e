# shellcheck shell=bash
# Finds Taskflow, or skips. To try another release, name the directory that holds its taskflow/ in
# TASKFLOW_INCLUDE.

taskflow_include=${TASKFLOW_INCLUDE:-$(conda_prefix taskflow)/include}
[ -f "$taskflow_include/taskflow/taskflow.hpp" ] || skip "Taskflow is not installed"
version=$(sed -n 's/^#define TF_VERSION //p' "$taskflow_include/taskflow/taskflow.hpp")

without_header=(-std=c++$((version >= 400000 ? 20 : 17)) -I"$taskflow_include")
# shellcheck disable=SC2034
with_header=("${without_header[@]}" -include strandprof/taskflow.hpp)
