"""The first paint is a window that takes input, and little else has been done by then."""

import json
import subprocess
import sys

import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QTabBar

from gmtool.model.log import Entry, Log
from gmtool.storage.samples import sample_session
from gmtool.storage.session_file import write_session
from tests.files import sitting

LAUNCH = """
import json, sys
from pathlib import Path
from gmtool.ui.shell.application import Application
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from gmtool.control.folders import locate_settings
from gmtool.ui.context import Context
from gmtool.ui.widgets import page_view

def painted(context):
    modules, entries = list(sys.modules), len(context.session.log)
    QTest.qWaitForWindowActive(context.window)
    QTest.keyClick(context.window, Qt.Key.Key_R, Qt.KeyboardModifier.ControlModifier)
    print(json.dumps([modules, len(context.session.log) - entries]))
    program.exit()

Context.announce_first_paint = painted
# On a busy computer, this pause could be over first.
page_view._PAUSE_MS = 600_000
locate_settings()
program, application = QApplication([]), Application()
application.start(Path(sys.argv[1]))
program.exec()
application.leave()
"""
LATER = (
    *("PIL", "numpy", "pyqtgraph", "rapidfuzz", "python_calamine", "tomllib", "multiprocessing"),
    *(
        f"gmtool.{name}"
        for name in (
            "phrases",
            "storage.importing",
            "storage.migrations.format_1",
            "table.build",
            "ui.play.charts.figures",
            "ui.play.log.view",
            "ui.play.tray.forms.group",
            "ui.prepare.map.editor",
            "ui.prepare.view",
            "ui.shell.command_bar.suggestions",
            "ui.shell.welcome",
            "ui.table_screen.picture",
        )
    ),
)


def test_the_first_paint_needs_nothing_that_is_out_of_sight_and_can_roll(game):
    write_session(game, sample_session("tides"))
    with sitting(game):
        pass
    done = subprocess.run([sys.executable, "-c", LAUNCH, game], capture_output=True, timeout=200, check=True)
    modules, new_entries = json.loads(done.stdout)
    assert [name for name in LATER if name in modules] == [] and new_entries == 1


@pytest.fixture
def window(open_window):
    """With a map, the log and the charts lie behind the scene."""
    log = Log().extended(Entry(at, "time", f"Entry {at}") for at in range(500))
    window = open_window(replace(sample_session("tides"), log=log))
    assert not (window.log.is_filled or window.charts.is_filled)
    return window


def test_a_click_on_its_tab_fills_a_panel_with_the_present(window):
    QTest.keyClick(window, Qt.Key.Key_R, Qt.KeyboardModifier.ControlModifier)
    bar, at = next(
        (bar, at)
        for bar in window.findChildren(QTabBar)
        for at in range(bar.count())
        if bar.tabText(at) == "Log" and bar.isVisible()
    )
    QTest.mouseClick(bar, Qt.MouseButton.LeftButton, pos=bar.tabRect(at).center())
    assert window.log.view.isVisible() and window.log.view.entry(0).kind == "roll"
    assert not window.charts.is_filled


def test_the_shortcuts_of_a_panel_work_before_it_is_seen(window):
    QTest.keyClick(window, Qt.Key.Key_F, Qt.KeyboardModifier.ControlModifier)
    QTest.keyClicks(window.focusWidget(), "entry 499")
    assert window.log.view.count() == 1
    window.context.actions["charts.health"].trigger()
    assert window.charts.wait_until_drawn() and window.charts.chart.value() == "health"


def test_a_find_opens_the_unseen_log_at_its_entry(window, qtbot):
    window.context.entry_wanted.emit(250)
    qtbot.waitUntil(lambda: "250" in window.log.view.keys())  # noqa: SIM118
    assert window.log.view.selected_keys() == ["250"] and window.log.view.hasFocus()
