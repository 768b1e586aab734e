"""session.py [AWAITED KEYS]... -- COMMAND...: on a terminal, types each KEYS once its AWAITED text
has been shown. Prints the screen, and then how many were typed and how the command ended."""
import os
import pty
import signal
import sys

split = sys.argv.index("--")
steps, command = [os.fsencode(word) for word in sys.argv[1:split]], sys.argv[split + 1 :]
child, terminal = pty.fork()
if not child:
    for number in signal.SIGINT, signal.SIGQUIT, signal.SIGTSTP, signal.SIGPIPE:
        signal.signal(number, signal.SIG_DFL)
    os.execvp(command[0], command)

screen, seen, typed = b"", 0, 0
try:
    while chunk := os.read(terminal, 4096):
        screen += chunk
        while steps and (found := screen.find(steps[0], seen)) >= 0:
            seen = found + len(steps.pop(0))
            os.write(terminal, steps.pop(0))
            typed += 1
except OSError:  # How Linux reports that the other side has closed.
    pass
sys.stdout.buffer.write(screen)
print(f"\ntyped {typed}, status {os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])}")
