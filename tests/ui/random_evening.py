"""Seeded random play through the window: lines, commands, clicks, keys, undo, restarts and secrets.

`python -m tests.ui.random_evening 0 50 300` plays the evenings 0 to 49, of 300 moves each.
"""

import os
import sys
import tempfile
import time
import traceback
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path
from random import Random
from unittest.mock import patch

from msgspec.structs import replace
from PySide6.QtCore import QSettings, qInstallMessageHandler
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog

from gmtool.control.folders import locate_settings
from gmtool.dice.sources import RandomDice
from gmtool.errors import Refusal
from gmtool.phrases.vocabulary import Vocabulary
from gmtool.storage.rulesets import game_ids
from gmtool.storage.samples import sample_session
from gmtool.storage.session_file import read_session
from gmtool.table.build import table_view
from gmtool.ui.play.table import map_framing
from gmtool.ui.shell import notices
from gmtool.ui.shell.application import Application
from gmtool.ui.widgets.map_pictures import map_pictures
from tests.displays import two_displays
from tests.gm import User
from tests.phrases.random_lines import random_line
from tests.rules.random_play import random_command, random_game_change
from tests.rules.test_random_play import WEIGHTED, assert_sound
from tests.support import newcomers
from tests.table.pixels import alike, on_display
from tests.table.random_secrets import for_the_players, random_secret
from tests.ui.random_input import front, press_key, use_something
from tests.ui.tour import settle

GAMES = game_ids()
_NEVER_MS = 10**8
# The edges of very large letters differ most between two paintings.
_SHADES = 32
_OPENING = (
    "zone Yard 0 0 45 100",
    "zone Crypt 55 0 100 100",
    "uncover yard",
    "table Omens says Fog; 2d6 eels",
)
# These end the evening, or would only keep the table screen from being looked at.
_NEVER = (
    "file.quit",
    "file.close",
    "file.new",
    "table.show",
    "table.full",
    "view.minimize",
    "view.text_",
    "view.animate",
)


def _save_in_place(dialog):
    """The system's dialog: it takes the suggested name for a new file, and opens none."""
    is_new = dialog.acceptMode() == QFileDialog.AcceptMode.AcceptSave
    return is_new and not Path(dialog.selectedFiles()[0]).exists()


@contextmanager
def undisturbed():
    """No other program is started, and nothing in sight changes by the clock."""
    with ExitStack() as stack:
        for owner, name, value in (
            (QFileDialog, "exec", _save_in_place),
            (QFileDialog, "open", lambda dialog: dialog.deleteLater()),
            (QDesktopServices, "openUrl", lambda url: True),
            (notices, "PASSING_MS", _NEVER_MS),
            (map_framing, "_POINTER_MS", _NEVER_MS),
            (map_framing, "_REST_MS", 0),
        ):
            stack.enter_context(patch.object(owner, name, value))
        yield


