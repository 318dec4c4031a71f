"""The running program: the welcome page, or the window of one session."""

import signal
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QLockFile, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication, QWidget

from gmtool.control.background import report_progress
from gmtool.control.folders import data_folder, locate_settings, new_session_path
from gmtool.control.lock import take_lock
from gmtool.errors import Refusal
from gmtool.model.session import Session
from gmtool.storage.campaign_file import CampaignFile
from gmtool.storage.cloud import is_gone
from gmtool.storage.json_faults import Damaged
from gmtool.ui.context import Choices
from gmtool.ui.prepare.game import THE_GAME
from gmtool.ui.shell import text_size
from gmtool.ui.shell.files import dialog, recent
from gmtool.ui.shell.files.drops import Drops
from gmtool.ui.shell.files.progress import wait_for
from gmtool.ui.widgets import theme
from gmtool.ui.widgets.displays import show_for_gm
from gmtool.ui.widgets.file_choosing import show_file
from gmtool.ui.widgets.times import moment_text

if TYPE_CHECKING:
    from gmtool.ui.shell.files.open_session import OpenSession
    from gmtool.ui.shell.main_window import MainWindow
    from gmtool.ui.shell.welcome import Welcome

_QUIET_SECONDS = 2
_AFTER_LAUNCH_MS = 1000


class Application(QObject):
    # The GM has closed the last window.
    finished = Signal()
    # An exception that nothing caught.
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
            Drops(self.welcome, self.take_file, self.tell)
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
            from gmtool.ui.shell.files.menu import take_file

            take_file(self.current, path)
        elif path.suffix.lower() == ".toml":
            self.show_welcome().form.use_ruleset(path)
        elif path.suffix.lower() == ".json":
            self.open(path)
        else:
            self.tell(f"Start or open a session first, then drop {path.name} on it.")

    def open(self, path: Path) -> bool:
        file = CampaignFile(path, data_folder())
        if self.current and self.current.file.path == file.path:
            self.current.window.activateWindow()
            return True
        return self._enter(file, partial(file.open, report_progress))

    def begin(self, session: Session) -> bool:
        """A new session, which is saved from the start. One whose game is still to be made opens at that."""
        from gmtool.storage.rulesets import blank_game

        file = CampaignFile(new_session_path(session.title), data_folder())
        is_begun = self._enter(file, partial(file.begin, session))
        if is_begun and self.window and session.ruleset == blank_game():
            self.window.views.show_page(THE_GAME)
        return is_begun

    def _enter(self, file: CampaignFile, load: Callable[[], object]) -> bool:
        with ExitStack() as unless_shown:
            lock = None
            try:
                lock = take_lock(file.path)
                unless_shown.callback(lock.unlock)
                unless_shown.callback(file.history.close)
                wait_for(self._front, f"Opening {file.path.name}", load)
            except Refusal as refusal:
                rescuable = lock and (isinstance(refusal, Damaged) or is_gone(file.path))
                choices = self._rescue(file) if rescuable else ()
                self.tell(f"{refusal} {file.history.take_news()[0]}".strip(), choices)
                return False
            if not self.leave():
                return False
            self._show(file, lock)
            unless_shown.pop_all()
        return True

    def _rescue(self, lost: CampaignFile) -> Choices:
        """For a damaged file, or one that has gone."""
        good = wait_for(self._front, "Looking in the history", lost.last_good)
        if good is None:
            return ()
        version, session = good

        def restore() -> None:
            file = CampaignFile(lost.path, data_folder())
            self._enter(file, partial(file.rescue, session))

        moved = [("Find the file…", self.choose_and_open)] * is_gone(lost.path)
        return [(f"Open it as it was on {moment_text(version.at)}", restore), *moved]

    def _rebuild_window(self) -> None:
        """For a step with another ruleset. The file stays open."""
        assert self.current
        file, lock = self.current.document.hand_over()
        page = self.current.window.views.open_page
        self.leave(ask=False)
        self._show(file, lock)
        if page:
            self.current.window.views.show_page(page)
            context = self.current.context
            context.notify(f"The campaign now plays by these rules of {context.ruleset.name}.", "good")
        self.save_now()

    def _show(self, file: CampaignFile, lock: QLockFile) -> None:
        from gmtool.ui.shell.files.menu import add_file_menu
        from gmtool.ui.shell.files.open_session import OpenSession

        self.current = OpenSession(self, file, lock)
        add_file_menu(self.current)
        self.current.window.closed.connect(self._window_closed)
        self.current.document.controller.ruleset_changed.connect(self._rebuild_window)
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
            recent.remember(current.file.path, current.context.session, resume=False)
            self.show_welcome()

    def save_now(self) -> bool:
        return self.current is None or self.current.document.flush()

    def save_before_sleep(self) -> None:
        from gmtool.control.sleep import before_sleep

        self._sleep_watch = before_sleep(self.save_now)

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
        self.tell(
            f"Something went wrong inside gmtool ({failure}).{state}",
            [("Show the log", partial(show_file, log))] if log else [],
        )


class _Program(QApplication):
    file_handed = Signal()

    def __init__(self) -> None:
        # From the Finder or the Dock. They wait here while gmtool starts.
        self.handed: list[Path] = []
        with text_size.applied():
            super().__init__(sys.argv[:1])

    def handed_session(self) -> Path | None:
        return self.handed.pop() if self.handed and self.handed[-1].suffix.lower() == ".json" else None

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent):
            self.handed.append(Path(event.file()))
            self.file_handed.emit()
            return True
        return super().event(event)


def run(path: Path | None) -> int:
    locate_settings()
    program = _Program()
    program.setDesktopFileName("gmtool")
    program.setQuitOnLastWindowClosed(False)
    application = Application()
    application.finished.connect(program.quit, Qt.ConnectionType.QueuedConnection)
    program.commitDataRequest.connect(lambda _: application.save_now())
    sys.excepthook = lambda kind, error, trace: application.failed.emit(error)
    signal.signal(signal.SIGINT, signal.SIG_DFL)

    def take_handed() -> None:
        while program.handed:
            application.take_file(program.handed.pop(0))

    # macOS names the file that it started gmtool for in an event, and not as an argument.
    program.processEvents()
    try:
        application.start(path or program.handed_session())
    except Exception as error:
        application.failed.emit(error)
    program.file_handed.connect(take_handed, Qt.ConnectionType.QueuedConnection)
    program.file_handed.emit()
    QTimer.singleShot(_AFTER_LAUNCH_MS, application.save_before_sleep)
    return program.exec()
