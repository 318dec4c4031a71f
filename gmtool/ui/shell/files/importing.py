"""Whatever comes in goes to the place that understands it."""

from functools import partial
from pathlib import Path

from gmtool.errors import Refusal
from gmtool.rules.engine.play import Command, run
from gmtool.storage.transfer import is_transfer, read_transfer
from gmtool.ui.shell.files import dialog
from gmtool.ui.shell.files.exporting import export_template
from gmtool.ui.shell.files.new_session import NewSessionDialog
from gmtool.ui.shell.files.open_session import OpenSession
from gmtool.ui.shell.files.progress import wait_for
from gmtool.ui.shell.files.roster_dialog import RosterDialog

_ROSTERS = (".csv", ".tsv", ".txt", ".xlsx", ".xlsm", ".xlsb", ".xls", ".ods", ".numbers")


def _take_in(current: OpenSession, command: Command, news: str) -> None:
    """Like a dispatch, but off the UI thread, because there may be thousands."""
    controller = current.context.controller
    session = controller.session
    outcome = wait_for(current.window, "Importing", lambda: run(session, command, controller.dice))
    if controller.session is not session:
        raise Refusal("The session changed during the import. Import again.")
    controller.replace(outcome.session, outcome.step)
    current.context.notify(
        "Nothing has changed: it is all here already." if outcome.session is session else news, "good"
    )


def new_session_dialog(current: OpenSession) -> NewSessionDialog:
    made = NewSessionDialog(current.window, current.sessions.begin)
    made.present()
    return made


def roster_dialog(current: OpenSession) -> RosterDialog:
    made = RosterDialog(
        current.window, current.context.session, partial(_take_in, current), partial(export_template, current)
    )
    made.present()
    return made


def _receive(current: OpenSession, path: Path) -> None:
    session = current.context.session
    part = wait_for(current.window, f"Reading {path.name}", lambda: read_transfer(path, session))
    replaced = part.namesakes(session)
    _take_in(current, part, f"Imported {part.description}{f', in place of {replaced}' if replaced else ''}.")


def choose_transfer(current: OpenSession) -> None:
    if path := dialog.ask_path(
        current.window, "Import characters, foes and encounters", "gmtool files (*.json)"
    ):
        _receive(current, path)


def take_file(current: OpenSession, path: Path) -> None:
    if path.suffix.lower() == ".toml":
        new_session_dialog(current).form.use_ruleset(path)
    elif path.suffix.lower() in _ROSTERS:
        roster_dialog(current).load(path)
    elif path.suffix.lower() != ".json":
        # A picture that was saved from the web may have any ending, and anything else gets its message.
        current.context.images_offered.emit([path])
    elif wait_for(current.window, f"Reading {path.name}", lambda: is_transfer(path)):
        _receive(current, path)
    else:
        current.sessions.open(path)
