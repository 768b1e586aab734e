#!/usr/bin/env bash
# Bytecode counts, against javap's listing.
# shellcheck source=tests/support/harness.sh
source "$(dirname "$0")/../support/harness.sh"
# shellcheck source=tests/support/jvm.sh
source "$TESTS/support/jvm.sh"

# A method that fits into a class file only until it is made to count, and one that cannot be hooked.
{
    echo "class Large { static int x; static void wide() {"
    printf 'x = Math.abs(x);\n%.0s' {1..7000}
    echo "} public static void main(String[] a) { wide(); new Full().run(); System.out.println(x); } }"
    echo "class Full implements Runnable { public void run() {"
    printf 'Large.x = Math.abs(Large.x);\n%.0s' {1..7281}
    echo "} }"
} >Large.java
compile_java jvm/Counted.java "$PWD/Large.java"
javap -J-XX:TieredStopAtLevel=1 -c -p Counted\$*.class >listing.txt

# code CLASS METHOD: its instructions, one a line.
code() {
    sed -n "/class Counted.$1 /,/^}/p" listing.txt | sed -n "/ $2(/,/^\$/p" |
        awk '$1 ~ /^[0-9]+:$/ { print $2 }'
}
# upto CLASS METHOD PATTERN: how many it has, up to the first that matches.
upto() { code "$1" "$2" | grep -n -m1 -- "$3" | cut -d: -f1; }

straight=$(code Straight run | wc -l)
test_end=$(upto Loop run if_icmpge)
loop=$((2 + 1000001 * (test_end - 2) + 1000000 * ($(upto Loop run goto) - test_end) + 1))
base=$(($(upto Recursion down goto) + 1))
step=$(($(code Recursion down | wc -l) - 2))
recursion=$(($(code Recursion run | wc -l) + 1000 * step + base))
catcher=$(($(upto Catcher run invokestatic) + $(code Catcher run | wc -l) - $(upto Catcher run goto)))
expected="$catcher $catcher $loop $loop $recursion $recursion $straight $straight"

sizes() { answer granularity '.classes | sort_by(.name)[] | .min, .max' --metric "$1"; }
for mode in -Xint -Xmixed; do
    record --counter bytecodes java $mode -Xverify:all Counted
    expect_equal "$mode" "$expected" "$(sizes bytecodes)"
done

record --counter bytecodes+jdk java -Xverify:all -XX:TieredStopAtLevel=1 Counted
read -r with_catcher _ with_loop _ <<<"$(sizes bytecodes+jdk)"
expect_equal "with the JDK, only a task that calls it grows" "1 $loop" "$((with_catcher > 10 * catcher)) $with_loop"
expect_no_match "and all its classes are rewritten" rewritten "$(answer report '.notes[]')"

expect_equal "what is too large still runs" 0 "$(record --counter bytecodes java Large 2>&1)"
notes=$(answer report '.notes[]')
expect_match "a class that is not rewritten is told" "could not be rewritten[^:]*: 1, such as Full" "$notes"
expect_match "and a method that is not counted" "too long to count their bytecodes: [12], such as Large" "$notes"
expect_one_line "one scope a run" 1 "with the JDK or without" record --counter bytecodes,bytecodes+jdk true
