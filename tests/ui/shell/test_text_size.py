import subprocess
import sys

from PySide6.QtCore import QSettings

from gmtool.ui.shell import text_size

SCRIPT = """
import os, sys
from PySide6.QtCore import QTimer
from gmtool.ui.shell import application

class Scripted(application.Application):
    def start(self, path):
        super().start(path)
        self.window.context.first_painted.connect(self.end)

    def end(self):
        print(self.window.devicePixelRatio(), os.environ.get("QT_SCALE_FACTOR"), *self.window.notices.texts)
        QTimer.singleShot(0, self.window.close)

application.Application = Scripted
application.run(application.Path(sys.argv[1]))
"""


def test_a_larger_size_is_used_from_the_next_start_and_warns_on_a_small_display(seat, game):
    gm = seat()
    gm.say("text size 125%")
    assert "125% from the next start" in gm.notices
    QSettings().sync()
    said = subprocess.check_output([sys.executable, "-c", SCRIPT, game], text=True, timeout=120)
    assert said.startswith("1.25 None With text at 125%, the window does not fit")


def test_a_size_that_would_not_fit_the_display_is_refused(seat):
    gm = seat()
    actions = gm.window.context.actions
    actions["view.text_150"].trigger()
    assert "would not fit" in gm.notices and QSettings().value(text_size.SETTING) is None
    assert actions["view.text_100"].isChecked() and not actions["view.text_150"].isChecked()
