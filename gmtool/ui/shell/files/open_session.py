"""A session's window joined to its file."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace
from PySide6.QtCore import QEvent, QLockFile, QObject
from PySide6.QtWidgets import QDialog, QWidget

from gmtool.control.controller import Controller
from gmtool.control.document import Document
from gmtool.control.folders import keeper_of
from gmtool.control.lock import take_lock
from gmtool.errors import Refusal
from gmtool.model.session import Session
from gmtool.rules.engine.pictures import image_uses
from gmtool.rules.engine.wording import series
from gmtool.storage.keeper import Keeper, Trouble
from gmtool.ui.shell.files import dialog, recent
from gmtool.ui.shell.files.drops import Drops
from gmtool.ui.shell.files.menu import add_file_menu
from gmtool.ui.shell.files.progress import T, wait_for
from gmtool.ui.shell.main_window import MainWindow
from gmtool.ui.widgets.pictures import is_readable
from gmtool.ui.widgets.text import tip

if TYPE_CHECKING:
    from gmtool.ui.shell.application import Application

_SAVING = "saving"


class OpenSession(QObject):
    def __init__(
        self, application: "Application", session: Session, keeper: Keeper, lock: QLockFile, is_saved: bool
    ) -> None:
        controller = Controller(session)
        window = MainWindow(controller)
        super().__init__(window)
        controller.setParent(window)
        self.application, self.window, self.context = application, window, window.context
        self._shown_trouble: Trouble | None = None
        self._attach(Document(controller, keeper, lock, is_saved))
        window.may_close = self.may_close
        window.closed.connect(self._closed)
        window.installEventFilter(self)
        Drops(window, self.take_file, self.take_cells)
        add_file_menu(self)
        self.context.first_painted.connect(self._greet)

    def _attach(self, document: Document) -> None:
        self.document = document
        document.setParent(self)
        document.state_changed.connect(self._show_state)
        self.window.header.saving.setAccessibleDescription(str(document.path))
        self._show_state()
        recent.remember(document.path, self.context.session)

    def _greet(self) -> None:
        session, keeper = self.context.session, self.document.keeper
        news = ["Changes that could not be saved last time have been recovered."] if keeper.recovered else []
        lost = [use for image, use in image_uses(session) if not is_readable(session.images.get(image))]
        if lost := list(dict.fromkeys(lost)):
            news.append(f"Missing or unreadable, and shown as a placeholder: {series(lost)}.")
        if news:
            self.context.notify(" ".join(news), "warning", [("OK", lambda: None)])

    def attempt(self, act: Callable[[], object]) -> bool:
        """A refusal becomes a notice."""
        try:
            act()
        except Refusal as refusal:
            self.context.notify(str(refusal), "bad", [("OK", lambda: None)])
            return False
        return True

    def _with_keeper(self, text: str, work: Callable[[], T]) -> T:
        self.document.flush()
        return wait_for(self.window, text, lambda: self.document.in_turn(work))

    def _show_state(self) -> None:
        document, trouble = self.document, self.document.trouble
        state = "Not saved" if trouble else "Saving…" if document.unsaved else "Saved"
        self.window.header.show_saving(state, trouble is not None)
        self.window.header.saving.setToolTip(tip(str(document.path)))
        if trouble != self._shown_trouble:
            self._shown_trouble = trouble
            if trouble:
                self._show_trouble(trouble)
            else:
                self.context.notice_withdrawn.emit(_SAVING)

    def _show_trouble(self, trouble: Trouble) -> None:
        name = self.document.path.name
        choices: list[tuple[str, Callable[[], object]]] = [("Save As…", self.save_as)]
        if trouble.changed_outside:
            text = (
                f"{name} was changed outside this window. Whichever version you drop stays among the backups."
            )
            choices[:0] = [
                ("Keep this one", lambda: self.attempt(self._keep_mine)),
                ("Load the other", lambda: self.attempt(self._load_theirs)),
            ]
        else:
            text = f"{name} cannot be saved: {trouble.cause}. Play on: saving is retried"
            text += ", and a recovery copy is kept." if trouble.has_recovery_copy else "."
        if not trouble.has_recovery_copy:
            text += " No recovery copy can be written either."
        self.context.notify(text, "bad", choices, _SAVING)

    def _keep_mine(self) -> None:
        self._with_keeper("Backing up the other version", self.document.keeper.overrule_file)
        self.document.flush()

    def _load_theirs(self) -> None:
        keeper, mine = self.document.keeper, self.context.session
        theirs = self._with_keeper("Loading the other version", lambda: keeper.follow_file(mine))
        self._become(theirs, "Load the version from outside")

    def restore(self, session: Session) -> None:
        keeper, present = self.document.keeper, self.context.session
        self._with_keeper("Backing up the present state", lambda: keeper.keep(present))
        self._become(session, "Restore a backup")

    def _become(self, session: Session, step: str) -> None:
        if session.ruleset == self.context.ruleset:
            self.context.controller.replace(replace(session, ruleset=self.context.ruleset), step)
            self.document.flush()
            return
        # A window is built for one ruleset.
        keeper = self.document.keeper
        trouble = self.document.in_turn(lambda: keeper.save(session))
        if trouble and not trouble.has_recovery_copy:
            raise Refusal(f"{keeper.path.name} cannot be written: {trouble.cause}.")
        self.application.leave(ask=False)
        self.application.open(keeper.path)

    def save(self) -> None:
        if self.document.flush():
            self.context.notify(f"Saved in {self.document.path}. Every change saves itself.", "good")

    def save_as(self, parent: QWidget | None = None) -> bool:
        old = self.document.path
        folder = old.parent if old.parent.is_dir() else None
        path = dialog.ask_path(
            parent or self.window, "Save the session as", dialog.SESSIONS, old.name, folder
        )
        return path is not None and self.attempt(lambda: self._move_to(path)) and self.document.flush()

    def _move_to(self, path: Path) -> None:
        old, keeper, session = self.document, keeper_of(path), self.context.session
        if keeper.path == old.path:
            self._keep_mine()
            return
        lock = take_lock(path)
        try:
            wait_for(self.window, f"Saving {path.name}", lambda: keeper.take_over(session))
        except Refusal:
            lock.unlock()
            raise
        old.flush()
        old.close()
        old.keeper.drop_recovery_copies()
        old.deleteLater()
        self._attach(Document(old.controller, keeper, lock, is_saved=True))

    def take_file(self, path: Path) -> None:
        from gmtool.ui.shell.files.importing import take_file

        self.attempt(lambda: take_file(self, path))

    def take_cells(self, text: str) -> None:
        from gmtool.ui.shell.files.importing import roster_dialog

        roster_dialog(self).paste(text)

    def may_close(self) -> bool:
        dialogs: list[QDialog] = list(self.window.findChildren(QDialog))
        for sheet in reversed(dialogs):
            # A sheet with unsaved edits stays open, and says so.
            if sheet.isVisible() and not sheet.close():
                sheet.raise_()
                sheet.activateWindow()
                return False
        if self.document.flush():
            return True
        from gmtool.ui.shell.files.unsaved import UnsavedDialog

        return UnsavedDialog(self.window, self.document, self.save_as).ask()

    def _closed(self) -> None:
        self.window.may_close = lambda: True
        self.window.removeEventFilter(self)
        self.window.closed.disconnect(self._closed)
        self.document.close()
        recent.remember(self.document.path, self.context.session)
        self.window.deleteLater()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.WindowActivate:
            self.document.look_for_outside_change()
        return False
