"""A short game through the real windows, to show that an installation has all of its parts."""

import os
import pkgutil
import sys
import tempfile
from collections.abc import Callable
from importlib import import_module
from io import BytesIO
from itertools import product
from pathlib import Path
from types import TracebackType

from msgspec.structs import replace
from PySide6.QtCore import QEvent, QEventLoop, QSettings, QTimer, qInstallMessageHandler
from PySide6.QtGui import QFontDatabase, QImage, QImageReader
from PySide6.QtWidgets import QApplication, QWidget

import gmtool
from gmtool.control.background import Task
from gmtool.control.controller import Controller
from gmtool.control.document import Document
from gmtool.control.folders import data_folder, locate_settings
from gmtool.control.forecasting import running_totals
from gmtool.control.lock import take_lock
from gmtool.control.pictures import decode_picture, import_picture
from gmtool.errors import Refusal
from gmtool.phrases.names import similar
from gmtool.rules.combat.forecast.matchup import Tactics, matchup_of, staged
from gmtool.rules.combat.forecast.moves import Playbook
from gmtool.rules.combat.forecast.results import play_fights
from gmtool.storage.campaign_file import CampaignFile
from gmtool.storage.exporting.roster import roster_csv
from gmtool.storage.importing.roster import read_roster
from gmtool.storage.notes.front_matter import read_front_matter
from gmtool.storage.ruleset_parsing import parse_ruleset
from gmtool.storage.rulesets import BUILT_IN, blank_game, ruleset_text
from gmtool.storage.samples import sample_session
from gmtool.storage.session_file import read_session
from gmtool.storage.text_files import ENCODINGS, decode_text
from gmtool.ui.shell.licences import licences
from gmtool.ui.shell.main_window import MainWindow
from gmtool.ui.widgets import theme

PATIENCE_MS = 30_000
_POLL_MS = 20


def _require(holds: object, failure: str) -> None:
    if not holds:
        raise Refusal(failure)


