"""Slow work off the UI thread."""

from collections.abc import Callable
from threading import Thread
from typing import TypeVar

from PySide6.QtCore import QObject, Qt, Signal
from shiboken6 import isValid

T = TypeVar("T")


class _Relay(QObject):
    """It outlives every window, so that a worker always has somewhere to report."""

    finished = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.finished.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    def _deliver(self, delivery: Callable[[], None]) -> None:
        delivery()


_relay = _Relay()


def in_background(owner: QObject, work: Callable[[], T], done: Callable[[Callable[[], T]], object]) -> None:
    """Unless `owner` is gone, `done` gets a function that returns the work's value or raises its error."""
    values: list[T] = []
    errors: list[Exception] = []

    def result() -> T:
        if errors:
            raise errors[0]
        return values[0]

    def deliver() -> None:
        if isValid(owner):
            done(result)

    def run() -> None:
        try:
            values.append(work())
        except Exception as error:
            errors.append(error)
        _relay.finished.emit(deliver)

    Thread(target=run).start()
