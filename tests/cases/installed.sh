#!/usr/bin/env bash
# What an installation has besides the analyses: doctor, the man page, completion and FetchContent.
# shellcheck source=tests/support/harness.sh
source "$(dirname "$0")/../support/harness.sh"

cmake --install "$BUILD" --prefix "$SCRATCH/prefix" >/dev/null
PATH=$SCRATCH/prefix/bin:$PATH

expect_match "--version" '^strandprof [0-9]+\.[0-9]+\.[0-9]+$' "$(strandprof --version)"

# check TOPIC [NAME]: "NAME READY" from doctor.
check() {
    strandprof doctor --format json |
        jq -r ".checks[] | select(.topic == \"$1\" and (.name | test(\"${2-}\"))) | \"\(.name) \(.ready)\""
}
expect_equal "doctor records" "a trial run true" "$(check recorder)"
expect_equal "doctor names the clock in use" "CLOCK_MONOTONIC true" "$(STRANDPROF_CLOCK=monotonic check clock)"
expect_equal "doctor lists adapters" "oneTBB true" "$(check built TBB)"
record --counter PAGE_FAULTS true 2>/dev/null && can_count=true || can_count=false
expect_equal "doctor and run agree on a counter" "PAGE_FAULTS $can_count" "$(check counter PAGE)"

man_page=$(MANWIDTH=200 man --warnings -l prefix/share/man/man1/strandprof.1 2>warnings.txt)
expect_equal "the man page is good roff" "" "$(cat warnings.txt)"
for verb in $(strandprof --help | sed -n 's/^  \([a-z]*\)   .*/\1/p') "granularity fine"; do
    expect_match "the man page has $verb" "^   $verb \[options\]" "$man_page"
done
expect_match "and its options" "^ +-o, --output DIR" "$man_page"

# bash_offers WORD...: for the last word.
bash_offers() {
    # shellcheck source=src/cli/completion/strandprof.bash
    source prefix/share/bash-completion/completions/strandprof
    COMP_WORDS=(strandprof "$@") COMP_CWORD=$# COMPREPLY=()
    _strandprof strandprof "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
    printf '%s\n' "${COMPREPLY[@]}" | sort -u | xargs
}
expect_equal "bash: verbs" "parallelism path" "$(bash_offers pa)"
expect_equal "bash: options" "--force --format" "$(bash_offers run -q -o out --fo)"
expect_equal "bash: formats" "json" "$(bash_offers report --format j)"
expect_equal "bash: programs" "strandprof" "$(bash_offers run -o out strandpro)"
expect_equal "bash: not our options after the program" "" "$(bash_offers run ls --fo)"

# zsh_completes TEXT: the line after a tab.
zsh_completes() {
    timeout 60 zsh -f "$TESTS/support/complete.zsh" "$SCRATCH/prefix/share/zsh/site-functions" "$1"
}
expect_equal "zsh: verbs" "strandprof parallelism " "$(zsh_completes 'strandprof par')"
expect_equal "zsh: options" "strandprof scale --cores " "$(zsh_completes 'strandprof scale --cor')"
expect_equal "zsh: formats" "strandprof report --format json " "$(zsh_completes 'strandprof report --format j')"

find prefix -name libstrandprof-adapters.so -delete
strandprof doctor >doctor.txt
expect_equal "doctor fails on a broken installation" 1 $?
expect_match "and says why" "trial run +no +cannot find the recorder" "$(cat doctor.txt)"

commit_sources project
cat >CMakeLists.txt <<END
cmake_minimum_required(VERSION 3.22)
project(user C)
include(FetchContent)
set(STRANDPROF_COMMAND OFF)
FetchContent_Declare(strandprof GIT_REPOSITORY "file://$SCRATCH/project" GIT_TAG main)
FetchContent_MakeAvailable(strandprof)
add_executable(plain "$TESTS/programs/regions/plain.c")
target_link_libraries(plain strandprof::strandprof)
END
cmake -S . -B user >/dev/null && cmake --build user >/dev/null
rm -rf run.strand
STRANDPROF=run.strand user/plain >/dev/null 2>&1
expect_equal "FetchContent gives a library that records" true "$(answer report .complete)"
