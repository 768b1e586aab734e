#!/usr/bin/env bash
# What the JVM agent's recordings give in tgp's files, as calling contexts, and with the jar.
# shellcheck source=tests/support/harness.sh
source "$(dirname "$0")/../support/harness.sh"

agent=$(find "$BUILD" -name libstrandprof-jvm.so -print -quit)
[ -n "$agent" ] || skip "the JVM agent was not built"
jar=$BUILD/share/java/strandprof.jar
javac -J-XX:TieredStopAtLevel=1 -cp "$jar" -d . "$TESTS/programs/jvm/Situations.java" \
    "$TESTS/programs/java_regions/Napping.java" || exit 1

record --stacks --counter bytecodes java -XX:TieredStopAtLevel=1 Situations >/dev/null
strandprof export --to tgp --metric bytecodes -o tgp run.strand
# columns CLASS LIST: the distinct values of those columns, each with its number of rows.
columns() { awk -F, -v class="Situations\$$1" '$2 == class' tgp/tasks.csv | cut -d, -f"$2" | sort | uniq -c | xargs; }
ids() { awk -F, -v class="$1" '$2 == class { print $1 }' tgp/tasks.csv | sort -u; }

expect_equal "a thread" "50 0,1,-1,null,T,T,F,F,T,F,F" "$(columns Stepper 3,4,11,12,16-)"
expect_equal "runs on itself" "" "$(awk -F, '$2 ~ /Stepper/ && ($8 != $1 || $9 != $2)' tgp/tasks.csv)"
expect_equal "one object" 1 "$(ids "Situations\$Repeated" | wc -l)"
expect_equal "numbers its executions in order" "$(seq 100)" \
    "$(grep -F Repeated, tgp/tasks.csv | sort -t, -k13,13n | cut -d, -f4)"
expect_equal "sizes in bytecodes" "100 1" "$(columns Repeated 15)"
expect_equal "a pool's tasks" "66 0,pool-1-thread-1,java.util.concurrent.ThreadPoolExecutor" "$(columns Distinct 3,10,12)"
expect_equal "the program's own executor" "4 Situations\$Delegator" "$(columns Delegated 12)"
expect_equal "the method that ran" "64 F,F,T,F,F,T,F 15 F,F,F,T,F,F,T" "$(columns Called 16-) $(columns Split 16-)"
expect_equal "tasks that never ran" "5 -1,1,-1,null,null,-1,null,-1,-1,0,F,T,F,F,F,F,F" "$(columns NeverRun 3,4,8-)"
expect_equal "a nested task's outer task" "$(ids "Situations\$Caller")" \
    "$(awk -F, '$2 ~ /Called/ { print $3 }' tgp/tasks.csv | sort -u)"
expect_match "System.gc() is a pause" "^Start GC,[0-9]+ End GC,[0-9]+" "$(xargs <tgp/gc.csv)"
expect_match "contexts are tgp's descriptors" \
    'Situations.Repeated,1,"Situations.main\(\[Ljava/lang/String;\)V!Situations.repeatedExecution\(\)V!.*",null,".*run\(\)V!"$' \
    "$(cat tgp/tasks-contexts.csv)"
expect_match "and as a dimension, the application's lines" \
    "^Situations.main \([^;]*; Situations.manySubmissions \(Situations.java:$(line_of jvm/Situations.java '// submits Distinct')\)$" \
    "$(answer by '.rows[].value' submitted-in --where 'name~Distinct')"
expect_equal "granularity is by class" 15 "$(answer granularity '.classes[] | select(.name | endswith("Split")) | .count')"

strandprof granularity aggregate --metric bytecodes run.strand >/dev/null
expect_equal "aggregate folds direct calls, and keeps a pool's tasks" "0 66" \
    "$(grep -c 'Called,' aggregated-tasks.csv) $(grep -c 'Distinct,' aggregated-tasks.csv)"
expect_equal "tgp's analyses read the export as they do the recording" \
    "$(strandprof granularity diagnose --format json --metric bytecodes run.strand | jq -c '[.tasks, .mean, .p95]')" \
    "$(strandprof granularity diagnose --format json -t tgp/tasks.csv | jq -c '[.tasks, .mean, .p95]')"
strandprof export --to tgp --from 1ms -o part run.strand
expect_equal "part of a run calls no task unexecuted" "66 0" \
    "$(grep -c Distinct, part/tasks.csv) $(grep -c NeverRun, part/tasks.csv)"

newest=$(conda_prefix jdk25)/lib/jvm/bin/java
[ -x "$newest" ] || { newest=java && echo "SKIPPED: regions in virtual threads, for lack of JDK 25"; }
rm -r run.strand
expect_equal "with the agent, the jar loads nothing that the JVM warns of" "" \
    "$("$newest" -agentpath:"$agent=output=run.strand" -cp "$jar:." Napping 2>&1)"
expect_equal "regions follow their tasks" "20 true" \
    "$(answer by '(.rows | map(.count) | add), all(.rows[]; .value | test("Lambda"))' parent --where name=nap)"
expect_no_match "and all end" "Repaired" "$(answer by '.notes[]' name)"
strandprof export --to tgp -o alone run.strand
expect_equal "with no launcher, CPU use is sampled" true "$(jq -n "$(wc -l <alone/cpu.csv) > 3")"
