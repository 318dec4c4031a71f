"""The real app, played with random keys. It prints the time and a mark for each state that it is in.

It writes its file and thins its history far more often than at a table, and says when.
"""

import os
import random
import sys
import time
import zlib

import msgspec
from PySide6.QtCore import QTimer
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest

from gmtool.control import document
from gmtool.storage.campaign_file import CampaignFile
from gmtool.storage.history import thinning, timeline, undo
from gmtool.ui.shell import application

KEYS = ["Alt+1", "Alt+2", "Alt+3", "Ctrl+R", "Ctrl+R", "Ctrl+R", "Ctrl+P", "F6", "F6", "Ctrl+Z"]


def mark(session):
    state = (
        session.characters,
        session.fight,
        session.check,
        [list(page) for page in session.log.pages[-1:]],
        session.present_scene.notes,
    )
    return f"{len(session.log)}-{zlib.crc32(msgspec.json.encode(state)):x}"


def say(words):
    """In one write, since several threads speak."""
    os.write(sys.stdout.fileno(), f"{time.time()} {words}\n".encode())


def tell(session):
    say(mark(session))


def announced(moment, work):
    def announcing(*arguments):
        say(f"begin {moment}")
        try:
            return work(*arguments)
        finally:
            say(f"end {moment}")

    return announcing


class Played(application.Application):
    def start(self, path=None):
        super().start(path)
        if self.window is None:
            say(f"refused {self.welcome.message.text()}")
            return
        tell(self.window.context.session)
        self.window.context.controller.changed.connect(lambda old, new: tell(new))
        self.window.activateWindow()
        self.press()

    def press(self):
        key = QKeySequence(random.choice(KEYS))[0]
        QTest.keyClick(self.window, key.key(), key.keyboardModifiers())
        if random.random() < 0.2:
            context = self.window.context
            context.controller.type_notes(
                "first", context.session.present_scene.notes + random.choice("abc \n")
            )
        QTimer.singleShot(random.randrange(5, 60), self.press)


if __name__ == "__main__":
    document.LATEST_MS = 1500
    thinning.EVERY_STEPS, thinning.NEWEST_KEPT = 20, 100
    undo.DEPTH = timeline.DEPTH = 100
    CampaignFile._write = announced("writing", CampaignFile._write)
    thinning._thin = announced("thinning", thinning._thin)
    application.Application = Played
    sys.exit(application.run(None))
