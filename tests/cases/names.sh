#!/usr/bin/env bash
# A name that looks like code stays text, in every verb and format.
# shellcheck source=tests/support/hazards.sh
source "$(dirname "$0")/../support/hazards.sh"

name=$'=1+1,"];x->y\\\n</script><b onclick=\'&\e[2J\xff\xc2\x9b'
compile gcc "${name//\//}" hazards/surroundings.c "${LINK[@]}"
record "./${name//\//}" named "$name"
mkdir shown

# show ENDING COMMAND_LINE
show() {
    # shellcheck disable=SC2086
    strandprof $2 run.strand >"shown/$2.$1"
    expect_equal "$2" 0 $?
}

for verb in "${TABLE_VERBS[@]}"; do
    show txt "$verb"
    show csv "$verb --format csv"
    show json "$verb --format json"
done
show dot "path --dot"
show dot "by name --dot"
show svg "flame --format svg"
show json "flame --format chrome"
show json "export --to chrome"
show json "export --to tfprof"
show csv "export --to csv"
show txt "export --to folded"
strandprof export --to tgp -o tgp run.strand && mv tgp/tasks.csv shown
expect_equal "names stay text" "" "$(python3 "$TESTS/support/inspect_text.py" shown/*)"
expect_equal "and JSON gives them back" "${name/$'\xff'/�}" \
    "$(strandprof by text run.strand --where type=region --format json | jq -r '.rows[0].value')"

# Graphviz takes \N for the node's name, in either kind of label.
record "./${name//\//}" named $'C:\\New\xe2\x80\xae and the rest'
for verb in "path --dot" "by name --dot"; do
    # shellcheck disable=SC2086
    expect_match "$verb keeps a backslash, and spells out a mark that reorders" \
        'label="C:\\\\New\\\\x202e' "$(strandprof $verb run.strand)"
done
