#!/usr/bin/env bash
# Loading other tools' files, and exporting. It needs 1.5 GB of scratch space.
# shellcheck source=bench/support/harness.sh
source "$(dirname "$0")/support/harness.sh"

compile gcc make_trace "$BENCH/programs/make_trace.c"

# megabytes_a_second FILE
megabytes_a_second() {
    calc "$(wc -c <"$1") * 1000 / $(elapsed_ns strandprof summary "$1")"
}

# against_checksum FILE: the time to load it, over that of md5sum, which runs at a steady pace.
against_checksum() {
    calc "$(elapsed_ns strandprof summary "$1") / $(elapsed_ns md5sum "$1")"
}

megabytes_held() {
    calc "$(peak_kb strandprof summary "$1") * 1024 / 1e6"
}

seconds_to_load() {
    calc "$(elapsed_ns strandprof summary "$1") / 1e9"
}

# millions_a_second FORMAT FILE SLICES: with the time to load the file.
millions_a_second() {
    calc "$3 * 1000 / $(elapsed_ns strandprof export --to "$1" -o /dev/null "$2")"
}

for kind in chrome chrome-nested; do
    ./make_trace "$kind" 1000000 >small.json
    figure "$kind: MB/s" "400 or more" megabytes_a_second small.json
    figure "$kind: time over md5sum's" none against_checksum small.json
    ./make_trace "$kind" 7250000 >large.json
    ROUNDS=1 figure "$kind: MB of memory for $(($(wc -c <large.json) / 1000000)) MB" "512 or less" \
        megabytes_held large.json
    rm large.json
done

./make_trace tfp 10000000 >large.tfp
figure "legacy .tfp: seconds for 10M tasks" "0.75 or less" seconds_to_load large.tfp

./make_trace tfp 2000000 >small.tfp
for format in chrome perfetto tfprof tfpx csv pprof folded; do
    ROUNDS=3 figure "export to $format: million slices a second" "5 or more" \
        millions_a_second "$format" small.tfp 2000000
done
