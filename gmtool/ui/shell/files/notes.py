"""Markdown notes, in and out."""

from functools import partial
from pathlib import Path

from gmtool.control.background import report_progress
from gmtool.rules.engine.wording import counted
from gmtool.storage.disk import file_stem, unused_paths
from gmtool.storage.notes.exporting import write_notes
from gmtool.storage.notes.importing import read_notes
from gmtool.ui.shell.files import dialog
from gmtool.ui.shell.files.notes_report import NotesReportDialog
from gmtool.ui.shell.files.open_session import OpenSession
from gmtool.ui.shell.files.progress import wait_for
from gmtool.ui.shell.files.taking_in import take_in
from gmtool.ui.widgets.file_choosing import show_file


def import_notes(current: OpenSession, path: Path, encoding: str = "", overwrite: bool = False) -> None:
    controller, session = current.context.controller, current.context.session
    read = partial(read_notes, path, session, encoding, overwrite, report_progress)
    command, report = wait_for(current.window, f"Reading {path.name}", read)
    has_changed = take_in(current, session, command)
    after = controller.session

    def again(encoding: str, overwrite: bool) -> None:
        if has_changed and controller.session is after:
            controller.undo()
        current.attempt(partial(import_notes, current, path, encoding, overwrite))

    NotesReportDialog(current.window, command.source, report, encoding, again).present()


def choose_note(current: OpenSession) -> None:
    if path := dialog.ask_path(current.window, "Import a Markdown file", "Markdown (*.md *.markdown *.txt)"):
        import_notes(current, path)


def choose_notes(current: OpenSession) -> None:
    if path := dialog.ask_path(current.window, "Import a folder of notes", dialog.FOLDER):
        import_notes(current, path)


def export_notes(current: OpenSession) -> None:
    session = current.context.session
    if parent := dialog.ask_path(current.window, "Choose where the folder of notes goes", dialog.FOLDER):
        folder = next(unused_paths(parent, f"{file_stem(session.title)} notes", ""))
        count = wait_for(
            current.window, f"Writing {folder.name}", partial(write_notes, folder, session, report_progress)
        )
        news = f"Exported {counted(count, 'note')} to {folder.name}, secrets and all."
        current.context.notify(news, "good", [("Show", partial(show_file, folder))])
