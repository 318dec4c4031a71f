"""The running program: the welcome page, or the window of one session."""

import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QLockFile, QObject, Qt, QUrl, Signal
from PySide6.QtGui import QDesktopServices, QFileOpenEvent
from PySide6.QtWidgets import QApplication, QWidget

from gmtool.control.folders import keeper_of, locate_settings, new_session_path
from gmtool.control.lock import take_lock
from gmtool.errors import Refusal
from gmtool.model.session import Session
from gmtool.storage.exporting.recap import day_text, time_text
from gmtool.storage.json_faults import Damaged
from gmtool.storage.keeper import Keeper
from gmtool.ui.context import Choices
from gmtool.ui.shell.files import dialog, recent
from gmtool.ui.shell.files.drops import Drops
from gmtool.ui.shell.files.progress import wait_for
from gmtool.ui.widgets import theme
from gmtool.ui.widgets.displays import show_for_gm

if TYPE_CHECKING:
    from gmtool.ui.shell.files.open_session import OpenSession
    from gmtool.ui.shell.main_window import MainWindow
    from gmtool.ui.shell.welcome import Welcome

_QUIET_SECONDS = 2


class Application(QObject):
    # The GM has closed the last window.
    finished = Signal()
    # An exception that nothing caught, from any thread.
    failed = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.welcome: Welcome | None = None
        self.current: OpenSession | None = None
        self._failed_at: dict[str, float] = {}
        self.failed.connect(self._report, Qt.ConnectionType.QueuedConnection)

    @property
    def window(self) -> "MainWindow | None":
        return self.current.window if self.current else None

    @property
    def _front(self) -> QWidget | None:
        return self.window or self.welcome

    def start(self, path: Path | None = None) -> None:
        if path := path or recent.session_to_resume():
            self.open(path)
        else:
            self.show_welcome()

    def show_welcome(self) -> "Welcome":
        from gmtool.ui.shell.welcome import Welcome

        if self.welcome is None:
            theme.apply_theme()
            self.welcome = Welcome(self)
            self.welcome.closed.connect(self.finished)
            Drops(self.welcome, self.take_file)
            show_for_gm(self.welcome)
        return self.welcome

    def tell(self, problem: str, choices: Choices = ()) -> None:
        if self.window:
            self.window.context.notify(problem, "bad", choices)
        else:
            self.show_welcome().tell(problem, choices)

    def choose_and_open(self) -> None:
        assert self._front is not None
        if path := dialog.ask_path(self._front, "Open a session", dialog.SESSIONS):
            self.open(path)

    def take_file(self, path: Path) -> None:
        """Whatever was dropped on a window."""
        if self.current:
            self.current.take_file(path)
        elif path.suffix.lower() == ".toml":
            self.show_welcome().form.use_ruleset(path)
        elif path.suffix.lower() == ".json":
            self.open(path)
        else:
            self.tell(f"Start or open a session first, then drop {path.name} on it.")

    def open(self, path: Path) -> bool:
        keeper = keeper_of(path)
        if self.current and self.current.document.path == keeper.path:
            self.current.window.activateWindow()
            return True
        return self._enter(keeper, keeper.open, is_saved=True)

    def begin(self, session: Session) -> bool:
        """A new session, which is saved from the start."""
        return self._enter(keeper_of(new_session_path(session.title)), lambda: session, is_saved=False)

    def _enter(self, keeper: Keeper, load: Callable[[], Session], is_saved: bool) -> bool:
        lock = None
        try:
            lock = take_lock(keeper.path)
            session = wait_for(self._front, f"Opening {keeper.path.name}", load)
        except Refusal as refusal:
            rescuable = isinstance(refusal, Damaged) or not os.path.exists(keeper.path)  # noqa: PTH110
            self.tell(str(refusal), self._rescue(keeper) if lock and rescuable else ())
        else:
            if self.leave():
                self._show(session, keeper, lock, is_saved and not keeper.recovered)
                return True
        if lock:
            lock.unlock()
        return False

    def _rescue(self, keeper: Keeper) -> Choices:
        """For a damaged file, or one that has gone."""
        good = wait_for(self._front, "Looking for a backup", keeper.backups.newest_good)
        if good is None:
            return ()
        backup, session = good
        kept: list[Path | None] = []

        def load() -> Session:
            kept.append(keeper.set_damaged_file_aside())
            return session

        def restore() -> None:
            if self._enter(keeper, load, is_saved=False) and self.window and kept[-1]:
                self.window.context.notify(f"Restored. The damaged file is kept as {kept[-1].name}.", "good")

        return [(f"Open the backup of {day_text(backup.at)}, {time_text(backup.at)}", restore)]

    def _show(self, session: Session, keeper: Keeper, lock: QLockFile, is_saved: bool) -> None:
        from gmtool.ui.shell.files.open_session import OpenSession

        self.current = OpenSession(self, session, keeper, lock, is_saved)
        self.current.window.closed.connect(self._window_closed)
        show_for_gm(self.current.window)
        if self.welcome:
            self.welcome.hide()
            self.welcome.deleteLater()
            self.welcome = None

    def _window_closed(self) -> None:
        if self.current:
            self.current = None
            self.finished.emit()

    def leave(self, ask: bool = True) -> bool:
        """Closes the session's window but not the program. False if the GM stays after all."""
        current = self.current
        if current and ask and not current.may_close():
            return False
        self.current = None
        if current:
            current.window.may_close = lambda: True
            current.window.close()
        return True

    def close_session(self) -> None:
        current = self.current
        if current and self.leave():
            recent.remember(current.document.path, current.document.controller.session, resume=False)
            self.show_welcome()

    def save_now(self) -> bool:
        return self.current is None or self.current.document.flush()

    def _report(self, error: BaseException) -> None:
        from gmtool.ui.shell.files.crashes import write_error_log

        if isinstance(error, Refusal):
            self.tell(str(error))
            return
        # A fault in painting strikes again whenever its own notice is shown.
        failure = f"{type(error).__name__}: {error}"[:160]
        last, self._failed_at[failure] = self._failed_at.get(failure, 0), time.time()
        if time.time() - last < _QUIET_SECONDS:
            return
        log = write_error_log(error)
        state = "" if self.current is None else " The session is saved." if self.save_now() else ""
        show_log = partial(QDesktopServices.openUrl, QUrl.fromLocalFile(str(log)))
        self.tell(
            f"Something went wrong inside gmtool ({failure}).{state}",
            [("Show the log", show_log)] if log else [],
        )


class _Program(QApplication):
    # From the Finder or the Dock.
    file_opened = Signal(object)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent):
            self.file_opened.emit(Path(event.file()))
            return True
        return super().event(event)


def run(path: Path | None) -> int:
    locate_settings()
    program = _Program(sys.argv[:1])
    program.setDesktopFileName("gmtool")
    program.setQuitOnLastWindowClosed(False)
    application = Application()
    application.finished.connect(program.quit, Qt.ConnectionType.QueuedConnection)
    program.file_opened.connect(application.take_file, Qt.ConnectionType.QueuedConnection)
    program.commitDataRequest.connect(lambda _: application.save_now())
    sys.excepthook = lambda kind, error, trace: application.failed.emit(error)
    threading.excepthook = lambda failure: application.failed.emit(failure.exc_value)
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    try:
        application.start(path)
    except Exception as error:
        application.failed.emit(error)
    return program.exec()
