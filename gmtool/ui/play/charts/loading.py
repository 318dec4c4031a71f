"""Bringing in pyqtgraph, which takes longer than the rest of the launch, while the window stays alive."""

import gc
import sys
from collections.abc import Callable, Iterator
from importlib import import_module
from time import perf_counter

from PySide6 import QtCore, QtGui, QtWidgets
from PySide6.QtCore import QObject, QTimer

from gmtool.ui.widgets.background import in_background

PLOT_MODULE = "gmtool.ui.play.charts.plot"
SLICE_SECONDS = 0.004


def _qt_classes() -> Iterator[object]:
    """PySide builds each class on first use, and pyqtgraph uses all. Two threads must not do that at once."""
    for module in (QtCore, QtGui, QtWidgets):
        for name in dir(module):
            yield getattr(module, name)


def _import_plot() -> None:
    # A collection on this thread could destroy Qt objects that belong to the UI thread.
    gc.disable()
    try:
        import_module(PLOT_MODULE)
    finally:
        gc.enable()


def load_plot(owner: QObject, ready: Callable[[], object]) -> None:
    classes = _qt_classes()

    def imported(result: Callable[[], None]) -> None:
        result()
        ready()

    def build_some_classes() -> None:
        until = perf_counter() + SLICE_SECONDS
        if any(perf_counter() > until for _ in classes):
            QTimer.singleShot(0, owner, build_some_classes)
        else:
            in_background(owner, _import_plot, imported)

    if hasattr(sys.modules.get(PLOT_MODULE), "Plot"):
        ready()
    else:
        build_some_classes()
