"""The command `solve`, which is also `python -m sapper`: it runs the program that the package carries."""

import os
import signal
import subprocess
import sys

from ._program import program


def main() -> None:
    command = [program(), *sys.argv[1:]]
    if sys.platform == "win32":  # there, exec would return to the shell at once
        signal.signal(signal.SIGINT, lambda *_: None)  # the program gets Ctrl-C too, and decides when to stop
        sys.exit(subprocess.call(command))
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # Python ignores it, and the program would inherit that
    os.execv(command[0], command)


if __name__ == "__main__":
    main()
