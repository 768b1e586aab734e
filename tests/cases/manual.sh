#!/usr/bin/env bash
# Runs each command in the README and the docs, on stand-ins for the files that it names, and
# follows each link.
# shellcheck source=tests/support/harness.sh
source "$(dirname "$0")/../support/harness.sh"
export OMP_NUM_THREADS=2 BROWSER=true
pages=("$ROOT/README.md" "$ROOT"/docs/*.md)

compile_virtual gcc stand_in manual/stand_in.c -fopenmp "${LINK[@]}"
MANY_REQUESTS=1 record_virtual ./stand_in && mv run.strand long.strand
record_virtual --stacks --counter PAGE_FAULTS ./stand_in && mv run.strand detailed.strand
strandprof export --to chrome -o trace.json detailed.strand
echo 'class Main { public static void main(String[] none) { new Thread(() -> {}).start(); } }' >Main.java
javac -d classes Main.java
strandprof run -q -o counted.strand --counter bytecodes java -cp classes Main

# The strandprof part of each line in a code block, and of each code span in a table. A synopsis,
# which has brackets, is left out, and so is a line that needs another command's output.
documented_commands() {
    awk '/^```/ { in_code = !in_code; next }
         in_code && sub(/^(\$ |.*\| |mpirun .* )?strandprof /, "") { print }
         !in_code && FILENAME ~ /coming-from/ {
             for (rest = $0; match(rest, /`strandprof [^`]*`/); rest = substr(rest, RSTART + RLENGTH))
                 print substr(rest, RSTART + 12, RLENGTH - 13)
         }' "${pages[@]}" | sed -E 's/ +(#|\||&&|>|&$).*//' | grep -v '\[\|[$](' | sort -u
}

# as_program WORD...: `run` and its options, with our program in place of the manual's.
as_program() {
    local valued
    valued=$(strandprof run --help | sed -nE 's/^  (-.|  ). (--[a-z-]+) [A-Z].*/\1 \2/p' | xargs)
    words=(run)
    shift
    while [[ $1 = -* ]]; do
        [[ " $valued " = *" $1 "* ]] && words+=("$1") && shift
        words+=("$1") && shift
    done
    if [ "$1" = java ]; then
        words+=(java -cp ../classes Main)
    else
        words+=(env VIRTUAL_CLOCK_FILE="$SCRATCH/clock" STRANDPROF_CLOCK=monotonic ../stand_in)
    fi
}

# Makes each trace that the words name, and the newest recording.
make_inputs() {
    local source=../detailed.strand previous=
    [[ "${words[*]}" =~ --from|--to\ [0-9]|--frame\ [0-9] ]] && source=../long.strand
    [[ "${words[*]}" = *bytecodes* ]] && source=../counted.strand
    cp -r $source newest.strand
    for word in "${words[@]}"; do
        case $previous:$word in
        -o:*) ;;
        *.strand) cp -r $source "$word" ;;
        *.json | *.json.gz | *.tfp) cp ../trace.json "$word" ;;
        esac
        previous=$word
    done
}

# Succeeds once the server has printed its address.
try_view() {
    local address
    exec {address}< <(exec strandprof "${words[@]}" 2>messages.txt)
    grep -qm1 '^http://' <&"$address" && kill $!
}

while read -r command; do
    mapfile -t words < <(xargs -n1 printf '%s\n' <<<"$command")
    if [[ $command =~ CYCLES|ref-cycles ]] && ! record --counter CYCLES true 2>/dev/null; then
        echo "SKIPPED: strandprof $command, for lack of hardware counters"
        continue
    fi
    rm -rf here && mkdir here && cd here || exit 1
    case ${words[0]} in
    run) as_program "${words[@]}" ;;
    start | stop | snapshot) words=("${words[0]}" --help) ;; # long_runs.sh has live ones
    *) make_inputs ;;
    esac
    input=/dev/null
    [ "${words[-1]}" = - ] && input=../trace.json
    if [ "${words[0]}" = view ]; then try_view; else strandprof "${words[@]}" <$input >/dev/null 2>messages.txt; fi
    status=$?
    expect_equal "strandprof $command ($(tail -n 1 messages.txt))" 0 $status
    cd ..
done < <(documented_commands)

# anchors PAGE
anchors() {
    sed -nE 's/^#+ //p' "$1" | tr '[:upper:]' '[:lower:]' | sed 's/[^a-z0-9 _-]//g; s/ /-/g'
}

for page in "${pages[@]}"; do
    broken=$(grep -oP '\]\(\K[^):]*(?=\))' "$page" | while IFS='#' read -r path anchor; do
        target=$(dirname "$page")/${path:-$(basename "$page")}
        [ -e "$target" ] && { [ -z "$anchor" ] || anchors "$target" | grep -x -- "$anchor" >/dev/null; } ||
            echo "$path#$anchor"
    done)
    expect_equal "links in $(basename "$page")" "" "$broken"
done
