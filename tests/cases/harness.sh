#!/usr/bin/env bash
# The harness itself: a failed check, or none at all, must fail its script.
harness=$(cd "$(dirname "$0")/../support" && pwd)/harness.sh

status_of() {
    bash -c "source '$harness'; $1" >/dev/null
    echo $?
}

statuses="$(status_of 'expect_equal same 1 1') $(status_of 'expect_equal differ 1 2; true')"
statuses+=" $(status_of true) $(status_of 'skip reason')"
echo "passed, failed, empty and skipped scripts exit with $statuses"
[ "$statuses" = "0 1 1 77" ]
