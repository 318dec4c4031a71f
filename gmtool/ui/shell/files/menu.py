"""The File menu. What each entry needs is imported when it is used."""

from collections.abc import Callable
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QUrl
from PySide6.QtGui import QAction, QDesktopServices, QGuiApplication
from PySide6.QtWidgets import QMenu

from gmtool.ui.shell.files.recent import recent_sessions
from gmtool.ui.widgets.controls import add_item
from gmtool.ui.widgets.text import shortened

if TYPE_CHECKING:
    from gmtool.ui.shell.files.open_session import OpenSession


def _fill_recent(current: "OpenSession", menu: QMenu) -> None:
    menu.clear()
    for one in recent_sessions():
        if (path := Path(one.path)) != current.document.path:
            text = f"{shortened(one.title, 40)} – {shortened(path.name, 40)}"
            add_item(menu, text, partial(current.application.open, path))
    if menu.isEmpty():
        menu.addAction("No other sessions yet").setEnabled(False)


def add_file_menu(current: "OpenSession") -> None:
    application, actions = current.application, current.context.actions
    add = actions.add

    def later(module: str, function: str) -> Callable[[], object]:
        def act() -> None:
            getattr(import_module(f"gmtool.ui.shell.files.{module}"), function)(current)

        return partial(current.attempt, act)

    def paste() -> None:
        current.take_cells(QGuiApplication.clipboard().text())

    def show_folder() -> None:
        QDesktopServices.openUrl(QUrl.fromLocalFile(str(current.document.path.parent)))

    add("file.new", "File", "New Session…", later("importing", "new_session_dialog"), "Ctrl+N")
    add("file.open", "File", "Open…", application.choose_and_open, "Ctrl+O")
    recent = actions.menu("File/Open Recent")
    recent.aboutToShow.connect(partial(_fill_recent, current, recent))

    add("file.save", "File", "Save Now", current.save, "Ctrl+S", 1)
    add("file.save_as", "File", "Save As…", current.save_as, "Ctrl+Shift+S", 1)
    add("file.restore", "File", "Restore Backup…", later("restore", "restore_dialog"), section=1)
    add("file.folder", "File", "Show the Session's Folder", show_folder, section=1)

    add("file.import", "File", "Import Roster…", later("importing", "roster_dialog"), section=2)
    add("file.paste", "File", "Paste Roster from a Spreadsheet…", paste, section=2)
    transfer = later("importing", "choose_transfer")
    add("file.receive", "File", "Import Characters, Foes and Encounters…", transfer, section=2)
    actions.menu("File/Export", 2)
    for section, function, text in (
        (0, "recap", "Evening's Recap…"),
        (0, "character_sheets", "Character Sheets as PDF…"),
        (0, "party_sheet", "Party Sheet as PDF…"),
        (1, "roster", "Roster as CSV…"),
        (1, "template", "Blank Roster Template…"),
        (2, "transfer", "Characters, Foes and Encounters…"),
        (2, "ruleset", "Ruleset to Edit…"),
    ):
        export = later("exporting", f"export_{function}")
        add(f"file.export_{function}", "File/Export", text, export, section=section)

    add("file.close", "File", "Close Session", application.close_session, "Ctrl+W", 3)
    add("file.quit", "File", "Quit", current.window.close, "Ctrl+Q", 3).setMenuRole(QAction.MenuRole.QuitRole)
