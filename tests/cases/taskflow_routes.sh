#!/usr/bin/env bash
# Taskflow programs that were built without the header, wholly or in part.
# shellcheck source=tests/support/harness.sh
source "$(dirname "$0")/../support/harness.sh"
# shellcheck source=tests/support/taskflow.sh
source "$TESTS/support/taskflow.sh"
unset TF_ENABLE_PROFILER

compile g++ maker.o taskflow/mixed.cpp -O0 -g0 -c -DMAKER "${without_header[@]}"
compile g++ plain.o taskflow/mixed.cpp -O0 -g0 -c "${without_header[@]}"
compile g++ hooked.o taskflow/mixed.cpp -O0 -g0 -c "${with_header[@]}"
g++ -o plain maker.o plain.o && g++ -o mixed maker.o hooked.o || exit 1

expect_equal "the output is unchanged" 3 "$(record ./plain 2>&1)"
expect_equal "its tasks come from Taskflow's profile" 2 "$(answer summary .slices)"
expect_match "with their names" '\bfirst\b' "$(strandprof summary run.strand)"
expect_match "and the report says so" "^plain.*Taskflow's own profile.*-include" \
    "$(strandprof report run.strand | paste -sd ' ')"
expect_equal "the recording can be replaced" 3 "$(record ./plain 2>&1)"

record sh -c './plain; ./plain; ./plain' >/dev/null
expect_match "one profile does not stand for many processes" \
    'built without strandprof/taskflow.hpp.*run.strand/taskflow.tfp' "$(answer report '.notes[]')"

TF_ENABLE_PROFILER=own.json record ./plain >/dev/null
expect_equal "the user's own profile is left alone" 2 \
    "$(strandprof summary --format json own.json | jq .slices)"

expect_equal "a mixed build runs" "3 3" "$(./mixed) $(record ./mixed 2>&1)"
expect_match "a header that failed to attach is reported" 'taskflow.hpp failed to attach' \
    "$(answer report '.notes[]')"
expect_equal "and the recording is whole" true "$(answer report .complete)"

echo 'int main(void) { return 0; }' >other.c
gcc -I"$ROOT/include" -include strandprof/taskflow.hpp -Werror other.c &&
    g++ -I"$ROOT/include" -include strandprof/taskflow.hpp -Werror -x c++ other.c
expect_equal "files that have no Taskflow take the flag too" 0 $?
