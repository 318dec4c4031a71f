"""The command line. Each subcommand imports what it needs only when it runs, so that all start quickly."""

from gmtool.cli.arguments import main

__all__ = ["main"]
