"""An open session file: it is locked, and saves itself off the UI thread after each change."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from typing import TypeVar

from PySide6.QtCore import QLockFile, QObject, Qt, QTimer, Signal

from gmtool.control.controller import Controller
from gmtool.model.session import Session
from gmtool.storage.keeper import Keeper, Trouble

T = TypeVar("T")

# Long enough for the change to be painted first, and for a burst of them to share one save.
SAVE_AFTER_MS = 150
RETRY_MS = 3000


class Document(QObject):
    # `unsaved` or `trouble` may have changed.
    state_changed = Signal()
    _finished = Signal()
    _outside_change_seen = Signal()

    def __init__(self, controller: Controller, keeper: Keeper, lock: QLockFile, is_saved: bool) -> None:
        super().__init__()
        self.controller, self.keeper, self._lock = controller, keeper, lock
        self.path = keeper.path
        self.trouble: Trouble | None = None
        self._saved = controller.session if is_saved else None
        self._saving: tuple[Session, Future[Trouble | None]] | None = None
        self._worker = ThreadPoolExecutor(1, "saving")
        self._timer = QTimer(self)
        self._timer.setSingleShot(True)
        self._timer.timeout.connect(self._start)
        self._finished.connect(self._collect, Qt.ConnectionType.QueuedConnection)
        self._outside_change_seen.connect(self.save_again, Qt.ConnectionType.QueuedConnection)
        controller.changed.connect(self._schedule)
        self._schedule()

    @property
    def unsaved(self) -> bool:
        return self._saved is not self.controller.session

    def _schedule(self) -> None:
        # A running timer is not put back, or steady play would never be saved.
        if self.unsaved and not 0 <= self._timer.remainingTime() <= SAVE_AFTER_MS * 1.1:
            self._timer.start(SAVE_AFTER_MS)
        self.state_changed.emit()

    def _start(self) -> None:
        if self.unsaved and self._saving is None:
            session = self.controller.session
            self._saving = (session, self._worker.submit(self.keeper.save, session))
            self._saving[1].add_done_callback(lambda _: self._finished.emit())

    def _collect(self) -> None:
        if self._saving and self._saving[1].done():
            self._finish()

    def _finish(self) -> None:
        """Waits for the save that is under way."""
        if self._saving is None:
            return
        (session, future), self._saving = self._saving, None
        error = future.exception()
        repeated = self.trouble is not None
        self.trouble = Trouble(f"of an error ({error!r})", False, False) if error else future.result()
        self._saved = None if self.trouble else session
        if session is not self.controller.session:
            self._timer.start(0)
        elif self.trouble and not (self.trouble.changed_outside and self.trouble.has_recovery_copy):
            self._timer.start(RETRY_MS)
        self.state_changed.emit()
        if error and not repeated:
            raise error

    def flush(self) -> bool:
        """Saves now. Whether the file holds the session."""
        self._finish()
        self._start()
        self._finish()
        return not self.unsaved

    def save_again(self) -> None:
        self._saved = None
        self._schedule()

    def look_for_outside_change(self) -> None:
        def look() -> None:
            with suppress(OSError):
                if self.keeper.changed_outside():
                    self._outside_change_seen.emit()

        self._worker.submit(look)

    def in_turn(self, work: Callable[[], T]) -> T:
        """Runs work on the keeper between saves. Any thread may wait for it."""
        return self._worker.submit(work).result()

    def close(self) -> None:
        """Call `flush` first: this saves nothing."""
        self.controller.changed.disconnect(self._schedule)
        self._timer.stop()
        self._worker.submit(self.keeper.back_up)
        self._worker.shutdown()
        self._saving, self._saved = None, self.controller.session
        self._lock.unlock()
