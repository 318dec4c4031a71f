"""Whatever comes in goes to the place that understands it."""

from functools import partial
from pathlib import Path

from gmtool.control.pictures import UNIVERSAL_VTT
from gmtool.rules.engine.play import Command
from gmtool.storage.notes.folder import is_notes
from gmtool.storage.transfer import is_transfer, read_transfer
from gmtool.ui.prepare.map.loading import add_map_scene
from gmtool.ui.shell.files import dialog
from gmtool.ui.shell.files.exporting import export_template
from gmtool.ui.shell.files.new_session import NewSessionDialog
from gmtool.ui.shell.files.open_session import OpenSession
from gmtool.ui.shell.files.progress import wait_for
from gmtool.ui.shell.files.roster_dialog import RosterDialog
from gmtool.ui.shell.files.taking_in import take_in

_ROSTERS = (".csv", ".tsv", ".txt", ".xlsx", ".xlsm", ".xlsb", ".xls", ".ods", ".numbers")


def _take_in(current: OpenSession, command: Command, news: str) -> None:
    has_changed = take_in(current, current.context.session, command)
    current.context.notify(news if has_changed else "Nothing has changed: it is all here already.", "good")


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


def _import_transfer(current: OpenSession, path: Path) -> None:
    session = current.context.session
    part = wait_for(current.window, f"Reading {path.name}", lambda: read_transfer(path, session))
    _take_in(current, part, part.news(session))


def choose_transfer(current: OpenSession) -> None:
    if path := dialog.ask_path(
        current.window, "Import scenes, characters, foes and encounters", "gmtool files (*.json)"
    ):
        _import_transfer(current, path)


def take_file(current: OpenSession, path: Path) -> None:
    if is_notes(path):
        from gmtool.ui.shell.files.notes import import_notes

        import_notes(current, path)
    elif path.suffix.lower() == ".toml":
        new_session_dialog(current).form.use_ruleset(path)
    elif path.suffix.lower() in UNIVERSAL_VTT:
        add_map_scene(current.context, path)
    elif path.suffix.lower() in _ROSTERS:
        roster_dialog(current).load(path)
    elif path.suffix.lower() != ".json":
        # A picture that was saved from the web may have any ending, and anything else gets its message.
        current.context.images_offered.emit([path])
    elif wait_for(current.window, f"Reading {path.name}", lambda: is_transfer(path)):
        _import_transfer(current, path)
    else:
        current.sessions.open(path)
