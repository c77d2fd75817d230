"""Runs a command on a terminal of 40 columns by 15 lines, and prints what it shows."""

import fcntl
import os
import pty
import struct
import subprocess
import sys
import termios

ours, theirs = pty.openpty()
fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("HHHH", 15, 40, 0, 0))
child = subprocess.Popen(sys.argv[1:], stdin=theirs, stdout=theirs, stderr=theirs)
os.close(theirs)
shown = b""
try:
    while chunk := os.read(ours, 1 << 16):
        shown += chunk
except OSError:  # Linux's way to say that the other end is closed.
    pass
shown = shown.replace(b"\r\n", b"\n").replace(b"\r", b"<CR>").replace(b"\033", b"^")
sys.stdout.buffer.write(shown)
sys.exit(child.wait())
