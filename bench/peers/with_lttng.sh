#!/usr/bin/env bash
# with_lttng.sh COMMAND...: traces it with a session daemon of its own. Run this as the first
# process of new pid, mount and network namespaces, so that the daemon is private and ends with it.
set -euo pipefail
mount -t tmpfs none /run
mount -t tmpfs none /dev/shm
export LTTNG_HOME=$PWD
rm -rf lttng_trace
{
    lttng-sessiond --background --no-kernel --group=root --load=/run
    lttng create --output="$PWD/lttng_trace"
    # Large enough that no event is discarded, which would be cheaper than recording it.
    lttng enable-channel --userspace --subbuf-size=8M --num-subbuf=8 roomy
    lttng enable-event --userspace --channel=roomy 'bench:*'
    lttng start
} >lttng.log 2>&1
"$@"
