#!/usr/bin/env bash
# Debian's programs behave as they do unrecorded, and get sensible reports. tests/slow has more.
# shellcheck source=tests/support/real_programs.sh
source "$(dirname "$0")/../support/real_programs.sh"

seq 200000 >numbers.txt
same_as_plain '^$' gcc -O2 -D_GNU_SOURCE -S -o - "$ROOT/examples/job_system/jobs.c"
same_as_plain threads sort --parallel=2 -S 100M -r numbers.txt
same_as_plain threads zstd -T2 -c numbers.txt
same_as_plain threads xz -T2 -0 --block-size=200k -c numbers.txt
same_as_plain processes sh -c 'zstd -c numbers.txt | zstd -d | sort -rn | head -n 3; exit 3'
same_as_plain threads /usr/bin/python3 -c '
from concurrent.futures import ThreadPoolExecutor
print(sum(ThreadPoolExecutor(2).map(abs, range(500))))'

for sanitizer in gcc:address clang:address gcc:thread; do
    compile "${sanitizer%:*}" "$sanitizer" threads/locking_pair.c -fsanitize="${sanitizer#*:}"
    # ThreadSanitizer cannot always live with randomised addresses.
    if setarch -R true; then
        same_as_plain threads setarch -R "./$sanitizer"
    else
        echo "SKIPPED: $sanitizer needs address randomisation switched off"
    fi
done

same_on_terminal Serving $'\3' -- /usr/bin/python3 -c '
import socketserver
with socketserver.TCPServer(("127.0.0.1", 0), socketserver.BaseRequestHandler) as server:
    try:
        print("Serving", flush=True)
        server.serve_forever()
    except KeyboardInterrupt:
        exit(6)'
expect_equal "a server ends its own way on Ctrl-C" "typed 1, status 6 true" "$ending $(answer report .complete)"
same_on_terminal 42 $'\3' -- sh -c 'echo 42; exec sleep 60'
expect_equal "and what Ctrl-C kills is incomplete" "typed 1, status -2 false" "$ending $(answer report .complete)"

# shellcheck disable=SC2016
same_on_terminal 'ready> ' $'sh -c \'echo $((6 * 7)); exec cat\'\r' 42 $'\x1a' \
    Stopped '' 'ready> ' $'fg; exit $(($? + 5))\r' 'exec cat' $'\4' \
    -- env PS1='ready> ' bash --norc --noediting +o history
expect_equal "a shell keeps its job control" "typed 5, status 5" "$ending"
