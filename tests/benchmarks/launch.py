"""From the start of a process to its first painted window."""

import statistics
import subprocess
import sys
import time
from pathlib import Path

from tests.files import sitting

# The timer fires once the whole window has been painted and flushed.
_EXIT_AFTER_PAINT = """
import os, sys
from PySide6.QtCore import QEvent, QObject, QTimer
class Painted(QObject):
    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Paint:
            QTimer.singleShot(0, lambda: (print(flush=True), os._exit(0)))
        return False
"""

_EMPTY = """
from PySide6.QtWidgets import QApplication, QMainWindow
app = QApplication([])
window = QMainWindow()
window.installEventFilter(Painted(window))
window.show()
app.exec()
"""

# It comes before the rest, so that gmtool and Qt are imported in the same order as in a real launch.
_IMPORT = "from gmtool.ui.shell import application"

_GMTOOL = """
show = application.show_for_gm
def watched(window):
    if window.inherits("QMainWindow"):
        window.installEventFilter(Painted(window))
    show(window)
application.show_for_gm = watched
from gmtool.cli import main
main()
"""


def _seconds(script, *arguments):
    start = time.perf_counter()
    command = [sys.executable, "-c", _IMPORT * (script is _GMTOOL) + _EXIT_AFTER_PAINT + script, *arguments]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        assert process.stdout.readline()
        return time.perf_counter() - start


def launch_times(*paths, runs=11):
    """Medians for an empty window and for gmtool on each file, taken in turns. Their histories are known."""
    for path in paths:
        with sitting(Path(path)):
            pass
    rounds = [(_seconds(_EMPTY), *(_seconds(_GMTOOL, str(path)) for path in paths)) for _ in range(runs)]
    return tuple(map(statistics.median, zip(*rounds, strict=True)))


def first_launch_time(path):
    """For a file that this computer has never seen."""
    return _seconds(_GMTOOL, str(path))
