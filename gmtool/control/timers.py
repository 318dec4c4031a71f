"""Doing something later: after a pause that can be started anew, or bit by bit in idle moments."""

from collections.abc import Callable, Iterator
from time import perf_counter

from PySide6.QtCore import QObject, Qt, QTimer

_MOMENT_SECONDS = 0.003


def delayed(parent: QObject, milliseconds: int, run: Callable[[], object]) -> QTimer:
    """It waits for `start`."""
    timer = QTimer(parent)
    timer.setSingleShot(True)
    timer.setTimerType(Qt.TimerType.PreciseTimer)
    timer.setInterval(milliseconds)
    timer.timeout.connect(run)
    return timer


def in_idle_moments(
    owner: QObject, steps: Iterator[object], done: Callable[[], object] = lambda: None
) -> None:
    """Goes through `steps` on the UI thread, a few at a time, unless `owner` is gone by then."""

    def take_some() -> None:
        until = perf_counter() + _MOMENT_SECONDS
        if any(perf_counter() > until for _ in steps):
            QTimer.singleShot(1, owner, take_some)
        else:
            done()

    QTimer.singleShot(0, owner, take_some)
