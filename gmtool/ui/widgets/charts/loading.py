"""Bringing in pyqtgraph, which takes longer than the rest of the launch, while the window stays alive."""

import sys
from collections.abc import Callable, Iterator
from functools import partial
from importlib import import_module
from types import ModuleType

from PySide6 import QtCore, QtGui, QtWidgets
from PySide6.QtCore import QObject

from gmtool.control.background import Task
from gmtool.control.timers import in_idle_moments

PLOT_MODULE = "gmtool.ui.widgets.charts.plot"


def _qt_classes() -> Iterator[object]:
    """PySide builds each class on first use, and pyqtgraph uses all. Two threads must not do that at once."""
    for module in (QtCore, QtGui, QtWidgets):
        for name in dir(module):
            yield getattr(module, name)


def load_plot(owner: QObject, ready: Callable[[], object]) -> None:
    def imported(task: Task[ModuleType]) -> None:
        task.result()
        ready()

    if hasattr(sys.modules.get(PLOT_MODULE), "Plot"):
        ready()
    else:
        in_idle_moments(
            owner, _qt_classes(), lambda: Task(partial(import_module, PLOT_MODULE), owner, imported)
        )
