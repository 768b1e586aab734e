#!/usr/bin/env bash
# What `run --online` holds, in memory and on disk, for a recursive program.
# shellcheck source=bench/support/harness.sh
source "$(dirname "$0")/support/harness.sh"

compile gcc gcc "$BENCH/programs/openmp_tasks.c" -fopenmp
mkdir temporary
export OMP_NUM_THREADS=${OMP_NUM_THREADS:-1} TMPDIR=$SCRATCH/temporary ROUNDS=1

# online SIZE: leaves the peak memory in peak.txt, and samples of the disk's use in disk.txt.
online() {
    /usr/bin/time -f %M -o peak.txt strandprof run --online --format json ./gcc tree "$1" \
        >program.txt 2>answer.json &
    while kill -0 $! 2>/dev/null; do
        du -sk temporary 2>/dev/null | cut -f1
        sleep 0.2
    done >disk.txt
    wait $! || exit 1
    [ "$(jq .tasks answer.json)" = "$(cut -d' ' -f1 program.txt)" ] || exit 1
}

for size in 33 38; do
    online "$size"
    tasks=$(jq .tasks answer.json)
    figure "online, $tasks tasks: MB of memory" 64 calc "$(cat peak.txt) / 1024"
    figure "online, $tasks tasks: MB on disk at most" 64 calc "$(sort -n disk.txt | tail -1) / 1024"
done
