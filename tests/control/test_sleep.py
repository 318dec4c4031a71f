"""Against a message bus of the test's own, on which it plays the login manager and the screen saver."""

import shutil
import subprocess
import sys

import pytest

SCRIPT = """
import sys
from PySide6.QtCore import QTimer
from PySide6.QtDBus import QDBusConnection, QDBusMessage
from gmtool.control import document
from gmtool.rules.campaign.settings import RenameSession
from gmtool.storage.session_file import read_session
from gmtool.ui.shell import application

document.SMALL_FILE_MS = 600_000
application._AFTER_LAUNCH_MS = 0

class Scripted(application.Application):
    def start(self, path):
        super().start(path)
        self.window.context.dispatch(RenameSession("Before bed"))
        self.bus = QDBusConnection.connectToBus(sys.argv[2], "login")
        self.bus.registerService("org.freedesktop.login1")
        self.announce()

    def announce(self):
        if read_session(self.current.file.path).title == "Before bed":
            self.window.close()
            return
        message = QDBusMessage.createSignal(
            "/org/freedesktop/login1", "org.freedesktop.login1.Manager", "PrepareForSleep"
        )
        message.setArguments([True])
        self.bus.send(message)
        QTimer.singleShot(50, self.announce)

application.Application = Scripted
sys.exit(application.run(application.Path(sys.argv[1])))
"""


AWAKE = """
import sys, time
from PySide6.QtCore import ClassInfo, QCoreApplication, QObject, Slot
from PySide6.QtDBus import QDBusConnection
from gmtool.control.awake import keep_awake

@ClassInfo({"D-Bus Interface": "org.freedesktop.ScreenSaver"})
class ScreenSaver(QObject):
    asked = False

    @Slot(str, str)
    def Inhibit(self, program, reason):
        self.asked = program == "gmtool"

def clients():
    return len(bus.interface().registeredServiceNames().value())

def until(holds):
    while not holds():
        program.processEvents()
        time.sleep(0.01)

program, saver, bus = QCoreApplication(), ScreenSaver(), QDBusConnection.sessionBus()
bus.registerObject("/org/freedesktop/ScreenSaver", saver, QDBusConnection.RegisterOption.ExportAllSlots)
bus.registerService("org.freedesktop.ScreenSaver")
before = clients()
release = keep_awake()
until(lambda: saver.asked)
assert clients() == before + 1
release()
until(lambda: clients() == before)
"""


@pytest.fixture
def bus(tmp_path, monkeypatch):
    if sys.platform != "linux" or not shutil.which("dbus-daemon"):
        pytest.skip("needs D-Bus")
    command = ["dbus-daemon", "--session", "--print-address", f"--address=unix:dir={tmp_path}"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as daemon:
        address = daemon.stdout.readline().strip()
        monkeypatch.setenv("DBUS_SYSTEM_BUS_ADDRESS", address)
        monkeypatch.setenv("DBUS_SESSION_BUS_ADDRESS", address)
        yield address
        daemon.terminate()


def test_the_file_is_written_before_the_computer_sleeps(game, bus):
    subprocess.run([sys.executable, "-c", SCRIPT, game, bus], check=True, timeout=30)


def test_the_screen_saver_is_held_off_until_the_release_ends_the_connection(bus):
    subprocess.run([sys.executable, "-c", AWAKE], check=True, timeout=30)
