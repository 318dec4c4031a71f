import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from gmtool.ui.shell.application import Application
from gmtool.ui.shell.files import dialog


@pytest.fixture
def launch(qtbot):
    launched = []

    def started(path=None):
        launched.append(application := Application())
        application.start(path)
        front = application.window or application.welcome
        with qtbot.waitActive(front):
            front.activateWindow()
        return application

    yield started
    for application in launched:
        application.leave(ask=False)
        if application.welcome:
            application.welcome.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


@pytest.fixture
def picks(monkeypatch):
    """The paths that the system's file dialog will give."""
    paths = []
    monkeypatch.setattr(dialog, "ask_path", lambda *_: paths.pop(0))
    return paths
