# shellcheck shell=bash
# Sourced by every script in tests/cases. A script runs in a directory of its own, makes its checks,
# and fails if any did or if it made none. Run one with: BUILD=build bash tests/cases/NAME.sh

set -uo pipefail

TESTS=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
ROOT=$(dirname "$TESTS")
BUILD=$(cd "${BUILD:-$ROOT/build}" && pwd)
PATH=$BUILD/bin:$PATH
LIBRARY_DIR=$(dirname "$(find "$BUILD"/lib* -name libstrandprof.so -print -quit)")
# shellcheck disable=SC2034 # The flags for a program that uses the library.
LINK=(-L"$LIBRARY_DIR" "-Wl,-rpath,$LIBRARY_DIR" -lstrandprof)
SCRATCH=$(mktemp -d)
cd "$SCRATCH" || exit 1
# Spinning workers would starve the others on a small machine.
export OMP_WAIT_POLICY=passive
export STRANDPROF_CACHE_GB=0
unset STRANDPROF NO_COLOR OMP_NUM_THREADS

checks=0
failures=0

finish() {
    local status=$?
    rm -rf "$SCRATCH"
    [ "$status" -eq 77 ] && exit 77
    echo "$checks checks, $failures failed"
    [ "$status" -eq 0 ] && [ "$failures" -eq 0 ] && [ "$checks" -gt 0 ]
    exit $?
}
trap finish EXIT

# skip REASON: ends the script as skipped.
skip() {
    echo "SKIPPED: $1"
    exit 77
}

fail() {
    failures=$((failures + 1))
    echo "FAILED: $1"
}

# expect_equal WHAT EXPECTED ACTUAL
expect_equal() {
    checks=$((checks + 1))
    [ "$2" = "$3" ] || fail "$1: expected '$2', got '$3'"
}

# expect_match WHAT EXTENDED_REGEX TEXT
expect_match() {
    checks=$((checks + 1))
    grep -qE -- "$2" <<<"$3" || fail "$1: nothing matches /$2/ in: $3"
}

# expect_no_match WHAT EXTENDED_REGEX TEXT
expect_no_match() {
    checks=$((checks + 1))
    ! grep -qE -- "$2" <<<"$3" || fail "$1: /$2/ matches in: $3"
}

# expect_one_line WHAT STATUS EXTENDED_REGEX COMMAND...: that status, and one line on stderr.
expect_one_line() {
    local what=$1 status=$2 pattern=$3
    shift 3
    "$@" >stdout.txt 2>stderr.txt
    expect_equal "$what: status" "$status" "$?"
    expect_equal "$what: lines" 1 "$(wc -l <stderr.txt)"
    expect_match "$what" "$pattern" "$(cat stderr.txt)"
}

# compile COMPILER OUTPUT SOURCE [FLAG...]: SOURCE is under tests/programs, unless it is absolute.
compile() {
    local compiler=$1 output=$2 source=$3
    shift 3
    [[ $source = /* ]] || source=$TESTS/programs/$source
    "$compiler" -O2 -g -D_GNU_SOURCE -I"$TESTS/support" -I"$ROOT/include" -o "$output" "$source" \
        "$@" || exit 1
}

# The same, for a program that calls spend().
compile_virtual() {
    compile "$@" -L"$BUILD/tests" -Wl,-rpath,"$BUILD/tests",--no-as-needed -lvirtual_clock
}

# record [RUN_OPTION...] PROGRAM [ARG...]: into run.strand.
record() {
    strandprof run -q --force -o run.strand "$@"
}

# The same, under the virtual clock.
record_virtual() {
    head -c 8 /dev/zero >clock
    VIRTUAL_CLOCK_FILE=$SCRATCH/clock STRANDPROF_CLOCK=monotonic record "$@"
}

# The same, with shells and make keeping the virtual time too.
record_all_virtual() {
    head -c 8 /dev/zero >clock
    VIRTUAL_CLOCK_FILE=$SCRATCH/clock STRANDPROF_CLOCK=monotonic \
        LD_PRELOAD=$BUILD/tests/libvirtual_clock.so ASAN_OPTIONS=verify_asan_link_order=0 record "$@"
}

# answer VERB JQ_FILTER [ARG...]: from the verb's JSON on run.strand, on one line.
answer() {
    local verb=$1 filter=$2
    shift 2
    strandprof "$verb" --format json "$@" run.strand | jq -r "$filter" | paste -sd ' '
}

# "TASKS WORK SPAN" in milliseconds, and then anything that is amiss.
shape() {
    answer report '.tasks, .work_ns / 1e6, .span_ns / 1e6, (.notes[] | select(test("Incomplete|waits|Repaired")))'
}

# conda_prefix NAME: where scripts/test put the packages of scripts/packages/conda-NAME.txt, if it could.
conda_prefix() {
    local prefix=${XDG_CACHE_HOME:-$HOME/.cache}/strandprof-test/$1
    [ -d "$prefix/conda-meta" ] && echo "$prefix"
}

# commit_sources DIRECTORY: a new bare repository with the source tree as it is now.
commit_sources() {
    local git=(git --git-dir="$1" --work-tree="$ROOT" -c user.name=test -c user.email=)
    git init -q --bare -b main "$1" && "${git[@]}" add -A && "${git[@]}" commit -q -m Sources
}

# line_of SOURCE TEXT: the number of the first line with that text, in a file under tests/programs.
line_of() {
    grep -nF -m1 -- "$2" "$TESTS/programs/$1" | cut -d: -f1
}
