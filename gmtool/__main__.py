"""Lets `python -m gmtool` and the packaged program start the same way as the `gmtool` command."""

import sys

from gmtool.cli import main

if __name__ == "__main__":
    sys.exit(main())