def _wait_for(condition: Callable[[], object], failure: str) -> None:
    for _ in range(PATIENCE_MS // _POLL_MS):
        loop = QEventLoop()
        QTimer.singleShot(_POLL_MS, loop, loop.quit)
        loop.exec()
        if condition():
            return
    raise Refusal(failure)


def _picture(widget: QWidget) -> QImage:
    return widget.grab().toImage()


def _colors(widget: QWidget, step: int) -> list[str]:
    """Of one pixel in every `step`, each way."""
    image = _picture(widget)
    places = product(range(0, image.width(), step), range(0, image.height(), step))
    return [image.pixelColor(x, y).name() for x, y in places]


def _report(kind: object, place: object, message: str) -> None:
    """The offscreen platform's remarks on what it cannot do would read as faults."""
    if not message.startswith("This plugin does not support"):
        print(message, file=sys.stderr)


class _SelfTest:
    def __init__(self, folder: Path) -> None:
        self._folder, self._path = folder, folder / "Zoë's self-test.json"
        self._windows: list[MainWindow] = []
        self._document: Document | None = None

    @property
    def _window(self) -> MainWindow:
        return self._windows[-1]

    def _open(self, controller: Controller) -> None:
        self._windows.append(MainWindow(controller))
        controller.setParent(self._window)
        self._window.show()
        _wait_for(self._window.windowHandle().isExposed, "it did not appear")

    def _say(self, line: str) -> None:
        _require(self._window.command_bar.run(line), f"“{line}” was refused: {self._window.notices.texts}")

    def call_qt(self) -> None:
        """A PySide6 built for a newer Python loses references, and crashes in the middle of play."""
        timer, before = QTimer(), sys.getrefcount(None)
        for _ in range(200):
            timer.stop()
        _require(sys.getrefcount(None) > before - 100, "this PySide6 needs Python 3.12 or newer")

    def open_windows(self) -> None:
        file = CampaignFile(self._path, data_folder())
        file.begin(sample_session("tides"))
        self._document = Document(file, take_lock(self._path))
        self._open(self._document.controller)
        self._window.context.actions["table.show"].trigger()
        _wait_for(self._window.table.screen_window.isVisible, "the table screen did not appear")

    def roll_and_push(self) -> None:
        table, context = self._window.table.screen_window, self._window.context
        empty = _picture(table)
        self._say("ang blades = 6314 625 25")
        self._say("push = 12 741 16")
        check, anghor = context.session.check, context.session.party[0]
        _require(check and check.rolls[0].successes == 3, "the successes are wrong")
        _require((anghor.level("Stress"), anghor.gear[0].bonus) == (1, 1), "the cost of the push is wrong")
        _wait_for(lambda: _picture(table) != empty, "the table screen does not show the roll")

    def draw_map(self) -> None:
        table = self._window.table.screen_window
        self._say("cover all")
        covered = len(set(_colors(table, 16)))
        self._say("uncover all")
        _wait_for(lambda: len(set(_colors(table, 16))) > 2 * covered, "the table screen does not show it")

    def draw_chart(self) -> None:
        charts = self._window.charts
        charts.show_chart("odds")
        _require(charts.wait_until_drawn(PATIENCE_MS), "it was never painted")
        colors = _colors(charts, 2)
        _require(colors.count(theme.colors().accent_fill) > len(colors) / 500, "it has no bars")

    def forecast(self) -> None:
        """Worker processes are this same program, started again."""
        session = self._window.context.session
        matchup = matchup_of(session, session.encounters[0], Tactics())
        task = Task(lambda: list(running_totals(matchup, 4))[-1])
        _wait_for(lambda: task.wait(0), "no worker process answered")
        expected = play_fights(Playbook(staged(matchup)), matchup.tactics, 1, range(4))
        _require(task.result() == expected, "the worker processes played other fights")

    def save_and_reopen(self) -> None:
        assert self._document
        played = self._window.context.session
        _require(self._document.flush(), f"it was not saved: {self._document.trouble}")
        self.close()
        _require(read_session(self._path) == played, "the file differs")
        file = CampaignFile(self._path, data_folder())
        file.open()
        self._document = Document(file, take_lock(self._path))
        self._open(self._document.controller)
        _require(self._window.context.session == played, "it came back changed")

    def undo_from_history(self) -> None:
        """The session has been closed since its last step, so only the history knows what came before."""
        assert self._document
        controller, latest = self._document.controller, self._window.context.session
        _require(controller.undo_stack.undo_name, "it has not kept its steps")
        controller.undo()
        _require(controller.session != latest, "undo changed nothing")
        controller.redo()
        _require(controller.session == latest, "redo did not bring the step back")

    def load_the_rest(self) -> None:
        """What the app loads only on use would otherwise be missed only in the middle of a game."""
        for module in pkgutil.walk_packages(gmtool.__path__, "gmtool."):
            import_module(module.name)
        _require(similar("angor", ["Anghor"]), "near names are not found")
        for game in BUILT_IN:
            session, roster = sample_session(game), self._folder / f"{game}.csv"
            roster.write_bytes(roster_csv(session))
            _require(
                len(read_roster(roster, session).characters) == len(session.party), "a roster is misread"
            )
        ruleset = replace(blank_game(), id="trial")
        _require(parse_ruleset(ruleset_text(ruleset)) == ruleset, "a ruleset is not written")
        _require(read_front_matter("---\ntype: scene\n---")[0], "front matter is not read")
        _require(decode_text(b"Name: Zo\xeb").text == "Name: Zoë", "an old text file is misread")
        _require(all(b"a".decode(name) == "a" for name in ENCODINGS), "an encoding is missing")
        _require(all(licences().values()), "a licence is missing")
        _require(theme.font().family() in QFontDatabase.families(), "the font is missing")
        formats = {bytes(name.data()) for name in QImageReader.supportedImageFormats()}
        _require({b"png", b"jpeg", b"svg"} <= formats, "Qt lacks an image format for icons or PDFs")

    def read_pictures(self) -> None:
        from PIL import Image, ImageCms

        from gmtool.storage.pictures import FORMATS

        files = {"SVG": b'<svg viewBox="0 0 9 9"><rect width="9" height="9" fill="red"/></svg>'}
        profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
        for kind in FORMATS:
            Image.new("RGB", (64, 64), "red").save(file := BytesIO(), kind, icc_profile=profile)
            files[kind] = file.getvalue()
        for kind, content in files.items():
            color = decode_picture(import_picture(content, kind, 32), 16).pixelColor(8, 8)
            _require(color.red() > 240 and color.green() < 15, f"{kind} is misread")

    def close(self) -> None:
        if self._document:
            self._document.close()
            self._document = None
        while self._windows:
            window = self._windows.pop()
            window.close()
            window.deleteLater()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def self_test() -> None:
    """Refuses with the step that failed. It touches none of the user's files or settings."""
    if sys.platform == "linux" and not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    errors: list[BaseException] = []

    # Qt reports an exception in a slot here, and carries on.
    def collect(_: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        errors.append(error)

    sys.excepthook = collect
    qInstallMessageHandler(_report)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        os.environ["GMTOOL_HOME"] = folder
        locate_settings()
        app, trial = QApplication(["gmtool"]), _SelfTest(Path(folder))
        app.setQuitOnLastWindowClosed(False)
        try:
            for name, step in (
                ("Call Qt", trial.call_qt),
                ("Open both windows", trial.open_windows),
                ("Roll and push", trial.roll_and_push),
                ("Draw a map", trial.draw_map),
                ("Draw a chart", trial.draw_chart),
                ("Forecast a fight", trial.forecast),
                ("Save and reopen", trial.save_and_reopen),
                ("Undo from the history", trial.undo_from_history),
                ("Read each image format", trial.read_pictures),
                ("Load every library", trial.load_the_rest),
            ):
                try:
                    step()
                except Exception as error:
                    errors.append(error)
                if errors:
                    raise Refusal(f"The self-test failed. {name}: {errors[0]!r}") from errors[0]
                print(f"{name}: ok", flush=True)
        finally:
            trial.close()
            # Or Qt would write them at exit, and so make the folder again.
            QSettings().sync()
            sys.excepthook = sys.__excepthook__
            qInstallMessageHandler(None)
    print("The self-test passed.")
