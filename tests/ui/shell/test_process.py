"""What only a program of its own can show: the exception hook, and files that the system hands over."""

import subprocess
import sys

import pytest

from gmtool.storage.session_file import read_session, write_session
from tests.support import tides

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


FINDER = """
import os, sys
from PySide6.QtCore import QTimer
from PySide6.QtGui import QFileOpenEvent
from gmtool.ui.shell import application

class Program(application._Program):
    def __init__(self):
        super().__init__()
        if sys.argv[3] == "before":
            QTimer.singleShot(0, self.hand_over)

    def hand_over(self):
        self.sendEvent(self, QFileOpenEvent(sys.argv[2]))

def slowly(parent, text, work):
    if sys.argv[1].endswith(text.removeprefix("Opening ")):
        print("resumed")
        Program.instance().hand_over()
        Program.processEvents()
    return work()

class Scripted(application.Application):
    def start(self, path):
        super().start(path)
        QTimer.singleShot(300, self.end)

    def end(self):
        print(self.current.file.path.name, flush=True)
        os._exit(0)

application.recent.session_to_resume = lambda: application.Path(sys.argv[1])
application.Application, application._Program, application.wait_for = Scripted, Program, slowly
application.run(None)
"""


@pytest.mark.parametrize(
    ("when", "said"), [("before", ["other.json"]), ("during", ["resumed", "other.json"])]
)
def test_a_file_from_the_finder_wins_over_the_session_to_resume(game, when, said):
    write_session(other := game.with_name("other.json"), tides())
    command = [sys.executable, "-c", FINDER, game, other, when]
    assert subprocess.check_output(command, text=True, timeout=120).split() == said
