"""The `antumbra` command."""

import shutil
import signal
import sys
from pathlib import Path

from antumbra._native import run_command


def main() -> None:
    """Run the command line with this process's arguments, and exit with its status."""
    # The command handles Ctrl-C itself, or ends on it.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    script = shutil.which("antumbra" if __name__ == "__main__" else sys.argv[0])
    sys.exit(run_command(Path(script).absolute() if script else None, sys.argv))


if __name__ == "__main__":
    main()
