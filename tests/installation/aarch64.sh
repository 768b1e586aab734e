#!/usr/bin/env bash
# aarch64.sh [CASE...]: cross-compiles for aarch64, and runs the recorder's tests under qemu-user.
set -euo pipefail
cd "$(dirname "$0")/../.."
scripts/install-packages build test installation
build=$PWD/build-aarch64
sysroot=$build/sysroot

if [ ! -d "$sysroot" ]; then
    mkdir -p "$build"
    libraries=$(grep -h '^\(lib\|zlib\).*-dev$' scripts/packages/{build,test}-*.txt | grep -v mpi | paste -sd,)
    mmdebstrap -q --variant=extract --architectures=arm64 --skip=check/qemu \
        --include="libstdc++-12-dev,$libraries" bookworm "$sysroot"
    find "$sysroot" -lname '/*' -printf '%l\n%p\n' | while read -r target && read -r link; do
        ln -sfn "$sysroot$target" "$link"
    done
fi

# The tests name their compilers, so those names are given to cross-compilers.
mkdir -p "$build/compilers"
stand_in() {
    printf '#!/bin/sh\nexec %s --sysroot="%s" "$@"\n' "$2" "$sysroot" >"$build/compilers/$1"
    chmod +x "$build/compilers/$1"
}
llvm=$(echo "$sysroot"/usr/lib/llvm-*/lib)
for_clang="--target=aarch64-linux-gnu -L$llvm -Qunused-arguments"
stand_in gcc aarch64-linux-gnu-gcc
stand_in g++ aarch64-linux-gnu-g++
stand_in clang "$(command -v clang) $for_clang"
stand_in clang++ "$(command -v clang++) $for_clang"

PKG_CONFIG_SYSROOT_DIR=$sysroot PKG_CONFIG_LIBDIR=$sysroot/usr/lib/aarch64-linux-gnu/pkgconfig \
    CC=aarch64-linux-gnu-gcc CXX=aarch64-linux-gnu-g++ scripts/build "$build" \
    -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64 -DCMAKE_SYSROOT="$sysroot" \
    -DCMAKE_FIND_ROOT_PATH_MODE_{LIBRARY,INCLUDE}=ONLY -DSTRANDPROF_TESTS=ON -DSTRANDPROF_WERROR=ON

[ $# -gt 0 ] || set -- '.*_test' openmp_tasks openmp_teams openmp_random task_api threads sites
# Each thread that qemu starts takes it longer than the last.
export STRESSED_JOINS=300
# Only inside this namespace does the kernel hand Arm programs to qemu.
# shellcheck disable=SC2016
PATH=$build/compilers:$PATH QEMU_LD_PREFIX=$sysroot unshare --map-root-user --mount sh -ec '
    mount -t binfmt_misc none /proc/sys/fs/binfmt_misc
    cat /usr/lib/binfmt.d/qemu-aarch64.conf >/proc/sys/fs/binfmt_misc/register
    exec ctest --output-on-failure "$@"' sh --test-dir "$build" -R "^($(IFS='|' && echo "$*"))$"
