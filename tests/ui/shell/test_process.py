"""What only a program of its own can show: the exception hook, and files that the system hands over."""

import subprocess
import sys

from gmtool.storage.session_file import read_session

SCRIPT = """
import sys
from PySide6.QtCore import QCoreApplication, QTimer
from PySide6.QtGui import QFileOpenEvent
from gmtool.rules.campaign.settings import RenameSession
from gmtool.ui.shell import application

class Scripted(application.Application):
    def start(self, path):
        super().start(path)
        QCoreApplication.sendEvent(QCoreApplication.instance(), QFileOpenEvent(sys.argv[1]))
        self.when(lambda: self.window, self.fail)

    def when(self, ready, act):
        QTimer.singleShot(10, act if ready() else lambda: self.when(ready, act))

    def fail(self):
        self.window.context.dispatch(RenameSession("Renamed"))
        self.when(lambda: self.window.notices.texts, self.end)
        raise KeyError("oops")

    def end(self):
        print(*self.window.notices.texts)
        self.window.close()

application.Application = Scripted
sys.exit(application.run(None))
"""


def test_a_file_from_the_finder_opens_and_an_error_does_not_end_play(game, own_folders):
    done = subprocess.run([sys.executable, "-c", SCRIPT, game], capture_output=True, text=True, timeout=120)
    assert done.returncode == 0 and "KeyError: 'oops'). The session is saved" in done.stdout
    assert read_session(game).title == "Renamed"
    assert "in fail" in (own_folders / "logs" / "errors.log").read_text()


LOGOUT = """
import os, sys
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QApplication
from gmtool.rules.campaign.settings import RenameSession
from gmtool.ui.shell import application

class Scripted(application.Application):
    def start(self, path):
        super().start(path)
        self.window.context.dispatch(RenameSession("Renamed"))
        QApplication.instance().commitDataRequest.emit(None)
        os._exit(0)

class Program(application._Program):
    # Only a session manager can send the real one.
    commitDataRequest = Signal(object)

application.Application, application._Program = Scripted, Program
application.run(application.Path(sys.argv[1]))
"""


def test_the_file_is_written_before_logging_out(game):
    subprocess.run([sys.executable, "-c", LOGOUT, game], check=True, timeout=60)
    assert read_session(game).title == "Renamed"
