from types import SimpleNamespace

import pytest
from PySide6.QtWidgets import QApplication

from gmtool.ui.widgets import announce


@pytest.fixture
def heard(monkeypatch):
    """What a screen reader was given to say since the last call. The offscreen platform cannot have one."""
    messages = []
    reader = SimpleNamespace(
        isActive=lambda: True, updateAccessibility=lambda e: messages.append(e.message())
    )
    monkeypatch.setattr(announce, "QAccessible", reader)

    def since():
        QApplication.processEvents()
        said, messages[:] = list(messages), []
        return said

    return since


def test_a_roll_its_push_and_an_undo_are_each_said_once(seat, heard):
    gm = seat()
    gm.say("ang blades = 6314 625 25")
    (roll,) = heard()
    assert "Anghor" in roll and "1 success" in roll
    gm.say("push = 12 741 16")
    (push,) = heard()
    assert "3 successes" in push and "Stress" in push
    gm.press("Ctrl+Z")
    assert heard() == [f"Undone: {gm.window.context.controller.undo_stack.redo_name}"]


def test_a_refusal_is_said_each_time_and_names_stay_text(seat, heard):
    gm = seat()
    for _ in range(2):
        gm.press("Ctrl+P")
        assert heard() == [gm.notices.rstrip(".")] != [""]
    gm.say("add <b>R&D</b>")
    assert "<b>R&D</b>" in heard()[0]


def test_real_dice_say_what_to_type_next(seat, heard):
    gm = seat()
    gm.say("3d")
    assert heard() == ["How many successes?"]
    gm.type("64")
    assert heard()[-1] == "Type 1 die"


def test_a_file_that_cannot_be_opened_is_said_on_the_welcome_page(launch, heard, tmp_path):
    application = launch()
    application.open(tmp_path / "gone.json")
    assert "gone.json" in heard()[0]
