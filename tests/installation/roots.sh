# shellcheck shell=bash
# Sourced by the tests that need a Debian of their own. They run as root, and take minutes.
# shellcheck source=tests/support/harness.sh
source "$(dirname "${BASH_SOURCE[0]}")/../support/harness.sh"
[ "$(id -u)" -eq 0 ] || skip "debootstrap needs root"
"$ROOT/scripts/install-packages" installation

# new_root SUITE [PACKAGES]: in ./root, with an ordinary user named user.
new_root() {
    debootstrap --variant=minbase --include="ca-certificates${2:+,$2}" "$1" root >debootstrap.log || exit 1
    # This machine may reach its package mirrors under names and certificates of its own.
    cp /etc/hosts root/etc
    cp -r /usr/local/share/ca-certificates root/usr/local/share
    chroot root update-ca-certificates >/dev/null
    chroot root useradd --create-home user
}

# as USER COMMAND_LINE: in the root, from that user's home. The mounts end with the command.
as() {
    # shellcheck disable=SC2016
    unshare --mount sh -ec '
        mount -t proc none root/proc; mount --rbind /sys root/sys; mount --rbind /dev root/dev
        exec chroot root su --login "$1" --command "$2"' sh "$@"
}

# expect_profiles WHAT COMMAND: the ordinary user profiles a native and a Java program with it.
expect_profiles() {
    install -m 644 "$ROOT/examples/sort.c" "$TESTS/installation/Sum.java" root/home/user
    expect_match "$1: a native program" "^sort · OpenMP .* recording complete" \
        "$(as user "gcc -O2 -g -fopenmp -o sort sort.c -lm && $2 run ./sort" 2>&1)"
    expect_match "$1: a Java program" "^java · JVM.* tasks · recording complete" \
        "$(as user "javac Sum.java && $2 run java Sum" 2>&1)"
}
