"""The one way to run work off the UI thread, with its progress and its errors."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import Generic, TypeVar

from PySide6.QtCore import QObject, Qt, Signal
from shiboken6 import isValid

T = TypeVar("T")

_running = threading.local()


class _Relay(QObject):
    """It outlives every window, so that a worker always has somewhere to report."""

    posted = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.posted.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    def _deliver(self, delivery: Callable[[], None]) -> None:
        delivery()


_relay = _Relay()


def report_progress(share: float) -> None:
    """For work to call, with the share of it that is done. Outside a task it does nothing."""
    if task := getattr(_running, "task", None):
        _relay.posted.emit(lambda: task.wait(0) or task.on_progress(share))


class Task(Generic[T]):
    """Starts `work` at once. Unless `owner` is gone by then, `done` gets the ended task on the UI thread.

    `result` raises the work's error, so one that `done` does not handle is reported like any other.
    """

    def __init__(
        self,
        work: Callable[[], T],
        owner: QObject | None = None,
        done: "Callable[[Task[T]], object] | None" = None,
        on_progress: Callable[[float], object] = lambda share: None,
    ) -> None:
        self.on_progress = on_progress
        self._future: Future[T] = Future()

        def deliver() -> None:
            if done and (owner is None or isValid(owner)):
                done(self)

        # A thread of its own, so that storing a step never waits behind other work.
        threading.Thread(target=self._run, args=[work, deliver]).start()

    def _run(self, work: Callable[[], T], deliver: Callable[[], None]) -> None:
        _running.task = self
        try:
            self._future.set_result(work())
        except BaseException as error:
            self._future.set_exception(error)
        # Not a callback of the future: in that circle, a result such as a map would wait for the collector.
        _relay.posted.emit(deliver)

    def wait(self, seconds: float | None = None) -> bool:
        """Whether it has ended."""
        return not wait([self._future], seconds).not_done

    def result(self) -> T:
        return self._future.result()
