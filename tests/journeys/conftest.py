import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from gmtool.ui.shell.application import Application
from tests.gm import GM, User


class Laptop:
    """Starts and quits the whole program, as a GM would."""

    def __init__(self, qtbot):
        self._qtbot = qtbot
        self.application = None

    def launch(self):
        self.application = Application()
        self.application.start()
        return self.at_window() if self.application.window else User(self._in_front(self.application.welcome))

    def _in_front(self, window):
        window.activateWindow()
        self._qtbot.waitUntil(window.isActiveWindow)
        return window

    def at_window(self):
        self._qtbot.waitUntil(lambda: self.application.window is not None)
        window = self._in_front(self.application.window)
        self._qtbot.waitUntil(lambda: window.table.picture.view is not None)
        return GM(window)

    def quit(self, gm):
        with self._qtbot.waitSignal(self.application.finished):
            gm.press("Ctrl+Q")
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


@pytest.fixture
def laptop(qtbot):
    laptop = Laptop(qtbot)
    yield laptop
    laptop.application.leave(ask=False)
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
