#!/usr/bin/env bash
# How long the answers about frames and queues take, for few large frames and many small ones.
# shellcheck source=bench/support/harness.sh
source "$(dirname "$0")/support/harness.sh"

library=$(dirname "$(find "$BUILD"/lib* -name libstrandprof.so -print -quit)")
compile gcc many_frames "$BENCH/programs/many_frames.c" -L"$library" "-Wl,-rpath,$library" -lstrandprof

# seconds VERB [OPTION...]
seconds() {
    calc "$(elapsed_ns strandprof "$@" run.strand) / 1e9"
}

for shape in "1000 1000" "250000 4"; do
    read -r frames tasks <<<"$shape"
    record ./many_frames "$frames" "$tasks"
    echo "1M tasks in $frames frames"
    for question in frames "frames --per job" "path --per frame" queues report; do
        read -ra words <<<"$question"
        ROUNDS=3 figure "  $question: seconds" none seconds "${words[@]}"
    done
done
