"""Every test runs on two simulated displays, with settings and data folders of its own."""

import pytest
from hypothesis import settings

from tests.displays import two_displays

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def qapp_args(tmp_path_factory):
    # The window would import it on another thread, where `pytest.approx` could find it half made.
    import numpy  # noqa: F401

    return two_displays(tmp_path_factory.mktemp("displays"))


@pytest.fixture(autouse=True)
def own_folders(tmp_path_factory, monkeypatch):
    """Nothing that a test does may reach the user's real settings or sessions."""
    from PySide6.QtCore import QCoreApplication, QSettings

    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("GMTOOL_HOME", str(home))
    monkeypatch.setenv("QT_QPA_PLATFORM", "offscreen")
    monkeypatch.setenv("DBUS_SYSTEM_BUS_ADDRESS", f"unix:path={home}/no-bus")
    monkeypatch.setenv("DBUS_SESSION_BUS_ADDRESS", f"unix:path={home}/no-bus")
    QCoreApplication.setOrganizationName("gmtool")
    QCoreApplication.setApplicationName("gmtool")
    QSettings.setDefaultFormat(QSettings.Format.IniFormat)
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(home))
    return home


@pytest.fixture(autouse=True)
def empty_clipboard():
    """It outlasts a test, and what is on it changes what some buttons offer."""
    from PySide6.QtGui import QGuiApplication

    if isinstance(QGuiApplication.instance(), QGuiApplication):
        QGuiApplication.clipboard().clear()


@pytest.fixture(autouse=True)
def few_fights(monkeypatch):
    """A forecast card plays a few, and starts no processes."""
    from concurrent.futures import ThreadPoolExecutor

    monkeypatch.setattr("gmtool.control.forecaster.USUAL_FIGHTS", 10)
    monkeypatch.setattr("gmtool.control.forecaster._kept", {})
    monkeypatch.setattr("gmtool.control.workers.new_executor", lambda: ThreadPoolExecutor(1))


@pytest.fixture
def game(tmp_path):
    """The file of a session, on a drive that can be taken away."""
    from gmtool.storage.session_file import write_session
    from tests.support import tides

    (tmp_path / "drive").mkdir()
    write_session(tmp_path / "drive" / "game.json", tides())
    return tmp_path / "drive" / "game.json"


@pytest.fixture
def open_window(qtbot):
    """Opens a GM's window, with seeded dice, on a session or on a game's plain campaign."""
    from gmtool.control.controller import Controller
    from gmtool.dice.sources import RandomDice
    from gmtool.ui.shell.main_window import MainWindow
    from tests.support import campaign

    def opened(session="tides"):
        controller = Controller(campaign(session) if isinstance(session, str) else session, RandomDice(1))
        window = MainWindow(controller)
        controller.setParent(window)
        qtbot.addWidget(window)
        with qtbot.waitActive(window):
            window.show()
            window.activateWindow()
        return window

    return opened


@pytest.fixture
def seat(open_window):
    """Seats a GM at a window, with real dice unless told otherwise."""
    from tests.gm import GM

    def seated(session="tides", real_dice=True):
        gm = GM(open_window(session))
        if real_dice != gm.window.context.controller.real_dice:
            gm.use_real_dice()
        gm.counted()
        return gm

    return seated
