import time

import pytest
from msgspec.structs import replace
from PySide6.QtWidgets import QApplication

from gmtool.storage.session_file import read_session
from gmtool.ui.shell.files.history_window import HistoryWindow
from tests.files import retitle, sitting
from tests.gm import GM, User, find
from tests.support import tides


@pytest.fixture
def history(launch, game, monkeypatch):
    with monkeypatch.context() as patch:
        for day, names in ((1, ["One", "<b>R&D</b>"]), (8, ["Three", "Four"])):
            patch.setattr(time, "time", lambda day=day: 1_700_000_000 + day * 86400)
            with sitting(game) as file:
                retitle(file, *names)
    application = launch(game)
    User(application.window).press("Ctrl+Shift+Y")
    return application.window, QApplication.activeModalWidget()


def listed(dialog):
    evenings = map(dialog.list.topLevelItem, range(dialog.list.topLevelItemCount()))
    return [[evening.child(at).text(0) for at in range(evening.childCount())] for evening in evenings]


def test_going_back_to_a_step_is_one_undo_step(history, game, qtbot):
    window, dialog = history
    assert listed(dialog) == [
        ["Call it Four", "Call it Three"],
        ["Call it <b>R&D</b>", "Call it One", "Open game.json"],
    ]
    User(dialog).press("Down")
    qtbot.waitUntil(
        lambda: find(dialog, "The session at that step").text().startswith("Three: Anghor, Mirel")
    )
    User(dialog).press("Down")
    User(dialog).click("Go back")
    assert read_session(game) == window.context.session == replace(tides(), title="<b>R&D</b>")
    window.context.actions["edit.undo"].trigger()
    assert window.context.session.title == "Four"


def test_a_step_is_found_by_name_and_saved_as_a_session(history, game, picks, tmp_path):
    window, dialog = history
    find(dialog, "Find a step").setFocus()
    User(dialog).type("one")
    assert listed(dialog) == [["Call it One"]]
    picks += [game, tmp_path / "then.json"]
    for _ in range(2):
        User(dialog).click("Save as a session")
    assert read_session(tmp_path / "then.json") == replace(tides(), title="One")
    assert read_session(game).title == window.context.session.title == "Four"
    User(dialog).click("Close")


def test_it_still_opens_by_its_name_in_release_1(launch, game):
    window = launch(game).window
    GM(window).say("restore backup")
    assert window.findChild(HistoryWindow).isVisible()
