#!/usr/bin/env bash
# How the JVM agent is loaded, what it leaves as it was, and the time that is no work.
# shellcheck source=tests/support/harness.sh
source "$(dirname "$0")/../support/harness.sh"
# shellcheck source=tests/support/jvm.sh
source "$TESTS/support/jvm.sh"

compile_java jvm/Troubles.java jvm/OtherAgent.java
quick=-XX:TieredStopAtLevel=1

java Troubles throw overflow exit >plain.txt 2>&1
echo "status $?" >>plain.txt
record sh -c "java $quick Troubles throw overflow exit" >recorded.txt 2>&1
echo "status $?" >>recorded.txt
expect_equal "through a script: output, stack traces and status" "$(cat plain.txt)" "$(cat recorded.txt)"
expect_equal "a task may throw, overflow its stack, or exit" true "$(answer report .complete)"
expect_match "and is still seen" "Bottomless [0-9]+ Thrower 1" "$(class_counts)"

record java $quick Troubles contend
expect_equal "waits for a monitor and a lock, by line" \
    "$(line_of jvm/Troubles.java 'for the monitor') $(line_of jvm/Troubles.java 'for the lock')" \
    "$(answer locks '[.sites[] | select(.waited_ns >= 5e7) | .line] | sort[]')"
record java $quick Troubles park collect >/dev/null
expect_equal "parked time is no work" true \
    "$(answer granularity '.classes[] | select(.name | endswith("Parker")) | .max < 1e8')"
strandprof export --to chrome -o timeline.json run.strand
expect_equal "the collector's pauses are on the timeline" true \
    "$(jq '[.traceEvents[] | select(.name == "GC pause" and .ph != "E")] | length >= 8' timeline.json)"
expect_equal "and are a fault of their own" true "$(answer report 'any(.fixes[]; .kind == "gc" and .count >= 8)')"
expect_equal "the main thread keeps its name" true "$(answer by 'any(.rows[]; .value | test("main"))' thread)"

printf 'Premain-Class: OtherAgent\nCan-Retransform-Classes: true\n' >manifest.txt
jar -J$quick cfm other.jar manifest.txt OtherAgent*.class
expect_equal "alone, after an agent that retransforms classes" "retransformed" \
    "$(java $quick -javaagent:other.jar -agentpath:"$AGENT=counter=bytecodes" Troubles park 2>&1)"
rm -r run.strand && mv java.strand run.strand
expect_equal "it records into java.strand" "Troubles\$Parker 3" \
    "$(answer granularity '.classes[] | .name, .max' --metric bytecodes)"
expect_equal "under run, before that agent, and named twice" "retransformed" \
    "$(record java $quick -javaagent:other.jar -agentpath:"$AGENT" Troubles park 2>&1)"
expect_equal "it records once" "Parker 1" "$(class_counts)"
expect_match "a wrong option stops the JVM" "has no option 'stack'" "$(java -agentpath:"$AGENT=stack" Troubles 2>&1)"
expect_equal "the version is as it was" "$(java -version 2>&1)" "$(record java -version 2>&1)"
expect_equal "a JVM that needs class sharing runs" "" "$(record java -Xshare:on Troubles 2>&1)"
expect_match "unrecorded" "class archive" "$(answer report '.notes[]')"

expect_equal "one of the JDK's tools" "$(jdeps -s other.jar 2>&1)" "$(record jdeps -J$quick -s other.jar 2>&1)"
expect_match "has its tasks" "DependencyFinder[^ ]* 1" "$(class_counts)"
