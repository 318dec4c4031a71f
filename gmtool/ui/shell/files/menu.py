"""The File menu, and files dropped on the window. What an entry needs is imported when it is used."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtGui import QAction, QGuiApplication
from PySide6.QtWidgets import QMenu

from gmtool.ui.actions import Condition
from gmtool.ui.shell.files.drops import Drops
from gmtool.ui.shell.files.image_drops import take_images
from gmtool.ui.shell.files.open_session import OpenSession
from gmtool.ui.shell.files.recent import recent_sessions
from gmtool.ui.widgets.controls import add_item
from gmtool.ui.widgets.file_choosing import show_file
from gmtool.ui.widgets.offered_images import ImageDrops
from gmtool.ui.widgets.text import shortened


def _fill_recent(current: OpenSession, menu: QMenu) -> None:
    menu.clear()
    for one in recent_sessions():
        if (path := Path(one.path)) != current.file.path:
            text = f"{shortened(one.title, 40)} – {shortened(path.name, 40)}"
            add_item(menu, text, partial(current.sessions.open, path))
    if menu.isEmpty():
        menu.addAction("No other sessions yet").setEnabled(False)


def _new(current: OpenSession) -> None:
    from gmtool.ui.shell.files.importing import new_session_dialog

    new_session_dialog(current)


def _history(current: OpenSession) -> None:
    from gmtool.ui.shell.files.history_window import HistoryWindow

    HistoryWindow(current).present()


def _import_roster(current: OpenSession) -> None:
    from gmtool.ui.shell.files.importing import roster_dialog

    roster_dialog(current)


def _take_cells(current: OpenSession, text: str) -> None:
    from gmtool.ui.shell.files.importing import roster_dialog

    roster_dialog(current).paste(text)


def _take_file(current: OpenSession, path: Path) -> None:
    from gmtool.ui.shell.files import importing

    importing.take_file(current, path)


def _import_transfer(current: OpenSession) -> None:
    from gmtool.ui.shell.files.importing import choose_transfer

    choose_transfer(current)


def _choose_note(current: OpenSession) -> None:
    from gmtool.ui.shell.files.notes import choose_note

    choose_note(current)


def _choose_notes(current: OpenSession) -> None:
    from gmtool.ui.shell.files.notes import choose_notes

    choose_notes(current)


def _table_picture(current: OpenSession) -> None:
    from gmtool.ui.shell.files.exporting import export_table_picture

    export_table_picture(current)


def _export_notes(current: OpenSession) -> None:
    from gmtool.ui.shell.files.notes import export_notes

    export_notes(current)


def _recap(current: OpenSession, evening: int = 0) -> None:
    from gmtool.ui.shell.files.exporting import export_recap

    export_recap(current, evening)


def _character_sheets(current: OpenSession) -> None:
    from gmtool.ui.shell.files.exporting import export_character_sheets

    export_character_sheets(current)


def _party_sheet(current: OpenSession) -> None:
    from gmtool.ui.shell.files.exporting import export_party_sheet

    export_party_sheet(current)


def _foes(current: OpenSession) -> None:
    from gmtool.ui.shell.files.exporting import export_foes

    export_foes(current)


def _roster(current: OpenSession) -> None:
    from gmtool.ui.shell.files.exporting import export_roster

    export_roster(current)


def _template(current: OpenSession) -> None:
    from gmtool.ui.shell.files.exporting import export_template

    export_template(current)


def _transfer(current: OpenSession) -> None:
    from gmtool.ui.shell.files.exporting import export_transfer

    export_transfer(current)


def _ruleset(current: OpenSession) -> None:
    from gmtool.ui.shell.files.exporting import export_ruleset

    export_ruleset(current)


def _paste(current: OpenSession) -> None:
    _take_cells(current, QGuiApplication.clipboard().text())


def _show_folder(current: OpenSession) -> None:
    show_file(current.file.path.parent)


def take_file(current: OpenSession, path: Path) -> None:
    current.attempt(partial(_take_file, current, path))


def add_file_menu(current: OpenSession) -> None:
    sessions, actions = current.sessions, current.context.actions
    Drops(
        current.window,
        partial(take_file, current),
        partial(current.context.notify, tone="bad"),
        partial(_take_cells, current),
    )
    # The later filter is asked first.
    ImageDrops(current.window, partial(take_images, current.context))

    def add(
        key: str,
        text: str,
        act: Callable[[OpenSession], object],
        section: int,
        keys: str = "",
        menu: str = "File",
        enabled: Condition | None = None,
    ) -> None:
        actions.add(
            f"file.{key}",
            menu,
            text,
            partial(current.attempt, partial(act, current)),
            keys,
            section,
            enabled=enabled,
        )

    add("new", "New Session…", _new, 0, "Ctrl+N")
    actions.add("file.open", "File", "Open…", sessions.choose_and_open, "Ctrl+O")
    recent = actions.menu("File/Open Recent")
    recent.aboutToShow.connect(partial(_fill_recent, current, recent))

    add("save", "Save Now", OpenSession.save, 1, "Ctrl+S")
    add("save_as", "Save As…", OpenSession.save_as, 1, "Ctrl+Shift+S")
    add("history", "History…", _history, 1, "Ctrl+Shift+Y")
    add("folder", "Show the Session's Folder", _show_folder, 1)

    add("import", "Import Roster…", _import_roster, 2)
    current.context.import_wanted.connect(actions["file.import"].trigger)
    add("paste", "Paste Roster from a Spreadsheet…", _paste, 2)
    add("import_notes", "Import a Folder of Notes…", _choose_notes, 2)
    add("import_note", "Import a Markdown File…", _choose_note, 2)
    add("receive", "Import Scenes, Characters, Foes and Encounters…", _import_transfer, 2)
    actions.menu("File/Export", 2)
    export = partial(add, menu="File/Export")
    of_party = partial(export, enabled=lambda: current.context.session.party)
    export("export_recap", "Evening's Recap…", _recap, 0)
    current.context.recap_wanted.connect(lambda evening: current.attempt(partial(_recap, current, evening)))
    of_party("export_character_sheets", "Character Sheets as PDF…", _character_sheets, 0)
    of_party("export_party_sheet", "Party Sheet as PDF…", _party_sheet, 0)
    export("export_foes", "Foes as PDF…", _foes, 0, enabled=lambda: current.context.session.library)
    export("export_table", "Table Screen as a Picture…", _table_picture, 0)
    export("export_roster", "Roster as CSV…", _roster, 1)
    export("export_template", "Blank Roster Template…", _template, 1)
    export("export_notes", "Notes as a Markdown Folder…", _export_notes, 2)
    export("export_transfer", "Scenes, Characters, Foes and Encounters…", _transfer, 2)
    export("export_ruleset", "Ruleset to Edit…", _ruleset, 2)

    actions.add("file.close", "File", "Close Session", sessions.close_session, "Ctrl+W", 3)
    leave = actions.add("file.quit", "File", "Quit", current.window.close, "Ctrl+Q", 3)
    leave.setMenuRole(QAction.MenuRole.QuitRole)
