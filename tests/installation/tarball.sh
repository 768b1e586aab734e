#!/usr/bin/env bash
# The tarball, unpacked by an ordinary user on an older glibc: Debian 11's.
# shellcheck source=tests/installation/roots.sh
source "$(dirname "$0")/roots.sh"

tarball=$ROOT/$("$ROOT/scripts/package" tarball) || exit 1
new_root bullseye gcc,libc6-dev,xz-utils
as root "apt-get -qq update && apt-get -qq install -y --no-install-recommends openjdk-17-jdk-headless" >apt.log 2>&1
install -m 644 "$tarball" root/home/user/strandprof.tar.gz
as user "mkdir tools && tar -C tools --strip-components=1 -xf strandprof.tar.gz"

expect_profiles "the tarball" tools/bin/strandprof
expect_match "threads" "^xz · threads .* recording complete" \
    "$(as user "seq 3000000 | tools/bin/strandprof run xz -T2 -1 >numbers.xz" 2>&1)"
expect_equal "their output" 3000000 "$(as user "xz -dc numbers.xz | tail -n 1")"
expect_equal "nothing in it needs a glibc after 2.28" GLIBC_2.28 \
    "$({ echo GLIBC_2.28 && find root/home/user/tools -type f -exec objdump -T {} + 2>/dev/null; } |
        grep -o 'GLIBC_[0-9.]*' | sort -V | tail -n 1)"
