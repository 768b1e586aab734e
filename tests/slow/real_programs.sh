#!/usr/bin/env bash
# Larger programs from Debian, on every runtime. None of them reaches the network, and the servers
# listen on a socket in the test's own directory.
# shellcheck source=tests/support/real_programs.sh
source "$(dirname "$0")/../support/real_programs.sh"

seq 1000000 >numbers.txt
convert -size 1200x900 -seed 1 plasma: in.png
convert -size 900x200 xc:white -font DejaVu-Sans -pointsize 40 -annotate +20+100 'A quick brown fox' text.png
archive=$(gcc -print-file-name=libiberty.a)
cat >Sum.java <<'END'
class Sum {
    public static void main(String[] arguments) {
        System.out.println(java.util.stream.LongStream.range(0, 50000000).parallel().map(x -> x * x % 7).sum());
    }
}
END

same_as_plain '^$' clang -O2 -D_GNU_SOURCE -I"$ROOT/src" -S -o - "$ROOT/src/analyze/schedule.c"
same_as_plain threads ld.lld --threads=2 -r -o - --whole-archive "$archive"
# mold may exit before its worker has done anything that shows it to be a plain thread.
same_as_plain '^(threads)?$' sh -c "mold --threads=2 -r -o linked.o --whole-archive $archive && cat linked.o"
same_as_plain '^$' shellcheck -f json "$ROOT/scripts/lint"

same_as_plain threads /usr/bin/python3 -c '
import numpy
a = numpy.arange(1e6).reshape(1000, 1000) % 7
print((a @ a @ a).sum())'
same_as_plain processes /usr/bin/python3 -c '
import multiprocessing
print(sum(multiprocessing.Pool(2).map(abs, range(300000))))'
# shellcheck disable=SC2016
same_as_plain threads perl -Mthreads -e 'print $_->join for map threads->create(sub { my $s; $s += $_ for 1..3e6; $s }), 1..2'
same_as_plain threads node -e 'crypto.pbkdf2("a", "b", 200000, 16, "sha256", (_, key) => console.log(key))'
same_as_plain JVM java Sum.java

same_as_plain OpenMP convert in.png -blur 0x4 -resize 50% ppm:-
same_as_plain OpenMP gm convert in.png -blur 0x4 -resize 50% ppm:-
same_as_plain OpenMP tesseract text.png -
LD_PRELOAD=libomp.so.5 ASAN_OPTIONS=verify_asan_link_order=0 \
    same_as_plain libomp gm convert in.png -blur 0x4 ppm:-
same_as_plain threads vips gaussblur in.png .png 4
same_as_plain threads ffmpeg -v error -f lavfi -i testsrc=d=2:s=640x360 -c:v libx264 -threads 2 -f h264 -
same_as_plain oneTBB /usr/bin/python3 -c '
import pyopenvdb
print(pyopenvdb.createLevelSetSphere(radius=100).activeVoxelCount())'

same_as_plain threads pigz -p2 -c numbers.txt
same_as_plain threads lbzip2 -n2 -c numbers.txt
expect_equal "lbzip2's wait for a signal is no delay" "" "$(answer report '.fixes[0].kind | select(. == "blocked")')"
same_as_plain threads rg --no-config -j2 -c '^777777$' numbers.txt Sum.java
same_as_plain threads git -C "$ROOT" grep -c --threads 2 vector_push
same_as_plain threads sqlite3 :memory: 'pragma threads = 2;
    select count(*) from (select value from generate_series(1, 1000000) order by value * 7919 % 1000003)'
# man puts its children under seccomp.
same_as_plain processes man -l "$(find "$BUILD" -name 'strandprof.1' -print -quit)"

# Debian's redis-server is a link to this file. It allocates with jemalloc.
ln -s "$(command -v redis-check-rdb)" redis-server
same_on_terminal 'ready to accept' $'\3' -- ./redis-server --port 0 --unixsocket redis.socket --save '' --io-threads 2
expect_equal "redis ends cleanly on Ctrl-C" "typed 1, status 0 true" "$ending $(answer report .complete)"
