"""The new subcommand."""

import os
from argparse import Namespace
from pathlib import Path

from gmtool.cli.changing import locked
from gmtool.cli.games import ruleset_of
from gmtool.errors import Refusal
from gmtool.storage.cloud import is_gone
from gmtool.storage.samples import new_session
from gmtool.storage.session_file import write_session


def run_new(options: Namespace) -> list[str]:
    path: Path = options.session
    title = os.fsencode(path.stem).decode(errors="replace").strip() or "Session"
    session = new_session(ruleset_of(options.game), title)
    with locked(path, "cannot be written"):
        if not is_gone(path):
            raise Refusal(f"{path.name} already exists. Choose another name.")
        write_session(path, session)
    return [f"Started a session of {session.ruleset.name} in {path}"]
