# shellcheck shell=bash
# Sourced after harness.sh, by the scripts that need the JVM agent.

AGENT=$(find "$BUILD" -name libstrandprof-jvm.so -print -quit)
[ -n "$AGENT" ] || skip "the JVM agent was not built"

# compile_java SOURCE...: into the current directory. A SOURCE is under tests/programs, unless it is
# absolute.
compile_java() {
    local source sources=()
    for source; do
        [[ $source = /* ]] || source=$TESTS/programs/$source
        sources+=("$source")
    done
    javac -J-XX:TieredStopAtLevel=1 --release 17 -Xlint:all -Werror -d . "${sources[@]}" || exit 1
}

# Prints each `java` to test with: the system's, and those of conda-forge.
each_java() {
    local jdk prefix
    command -v java
    for jdk in jdk21 jdk25; do
        if prefix=$(conda_prefix $jdk); then
            echo "$prefix/lib/jvm/bin/java"
        else
            echo "SKIPPED: $jdk, which is not installed" >&2
        fi
    done
}

# "NAME COUNT" for each class of task that ran, without the name of the class that encloses it.
class_counts() {
    answer granularity '[.classes[] | "\(.name | sub("^[A-Za-z]+\\$"; "")) \(.count)"] | sort[]' --by class
}