class RandomEvening:
    """`moves` tells what was done, up to the move that failed."""

    def __init__(self, application, seed):
        self.application, self.seed, self.moves = application, seed, []
        self._ids, self._dice, self._errors = count(), RandomDice(seed), []

    @property
    def window(self):
        return self.application.window

    @property
    def controller(self):
        return self.window.context.controller

    @property
    def session(self):
        return self.controller.session

    def play(self, moves):
        with undisturbed(), patch("sys.excepthook", lambda kind, error, trace: self._errors.append(error)):
            self._begin(Random(self.seed))
            for number in range(moves):
                # A move that goes another way then leaves the choices of later ones as they were.
                self._move(Random(f"{self.seed}/{number}"))
                self._settle()
                assert_sound(replace(self.session, images={}))
                self._check_the_table_screen()
            self._restart(Random(self.seed))

    def _begin(self, random):
        game = GAMES[self.seed % len(GAMES)]
        sample = sample_session(game)
        QSettings().setValue("view/animate", False)
        self.application.begin(sample if sample.party else replace(newcomers(game), id=sample.id))
        self.window.showNormal()
        self.window.resize(*random.choice([(1090, 530), (1366, 730)]))
        self.window.context.actions["table.show"].trigger()
        self._settle()
        for line in (*_OPENING, f"fight {self.session.encounters[0].name}", "reveal all"):
            if random.random() < 0.8:
                self._say(line)

    def _settle(self):
        settle()
        while map_pictures().is_loading or self.window.table.screen_window._catching_up.isActive():
            time.sleep(0.001)
            settle()
        if self._errors:
            raise self._errors[0]
        # A restart and a change of the game each bring another controller.
        self.controller.dice = self._dice
        self.controller._new_id = lambda: f"{self.seed}x{next(self._ids)}"
        if (surface := front(self.window)) is not QApplication.activePopupWidget():
            surface.activateWindow()
            settle()

    def _move(self, random):
        moves = {self._use: 30, self._key: 8}
        if not (QApplication.activePopupWidget() or QApplication.activeModalWidget()):
            moves |= {self._line: 16, self._command: 14, self._action: 10, self._secret: 12}
            moves |= {self._undo_and_redo: 4, self._open_page: 4, self._restart: 0.6, self._change_game: 1}
        if front(self.window) is not self.window:
            moves |= {self._close: 5}
        [move] = random.choices(list(moves), list(moves.values()))
        self.moves.append(move.__name__)
        move(random)

    def _use(self, random):
        self.moves[-1] = use_something(front(self.window), random)

    def _key(self, random):
        self.moves[-1] = press_key(front(self.window), random)

    def _close(self, random):
        surface = front(self.window)
        QDialog.done(surface, 0) if isinstance(surface, QDialog) else surface.close()

    def _say(self, line):
        self.moves.append(f"say {line!r}")
        self.window.command_bar.run(line)
        self._settle()
        self.window.command_bar.field.clear()

    def _line(self, random):
        self._say(random_line(Vocabulary(self.session), random))

    def _dispatch(self, command):
        self.moves[-1] += f" {command!r:.400}"
        self.controller.dispatch(command)

    def _command(self, random):
        self._dispatch(random_command(self.session, random, random.choice(WEIGHTED)))

    def _change_game(self, random):
        self.controller.dispatch(random_game_change(self.session, random))

    def _action(self, random):
        actions = [one for one in self.window.context.actions if not one.key.startswith(_NEVER)]
        key, _, action = random.choice([one for one in actions if one.action.isEnabled()])
        self.moves[-1] += f" {key}"
        if action.shortcut().isEmpty():
            action.trigger()
        else:
            User(self.window).press(action.shortcut().toString())

    def _open_page(self, random):
        session, context = self.session, self.window.context
        records = (*session.scenes, *session.pages, *session.people.values(), *session.encounters)
        if records and random.random() < 0.5:
            context.page_wanted.emit(random.choice(records).id)
        else:
            context.play_wanted.emit()

    def _pixels(self):
        self._settle()
        screen = self.window.table.screen_window
        return on_display(screen) if screen.isVisible() else screen.grab().toImage()

    def _secret(self, random):
        pixels, given = self._pixels(), for_the_players(self.session)
        self._dispatch(random_secret(self.session, random))
        after = for_the_players(self.session)
        assert after == given, [(old, new) for old, new in zip(given, after, strict=True) if old != new]
        assert alike(self._pixels(), pixels, _SHADES), "The table screen has changed."

    def _undo_and_redo(self, random):
        """As many steps each way give the same session. Sometimes they stay undone."""
        session, steps = self.session, min(random.randint(1, 4), self.controller.undo_stack.done)
        for _ in range(steps):
            self.controller.undo()
            self._settle()
        if random.random() < 0.6:
            for _ in range(steps):
                self.controller.redo()
                self._settle()
            assert self.session == session, "Redo has not brought the session back."

    def _restart(self, random):
        """From the file, or else from the history with the file left behind."""
        while front(self.window) is not self.window:
            self._close(random)
            self._settle()
        controller, path = self.controller, self.application.current.file.path
        saves = random.random() < 0.5
        self.moves[-1] += " from the file" if saves else " from the history"
        if not saves and (field := self.window.focusWidget()):
            # A number that is half typed is no part of the history.
            field.clearFocus()
        assert self.application.leave(ask=saves)
        session, steps = controller.session, controller.undo_stack
        settle()
        if saves:
            assert read_session(path) == session, "The file does not hold the session."
        assert self.application.open(path)
        self._settle()
        assert self.session == session, "The session has not come back."
        names = [(one.undo_name, one.redo_name) for one in (steps, self.controller.undo_stack)]
        assert names[0] == names[1], names

    def _check_the_table_screen(self):
        """It is not behind the session."""
        shown = self.window.table.picture.view
        if shown and not self.controller.blackout:
            assert shown == table_view(self.session), "The table screen is behind."
        screen = self.window.table.screen_window
        if screen.isVisible() and len(self.moves) % 10 == 0:
            assert alike(on_display(screen), screen.grab().toImage(), _SHADES), (
                "A part was not painted again."
            )


def _play_alone(seed, moves):
    """Whether all went well."""
    with tempfile.TemporaryDirectory() as home:
        os.environ["GMTOOL_HOME"] = home
        locate_settings()
        QApplication.clipboard().clear()
        evening = RandomEvening(Application(), seed)
        try:
            evening.play(moves)
        except Exception:
            print(f"Evening {seed}:", *evening.moves[-6:], traceback.format_exc(-6), sep="\n", flush=True)
            return False
        finally:
            with suppress(Refusal):
                evening.application.leave(ask=False)
            settle()
    return True


def _warn(kind, context, message):
    if "This plugin does not support" not in message:
        sys.excepthook(RuntimeWarning, RuntimeWarning(message), None)


def main(first, last, moves):
    with tempfile.TemporaryDirectory() as folder:
        for bus in ("DBUS_SYSTEM_BUS_ADDRESS", "DBUS_SESSION_BUS_ADDRESS"):
            os.environ[bus] = f"unix:path={folder}/no-bus"
        program = QApplication(two_displays(Path(folder)))
        program.setQuitOnLastWindowClosed(False)
        qInstallMessageHandler(_warn)
        with (
            patch("gmtool.control.forecaster.USUAL_FIGHTS", 10),
            patch("gmtool.control.workers.new_executor", lambda: ThreadPoolExecutor(1)),
        ):
            failed = [seed for seed in range(first, last) if not _play_alone(seed, moves)]
    print(f"{len(failed)} of {last - first} evenings failed", *failed)
    return bool(failed)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
