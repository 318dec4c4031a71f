"""An open session: each change goes into its history at once, and into its file at a pace that suits it."""

from collections.abc import Callable
from itertools import takewhile
from typing import Any, Literal

from PySide6.QtCore import QFileSystemWatcher, QLockFile, QObject, QTimer, Signal

from gmtool.control.background import Task, report_progress
from gmtool.control.controller import Controller
from gmtool.control.timers import delayed, in_idle_moments
from gmtool.storage.campaign_file import CampaignFile, SaveFailure

# Long enough for the change to be painted first, and for a burst of them to be stored together.
STORE_MS = 100
# What opening has left to store waits for the window to be built and painted.
OPENING_MS = 500
SMALL_FILE_MS = 1000
IDLE_MS, LATEST_MS = 2 * 60_000, 10 * 60_000
# It doubles with each failure, up to IDLE_MS.
RETRY_MS = 3000

SaveState = Literal["saved", "saving", "in history", "not saved"]


class _Job(QObject):
    """Work that runs in the background when its timer ends, and never twice at a time."""

    def __init__(self, parent: QObject, work: Callable[[], Any], done: Callable[[Task[Any]], object]) -> None:
        super().__init__(parent)
        self._work, self._done, self._again = work, done, False
        self.task: Task[Any] | None = None
        self.timer = delayed(self, 0, self.run)

    def within(self, milliseconds: int) -> None:
        """A running timer is not put back, or steady play would never be saved."""
        if not 0 <= self.timer.remainingTime() <= milliseconds:
            self.timer.start(milliseconds)

    def run(self) -> None:
        self.timer.stop()
        if self.task:
            self._again = True
        else:
            self.task = Task(self._work, self, self._end)

    def _end(self, task: Task[Any]) -> None:
        if task is self.task:
            self.task = None
            if self._again:
                self._again = False
                self.within(0)
            self._done(task)

    def stop(self) -> None:
        """Waits for what is under way, and drops its outcome."""
        self.timer.stop()
        task, self.task, self._again = self.task, None, False
        if task:
            task.wait()


class Document(QObject):
    # `state`, `trouble` or the history's trouble or news may have changed.
    state_changed = Signal()

    def __init__(self, file: CampaignFile, lock: QLockFile) -> None:
        super().__init__()
        self.file, self.lock = file, lock
        self.controller = controller = Controller(file.undo)
        controller.drafts = file.history.drafts
        self.trouble: SaveFailure | None = None
        # The file has been deleted or changed since it was written.
        self._doubted = False
        self._handed_over = False
        self._is_open = True
        self._retry_ms = RETRY_MS
        self._storing = _Job(self, file.history.store, self._stored)
        self._saving = _Job(self, file.save, lambda task: self._saved(task.result))
        self._looking = _Job(self, file.has_changed, self._looked)
        self._idle = delayed(self, IDLE_MS, self.save_soon)
        self._watcher = QFileSystemWatcher(self)
        self._watcher.fileChanged.connect(self.look_at_file)
        controller.changed.connect(self._schedule)
        controller.drafted.connect(self._keep_draft)
        self._watch()
        self._schedule()
        self._storing.timer.start(OPENING_MS)
        QTimer.singleShot(OPENING_MS, self, self._read_the_log)

    def _read_the_log(self) -> None:
        """Once its pages are in memory, a search is quick, and nothing on the disk can take them away."""
        pages = reversed(self.controller.session.log.pages)
        in_idle_moments(
            self, (page[0] for page in takewhile(lambda _: self._is_open, pages)), self._tell_news
        )

    def _tell_news(self) -> None:
        if self._is_open and self.file.history.news:
            self.state_changed.emit()

    @property
    def unsaved(self) -> bool:
        return self.file.unsaved or self._doubted or self.trouble is not None

    @property
    def in_history(self) -> bool:
        return not (self.file.history.trouble or self.file.history.waiting)

    @property
    def state(self) -> SaveState:
        if self.trouble:
            return "not saved"
        if not self.unsaved:
            return "saved"
        return "in history" if self.in_history and self._idle.isActive() else "saving"

    def _watch(self) -> None:
        """Each save makes a new file."""
        if watched := self._watcher.files():
            self._watcher.removePaths(watched)
        if self.file.history.written.stamp:
            self._watcher.addPath(str(self.file.path))

    def _keep_draft(self, form: str, content: bytes) -> None:
        self.file.history.set_draft(form, content)
        self._storing.within(STORE_MS)

    def _schedule(self) -> None:
        self._storing.within(STORE_MS)
        if self.file.history.trouble:
            self._saving.within(STORE_MS)
        elif self.unsaved and not self.trouble:
            if self.file.is_large and self.file.history.written.fingerprint:
                self._saving.within(LATEST_MS)
                self._idle.start(IDLE_MS)
            else:
                self._saving.within(SMALL_FILE_MS if self.file.history.written.fingerprint else STORE_MS)
        self.state_changed.emit()

    def _stored(self, task: Task[bool]) -> None:
        stored = False
        try:
            stored = task.result()
        finally:
            if not stored or self.file.history.news:
                self.save_soon()
            self.state_changed.emit()

    def _saved(self, result: Callable[[], SaveFailure | None]) -> None:
        try:
            trouble = result()
        except Exception as error:
            repeated = self.trouble is not None
            self._take_outcome(SaveFailure(f"of an error ({error!r})"))
            if not repeated:
                raise
        else:
            self._take_outcome(trouble)

    def _take_outcome(self, trouble: SaveFailure | None) -> None:
        self.trouble, self._doubted = trouble, False
        self._watch()
        if not trouble:
            self._retry_ms = RETRY_MS
            # For the moment in which nothing was watching.
            self.look_at_file()
        elif not trouble.changed_outside:
            self._saving.within(self._retry_ms)
            self._retry_ms = min(2 * self._retry_ms, IDLE_MS)
        if not self.unsaved:
            self._idle.stop()
            self._saving.timer.stop()
        elif not trouble:
            self._schedule()
        self.state_changed.emit()

    def _looked(self, task: Task[bool]) -> None:
        if task.result():
            self._doubted = True
            # Another program may be halfway through replacing it.
            self._saving.within(SMALL_FILE_MS)
            self._idle.stop()
            self.state_changed.emit()
        elif self.trouble:
            self.save_soon()
        else:
            self._watch()

    def look_at_file(self) -> None:
        self._looking.within(0)

    def save_soon(self) -> None:
        """In the background, starting now."""
        if self.unsaved:
            self._saving.run()

    def _stop(self) -> None:
        for job in (self._storing, self._saving, self._looking):
            job.stop()

    def flush(self, wait: Callable[[Callable[[], Any]], Any] = lambda work: work()) -> bool:
        """Saves now, through `wait`. Whether the file holds the session, judged by reading it."""

        def save() -> SaveFailure | None:
            self.file.history.store(insist=True)
            return self.file.save(report_progress)

        self._stop()
        self._saved(lambda: wait(save))
        return not self.unsaved

    def hand_over(self) -> tuple[CampaignFile, QLockFile]:
        """The file stays open and locked, for another document to go on with."""
        self._handed_over = True
        return self.file, self.lock

    def close(self) -> None:
        """Call `flush` first: this does not write the file."""
        self._is_open = False
        self.controller.changed.disconnect(self._schedule)
        self.controller.drafted.disconnect(self._keep_draft)
        self._watcher.blockSignals(True)
        self._idle.stop()
        self._stop()
        if not self._handed_over:
            self.file.history.store(insist=True)
            self.file.history.close()
            self.lock.unlock()
