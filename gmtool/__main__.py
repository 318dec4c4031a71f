"""Lets `python -m gmtool` and the packaged program start the same way as the `gmtool` command."""

import sys

from gmtool.cli import main

if __name__ == "__main__":
    if getattr(sys, "frozen", False):
        from multiprocessing import freeze_support

        # A worker process is this same program, and goes no further than here.
        freeze_support()
    sys.exit(main())
