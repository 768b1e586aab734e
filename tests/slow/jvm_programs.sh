#!/usr/bin/env bash
# Other people's Java and Scala run unchanged under the JVM agent, on each JDK.
# shellcheck source=tests/support/real_programs.sh
source "$(dirname "$0")/../support/real_programs.sh"
# shellcheck source=tests/support/jvm.sh
source "$TESTS/support/jvm.sh"

jars=/usr/share/java
if ! command -v mvn >/dev/null || ! command -v scalac >/dev/null; then
    skip "Maven or Scala is not installed"
fi

# pom NAME [MORE]: modules with no plug-ins need nothing from a repository.
pom() {
    echo "<project><modelVersion>4.0.0</modelVersion><groupId>test</groupId><version>1</version>" \
        "<artifactId>$1</artifactId><packaging>pom</packaging>${2-}</project>"
}
for module in m{1..6}; do mkdir "$module" && pom "$module" >"$module/pom.xml"; done
pom all "<modules>$(printf '<module>%s</module>' m{1..6})</modules>" >pom.xml
scalac "$TESTS/programs/jvm/Par.scala" || exit 1
compile_java jvm/Streams.java

count_of() { answer granularity "[.classes[] | select(.name | test(\"$1\")) | .count] | add"; }

for java in $(each_java); do
    jdk=$(dirname "$(dirname "$(realpath "$java")")")
    # Its output has the time of day in it.
    JAVA_HOME=$jdk same_as_plain JVM sh -c \
        'mvn -o -B -T 2 -Dmaven.repo.local=repository validate | grep -E "Building m|BUILD" | sort | cut -d[ -f2'
    expect_equal "Maven has a task for each module" 7 "$(count_of MultiThreadedBuilder)"

    same_as_plain JVM "$jdk/bin/jdeps" -J-Xverify:all -s --multi-release 17 $jars/guava.jar $jars/asm.jar
    expect_equal "jdeps has one for each jar" 2 "$(count_of DependencyFinder)"

    same_as_plain JVM "$java" -Xverify:all Streams
    expect_equal "a stream's tasks are at the program's line" Streams.java \
        "$(answer granularity '[.classes[].file] | unique[]' --by site)"
    expect_match "and can be split further" "at least" "$(strandprof report run.strand)"

    same_as_plain JVM "$java" -Xverify:all -cp ".:$jars/scala-library.jar" Par
    expect_equal "so are Scala's" Par.scala "$(answer granularity '[.classes[].file] | unique[]' --by site)"
    record --counter bytecodes "$java" -Xverify:all -cp ".:$jars/scala-library.jar" Par >/dev/null
    expect_no_match "whose classes all count" rewritten "$(answer report '.notes[]')"
done
