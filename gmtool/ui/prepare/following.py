"""Keeps a part of Prepare up to date, at no cost to play or to typing."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QWidget

from gmtool.control.timers import delayed
from gmtool.model.session import Session
from gmtool.ui.context import Context

PAUSE_MS = 250


class Following(QObject):
    """Calls `refresh` when the widget is shown, and then after each command and each pause in typing."""

    def __init__(self, context: Context, widget: QWidget, refresh: Callable[[], object]) -> None:
        super().__init__(widget)
        self._widget, self._refresh = widget, refresh
        self._pause = delayed(self, PAUSE_MS, self._catch_up)
        context.changed.connect(self._follow)
        widget.installEventFilter(self)

    def _follow(self, old: Session, new: Session) -> None:
        # Every command is logged, and typing is not.
        if old.log is not new.log:
            self._catch_up()
        elif self._widget.isVisible():
            self._pause.start()

    def _catch_up(self) -> None:
        self._pause.stop()
        if self._widget.isVisible():
            self._refresh()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Show:
            self._refresh()
        return False
