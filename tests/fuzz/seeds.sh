#!/usr/bin/env bash
# seeds.sh DIRECTORY: a few good inputs for each target, in DIRECTORY/corpus/TARGET, and in
# DIRECTORY/scratch the traces that queries are about. Needs a plain build.
mkdir -p "$1"/scratch "$1"/corpus/{chrome,tfprof_json,legacy_tfp,tfpx,tgp,query,routes,recording}
seeds=$(realpath "$1/corpus")
# shellcheck source=tests/support/regions.sh
source "$(dirname "$0")/../support/regions.sh"
export OMP_NUM_THREADS=2
formats=$TESTS/programs/formats

cp "$formats/pipeline.json" "$seeds/chrome"
gzip <"$formats/pipeline.json" >"$seeds/chrome/gzip"
zstd <"$formats/pipeline.json" >"$seeds/chrome/zstd"
python3 "$formats/make_tfp.py" legacy 1 2 3 >"$seeds/legacy_tfp/small"
python3 "$formats/make_tfp.py" tfpx 0 1 2 >"$seeds/tfpx/small"
strandprof export --to tfprof -o "$seeds/tfprof_json/small" "$seeds/tfpx/small"

split -l 1 - "$seeds/query/" <<'END'
name,type --where 'name~^(re|so).*' --where bytes<=-7 --where hit!=true --sort critical --top 3
by size --derive 'size=bucket(duration,1us,30us)' --derive 'x=match(file,a (.))' --format json
by a --derive a=ancestor(name) --derive b=inherit(at.line) --derive c=children(type) --dot
events --only start,mark,sample --from 10us --to 0.1ms -n 5 --part 1 --format csv
whatif --region read -r pipeline.json:1-20 --factor 4 --target 8 --cores 16
scale --cores 1,2,64 --metric cycles
END

split -l 2 - "$seeds/routes/" <<'END'
traces
outline?trace=1&base=0
timeline?from=10000&to=90000&width=7&rows=0-1,3&where=bytes<0&colour=critical&q=re
strands?trace=1&critical&width=50&rows=0
step?trace=1&index=1
step?at=50000
ranking?limit=2&where=name~^s
search?q=e&after=1&before=3
totals?limit=1&from=-5&to=70000
slice?id=1&colour=file
edges?id=0
messages?limit=3
curves?width=4&from=0&to=100000
locate?trace=1&file=tasks.c&line=1&end_line=300
END

# add_recording NAME: run.strand, unless it is too large to mutate quickly.
add_recording() {
    python3 "$TESTS/fuzz/pack_recording.py" run.strand >packed
    [ "$(wc -c <packed)" -gt 16000 ] || cp packed "$seeds/recording/$1"
}

# add_scenarios SOURCE SCENARIO...
add_scenarios() {
    compile_virtual gcc program "$1" -fopenmp "${LINK[@]}"
    for name in "${@:2}"; do
        record_virtual ./program "$name" >/dev/null
        expect_equal "$1 $name runs" 0 $?
        add_recording "$name"
    done
}

compile gcc service long_runs/service.c -fopenmp -pthread "${LINK[@]}"
{ echo tasks 2 && sleep 0.4 && echo tasks 3; } | record --delay 200ms ./service >/dev/null
add_recording delayed
compile gcc lives hazards/lives.c "${LINK[@]}"
record --keep-last 256K ./lives one_by_one 3 >/dev/null
add_recording ring
compile_virtual gcc callers stacks/callers.c -fopenmp -pthread
record_virtual --stacks ./callers
add_recording stacks
compile gcc make_job mpi/make_job.c -I"$ROOT/src" "$ROOT/src/format/record.c"
rm -r run.strand && mkdir run.strand && ./make_job run.strand 3 3 2
add_recording job

add_scenarios regions/scenarios.c values jumps moves processes
add_scenarios threads/posix.c fork_join barriers one_slot condition named
add_scenarios threads/locks.c contended readers
add_scenarios threads/children.c forks
add_scenarios task_api/calls.c counter channel migration lock misuse
add_scenarios openmp/teams.c nested barrier_joins_tasks dynamic_loop static_loop doacross
add_scenarios openmp/tasks.c taskgroup mutex_set taskwait_depend detach taskloop sleeping diamond
record_virtual --runs 2 --counter PAGE_FAULTS ./program diamond
add_recording merged
rm -rf "$seeds/../scratch/tasks.strand"
cp -r run.strand "$seeds/../scratch/tasks.strand"
cp "$formats/pipeline.json" "$seeds/../scratch"

strandprof export --to chrome -o "$seeds/chrome/tasks" run.strand
strandprof export --to tgp -o tgp run.strand
{
    cat tgp/tasks.csv
    printf '\f10,1\n20,2\n\f10,90,0\n25,40.5,9.5\n\fStart GC,20\nEnd GC,30\n'
} >"$seeds/tgp/tasks"
