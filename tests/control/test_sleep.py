"""Against a message bus of the test's own, on which it plays the login manager."""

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


@pytest.mark.skipif(sys.platform != "linux" or not shutil.which("dbus-daemon"), reason="needs D-Bus")
def test_the_file_is_written_before_the_computer_sleeps(game, tmp_path, monkeypatch):
    command = ["dbus-daemon", "--session", "--print-address", f"--address=unix:dir={tmp_path}"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as bus:
        try:
            monkeypatch.setenv("DBUS_SYSTEM_BUS_ADDRESS", address := bus.stdout.readline().strip())
            subprocess.run([sys.executable, "-c", SCRIPT, game, address], check=True, timeout=30)
        finally:
            bus.terminate()
