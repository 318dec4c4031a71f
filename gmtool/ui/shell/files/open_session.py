"""A session's window joined to its file."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QEvent, QLockFile, QObject, Qt
from PySide6.QtWidgets import QDialog, QWidget

from gmtool.control.background import Task, report_progress
from gmtool.control.document import Document
from gmtool.control.lock import take_lock
from gmtool.errors import Refusal
from gmtool.model.session import Session
from gmtool.rules.engine.pictures import image_uses
from gmtool.rules.engine.wording import series
from gmtool.storage.campaign_file import CampaignFile
from gmtool.storage.file_identity import true_path
from gmtool.storage.history.merging import sharing_with
from gmtool.storage.history.recorder import Version
from gmtool.ui.context import Choices
from gmtool.ui.shell.files import dialog, recent
from gmtool.ui.shell.files.progress import wait_for
from gmtool.ui.shell.files.sessions import Sessions
from gmtool.ui.shell.main_window import MainWindow
from gmtool.ui.widgets import theme
from gmtool.ui.widgets.pictures import is_readable
from gmtool.ui.widgets.times import moment_text


def _unreadable_pictures(session: Session) -> list[str]:
    uses = (use for image, use in image_uses(session) if not is_readable(session.images.get(image)))
    return list(dict.fromkeys(uses))


class OpenSession(QObject):
    def __init__(self, sessions: Sessions, file: CampaignFile, lock: QLockFile) -> None:
        document = Document(file, lock)
        window = MainWindow(document.controller)
        super().__init__(window)
        document.controller.setParent(window)
        document.setParent(self)
        self.sessions, self.document, self.file = sessions, document, file
        self.window, self.context = window, window.context
        # The lasting notices that are shown, by key.
        self._troubles: dict[str, str] = {}
        document.state_changed.connect(self._show_state)
        window.may_close = self.may_close
        window.closed.connect(self._closed)
        window.installEventFilter(self)
        theme.application().applicationStateChanged.connect(self._save_on_leaving)
        self.context.first_painted.connect(self._greet)
        self._show_state()
        recent.remember(file.path, self.context.session)

    def _greet(self) -> None:
        def tell(task: Task[list[str]]) -> None:
            if lost := task.result():
                self._tell(f"Missing or unreadable, and shown as a placeholder: {series(lost)}.", "pictures")

        Task(partial(_unreadable_pictures, self.context.session), self, tell)

    def _tell(self, text: str, key: str, choices: Choices = (), leave: str = "OK") -> None:
        """It stays until it is answered."""

        def answer(act: Callable[[], object]) -> None:
            self.context.notice_withdrawn.emit(key)
            self.attempt(act)

        answers = [(caption, partial(answer, act)) for caption, act in (*choices, (leave, lambda: None))]
        self.context.notify(text, "warning", answers, key)

    def attempt(self, act: Callable[[], object]) -> bool:
        """A refusal becomes a notice."""
        try:
            act()
        except Refusal as refusal:
            self.context.notify(str(refusal), "bad", [("OK", lambda: None)])
            return False
        return True

    def _show_state(self) -> None:
        document, history, name = self.document, self.file.history, self.file.path.name
        self.window.header.show_saving(document.state, str(self.file.path))
        text, choices = "", [("Save As…", partial(self.attempt, self.save_as))]
        if document.trouble and document.trouble.changed_outside:
            text = f"{name} was changed outside this window. Whichever version you drop is kept."
            choices[:0] = [
                ("Keep this one", partial(self.attempt, self._keep_mine)),
                ("Load the other", partial(self.attempt, self._load_theirs)),
            ]
        elif document.trouble:
            text = f"{name} cannot be saved: {document.trouble.cause}. Play on: saving is retried"
            text += "." if history.trouble else ", and the history holds every change."
        self._show_trouble("saving", text, choices)
        text = f"The history cannot be kept: {history.trouble}." * bool(history.trouble)
        if text and not document.trouble:
            text += f" Each change goes straight into {name}."
        self._show_trouble("history", text, [("OK", partial(self.context.notice_withdrawn.emit, "history"))])
        self._tell_news()

    def _show_trouble(self, key: str, text: str, choices: Choices) -> None:
        if text != self._troubles.get(key, ""):
            self._troubles[key] = text
            if text:
                self.context.notify(text, "bad", choices, key)
            else:
                self.context.notice_withdrawn.emit(key)

    def _tell_news(self) -> None:
        news, offered = self.file.history.take_news()
        if offered:
            text = f"{news} Play up to {moment_text(offered.at)} never reached the file. The history has it."
            choices = [("Go back to that", partial(self.go_back, offered))]
            self._tell(text.strip(), "offer", choices, "Keep the file's")
        elif news:
            self._tell(news, "news")

    def _keep_mine(self) -> None:
        wait_for(self.window, "Keeping the other version", self.file.overrule)
        self._save()

    def _load_theirs(self) -> None:
        theirs, written = wait_for(self.window, "Loading the other version", self.file.follow)
        self.file.history.wrote(written)
        self._become(theirs, "Load the version from outside")

    def go_back(self, version: Version) -> None:
        def load() -> Session:
            session = version.load()
            self.file.set_present_aside()
            # The id ties the file to this history.
            return replace(session, id=self.context.session.id)

        self._become(wait_for(self.window, "Going back", load), f"Go back to {moment_text(version.at)}")

    def _become(self, session: Session, step: str) -> None:
        self.context.controller.replace(sharing_with(self.context.session, session), step)
        # Unless the session has moved on to a window for another ruleset.
        if self.window.isVisible():
            self._save()

    def _save(self) -> bool:
        return self.document.flush(partial(wait_for, self.window, f"Saving {self.file.path.name}"))

    def save(self) -> None:
        if self._save():
            self.context.notify(f"Saved in {self.file.path}. Every change saves itself.", "good")

    def save_as(self, parent: QWidget | None = None) -> bool:
        old = self.file.path
        folder = old.parent if old.parent.is_dir() else None
        path = dialog.ask_path(
            parent or self.window, "Save the session as", dialog.SESSIONS, old.name, folder
        )
        return path is not None and self.attempt(lambda: self._move_to(path)) and not self.document.unsaved

    def refuse_own_file(self, path: Path) -> None:
        """For anything that is written beside the session."""
        if true_path(path) == self.file.path:
            raise Refusal(f"{path.name} is this session's own file. Choose another name.")

    def _move_to(self, path: Path) -> None:
        if true_path(path) == self.file.path:
            self._keep_mine()
            return
        lock = take_lock(path)
        try:
            self._save()
            wait_for(self.window, f"Saving {path.name}", partial(self.file.save_as, path, report_progress))
            lock, self.document.lock = self.document.lock, lock
        finally:
            lock.unlock()
        self._save()
        recent.remember(self.file.path, self.context.session)

    def may_close(self) -> bool:
        # A field of Prepare is saved when it is left.
        if field := self.window.focusWidget():
            field.clearFocus()
        dialogs: list[QDialog] = list(self.window.findChildren(QDialog))
        with self.window.drafts.kept():
            for sheet in reversed(dialogs):
                # A sheet with unsaved edits stays open, and says so.
                if sheet.isVisible() and not sheet.close():
                    sheet.raise_()
                    sheet.activateWindow()
                    return False
        if self._save():
            return True
        from gmtool.ui.shell.files.unsaved import UnsavedDialog

        return UnsavedDialog(self.window, self.document, self.save_as).ask()

    def _closed(self) -> None:
        self.window.may_close = lambda: True
        self.window.removeEventFilter(self)
        self.window.closed.disconnect(self._closed)
        theme.application().applicationStateChanged.disconnect(self._save_on_leaving)
        self.document.close()
        recent.remember(self.file.path, self.context.session)
        self.window.deleteLater()

    def _save_on_leaving(self, state: Qt.ApplicationState) -> None:
        if state != Qt.ApplicationState.ApplicationActive:
            self.document.save_soon()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.WindowActivate:
            self.document.look_at_file()
        return False
