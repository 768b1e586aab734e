#!/usr/bin/env bash
# The README's two commands, an installation from a git URL, and the .deb, in a new Debian 12.
# shellcheck source=tests/installation/roots.sh
source "$(dirname "$0")/roots.sh"

new_root bookworm git
commit_sources root/srv/strandprof.git
as root "git clone -q file:///srv/strandprof.git"
expect_match "scripts/demo" "Fix first" "$(as root "strandprof/scripts/demo" 2>&1)"
as root "strandprof/scripts/test"
expect_equal "scripts/test" 0 $?

as root "cmake --install strandprof/build --prefix /opt/strandprof >/dev/null && strandprof/scripts/package deb"
as root "apt-get -qq install -y ./strandprof/dist/*.deb >/dev/null && rm -rf strandprof"
expect_profiles "from git" /opt/strandprof/bin/strandprof
expect_profiles "from the package" strandprof
