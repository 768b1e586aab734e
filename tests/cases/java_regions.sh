#!/usr/bin/env bash
# The jar, from Java and from Scala.
# shellcheck source=tests/support/harness.sh
source "$(dirname "$0")/../support/harness.sh"

jar=$BUILD/share/java/strandprof.jar
[ -f "$jar" ] || skip "the jar was not built"
programs=$TESTS/programs/java_regions
javac -Xlint:all -Werror -cp "$jar" -d . "$programs/Rules.java" || exit 1
java=("$(command -v java)" -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Xcheck:jni)
rules() { "${java[@]}" -cp "$jar:." Rules "$@"; }
# rows DIMENSIONS: each innermost value and its count.
rows() { answer by '.. | select(.rows? == []) | .value, .count' "$@"; }

expect_equal "off: nothing is evaluated or said" "caught 42 0" "$(rules values 2>&1 | paste -sd ' ')"
expect_equal "on" "caught 42 1" "$(STRANDPROF=run.strand rules values 2>&1 | paste -sd ' ')"
expect_equal "four threads' regions, with the finish's value" "true 2048 false 2044" \
    "$(rows cached --where name=eval --counts)"
expect_equal "any object is a value" \
    "-1099511627776|2.5|0.1|null|größe 😀|x|1|a leaf|(threw java.lang.IllegalStateException)|Leaf" \
    "$(answer by '[.. | .value? // empty] | join("|")' long,real,float,none,text,entry,lazy,subject,broken,node --where name=kinds)"
expect_equal "many dimensions" "199 1" "$(rows d199 --where name=many)"
expect_equal "a value's own regions are ignored" "answer eval kinds many step throws" \
    "$(answer by '.rows[].value' name --sort value)"
expect_equal "a frame and a counter" "frame 7" \
    "$(answer by '.rows[].value' type --where name=step) $(answer events '.events[] | select(.name == "queue") | .dimensions[]')"
expect_no_match "every region ended once" "Repaired|Incomplete" "$(answer by '.notes[]' name)"

mkdir temporary
expect_equal "reports from inside" "4 false|true true true false true|caught false" \
    "$(echo rule | TMPDIR=$PWD/temporary rules reports 2>reports.txt | paste -sd '|')"
expect_equal "each is of its own part" "7 3 3 3 1" "$(sed -n 's/^ *\([0-9]*\) records\?$/\1/p' reports.txt | paste -sd ' ')"
expect_match "two dimensions" "By cached for even" "$(cat reports.txt)"
expect_equal "a filtered trace" "start finish" "$(grep -oE '\b(start|finish)\b' reports.txt | paste -sd ' ')"
expect_equal "nothing is left behind" "" "$(ls temporary)"
expect_equal "the log" "start eval rule=odd cached=unknown|finish eval cached=false" \
    "$(rules logs 2>&1 | awk '{ $1 = $2 = ""; print substr($0, 3) }' | paste -sd '|')"

cp "$jar" copied.jar
expect_match "a copy of the jar finds the library by the command" "start +eval" \
    "$("${java[@]}" -cp copied.jar:. Rules logs 2>&1)"
expect_equal "and without it the program still runs" "4 false|false false false false false|caught false" \
    "$(PATH=/nowhere "${java[@]}" -cp copied.jar:. Rules reports 2>missing.txt | paste -sd '|')"
expect_match "saying why, once" "^1 strandprof: regions stay off: .*PATH$" "$(wc -l <missing.txt) $(cat missing.txt)"
expect_equal "the POM has the command's version" "$(strandprof --version | awk '{ print $2 }')" \
    "$(sed -n 's|.*<version>\(.*\)</version>|\1|p' "${jar%.jar}.pom")"

if command -v scalac >/dev/null; then
    # Scala 2.11 takes a function for a Java interface only with this option.
    JAVA_OPTS="${java[*]:1:2}" scalac -nobootcp -Xexperimental -cp "$jar" -d . "$programs/Tree.scala" || exit 1
    expect_equal "Scala" 6 "$("${java[@]}" -cp "$jar:.:/usr/share/java/scala-library.jar" Tree 2>scala.txt)"
    expect_match "its pairs and case classes" " 3 +[0-9.]+ +Leaf$" "$(cat scala.txt)"
    expect_match "and its values" "By value for Pair" "$(cat scala.txt)"
else
    echo "SKIPPED: Scala is not installed"
fi
