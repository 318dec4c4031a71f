"""Bringing in pyqtgraph, which takes longer than the rest of the launch, while the window stays alive."""

import sys
from collections.abc import Callable, Iterator
from functools import partial
from importlib import import_module
from time import perf_counter
from types import ModuleType

from PySide6 import QtCore, QtGui, QtWidgets
from PySide6.QtCore import QObject, QTimer

from gmtool.control.background import Task

PLOT_MODULE = "gmtool.ui.widgets.charts.plot"
SLICE_SECONDS = 0.004


def _qt_classes() -> Iterator[object]:
    """PySide builds each class on first use, and pyqtgraph uses all. Two threads must not do that at once."""
    for module in (QtCore, QtGui, QtWidgets):
        for name in dir(module):
            yield getattr(module, name)


def load_plot(owner: QObject, ready: Callable[[], object]) -> None:
    classes = _qt_classes()

    def imported(task: Task[ModuleType]) -> None:
        task.result()
        ready()

    def build_some_classes() -> None:
        until = perf_counter() + SLICE_SECONDS
        if any(perf_counter() > until for _ in classes):
            QTimer.singleShot(0, owner, build_some_classes)
        else:
            Task(partial(import_module, PLOT_MODULE), owner, imported)

    if hasattr(sys.modules.get(PLOT_MODULE), "Plot"):
        ready()
    else:
        build_some_classes()
