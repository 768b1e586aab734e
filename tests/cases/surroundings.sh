#!/usr/bin/env bash
# The program is unharmed, and the recording true, whatever becomes of descriptors, rights, the
# disk, the clock and the loaded code.
# shellcheck source=tests/support/hazards.sh
source "$(dirname "$0")/../support/hazards.sh"

compile gcc surroundings hazards/surroundings.c "${LINK[@]}"
notes() { answer report '.notes[]'; }

record ./surroundings stolen_descriptors
expect_equal "descriptors closed and reused under the recorder" "0 plenty:100000 true" \
    "$? $(counts) $(answer report .complete)"
record ./surroundings no_descriptor_left
expect_match "no descriptor left" "^0 .*stopped early \(Too many open files\)" "$? $(notes)"

for scenario in sandbox "sandbox through_"{prctl,syscall} strict_sandbox sandboxed_{exit,thread,by_stranger}; do
    # shellcheck disable=SC2086
    record ./surroundings $scenario
    expect_match "$scenario" "^0 outside:1 false .*seccomp" "$? $(counts) $(answer report '.complete, .notes[]')"
done

for name in first other; do
    echo "#include <strandprof.h>
        void run(void) { SP_SCOPE(\"$name\", sp_int(\"in_$name\", 1)); }" >$name.c
    compile gcc $name.so "$SCRATCH/$name.c" -shared -fPIC "${LINK[@]}"
done
for how in record without_launcher; do
    expect_equal "one plug-in takes the other's address, $how" 1 \
        "$($how ./surroundings plugins ./first.so ./other.so | sort -u | wc -l)"
    expect_equal "and each keeps its names, $how" "first:1 other:1 other.c:2" \
        "$(counts) $(answer by '.rows[].value' site --where in_other=1)"
done

compile_virtual gcc extremes hazards/extremes.c -fopenmp -O0 "${LINK[@]}"
task_site() { answer parallelism '.sites[] | select(.type == "task") | .line, .function'; }
record_virtual ./extremes openmp_chain 5
before=$(task_site)
expect_match "sites have names" "add_link" "$before"
compile_virtual gcc extremes hazards/extremes.c -fopenmp -Dadd_link=renamed "${LINK[@]}"
expect_equal "which a rebuild leaves as they were" "$before" "$(task_site)"
rm run.strand/symbols
expect_no_match "and never takes from the new binary" "renamed" "$(task_site)"

record_virtual ./extremes clock_steps_back
expect_equal "a clock that steps back" "after:3 around:5 before:2 during:0" \
    "$(answer by '.rows[] | "\(.value):\(.total_ns / 1e6)"' name --sort value)"

record_virtual ./extremes detached 100000
expect_equal "detached tasks complete once each" "100000 100000 2000 100000" \
    "$(shape) $(answer summary '.types[] | select(.name == "task") | .count')"

SECRET_NAME=secret-value record sh -c './surroundings plenty secret-argument; true'
expect_equal "a recording holds no environment or arguments" "" "$(grep -rlai secret run.strand)"
(umask 0 && without_launcher ./surroundings plenty && strandprof report run.strand >/dev/null)
expect_equal "and is private, even with no launcher and no umask" "" "$(find run.strand -perm /077)"

if unshare -rm true 2>/dev/null; then
    mkdir small
    # on_small_disk SCRIPT: its status, and the report.
    on_small_disk() {
        unshare -rm sh -c "mount -t tmpfs -o size=1m none small &&
            strandprof run -o small/run.strand sh -c '$1' 2>said.txt"
        echo "$? $(paste -s said.txt)"
    }
    expect_match "a small disk" "^0 .*Incomplete: recording stopped" "$(on_small_disk './surroundings plenty')"
    expect_match "a disk that the program fills" "^0 .*Incomplete: .*could not write" \
        "$(on_small_disk 'cat /dev/zero >small/filler 2>&1; ./surroundings plenty')"
    echo hpet >source.txt
    rm -r run.strand
    unshare -rm sh -c 'mount --bind source.txt /sys/devices/system/clocksource/*0/current_clocksource &&
        strandprof run -q -o run.strand ./surroundings plenty'
    # The header's clock_kind.
    expect_equal "a processor's clock that the kernel distrusts" "0 plenty:100000" \
        "$(($(od -An -tu4 -j84 -N4 run.strand/*.events))) $(counts)"
else
    echo "SKIPPED: a full disk and another clock source need a mount namespace"
fi

# An ordinary user, in a container that refuses counters. The build may be out of that user's reach.
cp -r "$BUILD/bin" "$LIBRARY_DIR" . && chmod 777 . && rm -r run.strand
as_user=(env LD_LIBRARY_PATH="$SCRATCH/${LIBRARY_DIR##*/}")
[ "$(id -u)" -ne 0 ] || as_user+=(setpriv --reuid 65534 --regid 65534 --clear-groups)
contained=("${as_user[@]}" ./surroundings without_counters bin/strandprof run -q --force -o run.strand)
expect_one_line "a counter is refused" 1 "may not open it" \
    "${contained[@]}" --counter PAGE_FAULTS ./surroundings plenty
for scenario in plenty closed_umask; do
    "${contained[@]}" ./surroundings $scenario
    expect_equal "all else works, $scenario" "0 plenty:100000 true" "$? $(counts) $(answer report .complete)"
done
if [ "$(id -u)" -eq 0 ]; then
    cp /bin/true privileged && chmod u+s privileged
    expect_one_line "a set-user-ID program" 0 "runs as another user.*Profile a copy" \
        "${as_user[@]}" bin/strandprof run ./privileged
else
    echo "SKIPPED: only root can make a program that runs as another user"
fi
