"""terminal.py KEYS... -- COMMAND...: types each KEYS at the next prompt, and prints the screen."""

import os
import pty
import sys
import termios
import time

split = sys.argv.index("--")
keys, command = sys.argv[1:split], sys.argv[split + 1 :]
child, terminal = pty.fork()
if not child:
    os.execvpe(command[0], command, {**os.environ, "TERM": "xterm", "NO_COLOR": "1"})

screen = b""
try:
    while chunk := os.read(terminal, 4096):
        screen += chunk
        if keys and screen.endswith(b"\n> "):
            # The prompt is shown before the terminal stops editing lines itself.
            while termios.tcgetattr(terminal)[3] & termios.ICANON:
                time.sleep(0.001)
            os.write(terminal, keys.pop(0).encode())
except OSError:  # How Linux reports that the other side has closed.
    pass
sys.stdout.buffer.write(screen)
sys.exit(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]))
