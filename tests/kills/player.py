"""The real app, played with random keys. It prints the time and a mark for each state that it is in."""

import random
import sys
import time
import zlib

import msgspec
from PySide6.QtCore import QTimer
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest

from gmtool.ui.shell import application

KEYS = ["Alt+1", "Alt+2", "Alt+3", "Ctrl+R", "Ctrl+R", "Ctrl+R", "Ctrl+P", "F6", "F6", "Ctrl+Z"]


def mark(session):
    state = (session.characters, session.fight, session.check, session.log.pages[-1:])
    return f"{len(session.log)}-{zlib.crc32(msgspec.json.encode(state)):x}"


def tell(session):
    print(time.time(), mark(session), flush=True)


class Played(application.Application):
    def start(self, path=None):
        super().start(path)
        if self.window is None:
            print(time.time(), "refused", self.welcome.message.text(), flush=True)
            return
        tell(self.window.context.session)
        self.window.context.controller.changed.connect(lambda old, new: tell(new))
        self.window.activateWindow()
        self.press()

    def press(self):
        key = QKeySequence(random.choice(KEYS))[0]
        QTest.keyClick(self.window, key.key(), key.keyboardModifiers())
        QTimer.singleShot(random.randrange(5, 60), self.press)


if __name__ == "__main__":
    application.Application = Played
    sys.exit(application.run(None))
