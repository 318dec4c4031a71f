import os
import subprocess
import sys
from types import SimpleNamespace

import pytest
from PySide6.QtGui import QAccessible, QAccessibleActionInterface
from PySide6.QtWidgets import QApplication

from gmtool.rules.campaign.present_scene import SetSceneTitle
from gmtool.ui.widgets import screen_reader
from gmtool.ui.widgets.card_list import CardList
from tests.gm import popup

Text, Role, Event = QAccessible.Text, QAccessible.Role, QAccessible.Event
found = QAccessible.queryAccessibleInterface


def children(one):
    return [one.child(at) for at in range(one.childCount())]


def named(one, start):
    return next(child for child in children(one) if child.text(Text.Name).startswith(start))


def do(one, action=QAccessibleActionInterface.pressAction()):  # noqa: B008
    assert action in one.actionInterface().actionNames()
    one.actionInterface().doAction(action)
    QApplication.processEvents()


@pytest.fixture
def told(monkeypatch):
    """What a screen reader would be told. The offscreen platform cannot have one."""
    events = []

    def update(event):
        events.append((event.type(), event.accessibleInterface().text(Text.Name)))

    active = {**vars(QAccessible), "isActive": lambda: True, "updateAccessibility": update}
    monkeypatch.setattr(screen_reader, "QAccessible", SimpleNamespace(**active))
    return events


@pytest.mark.parametrize("game", ["tides", "magitech"])
def test_every_list_shows_every_card_and_control_where_it_is(seat, game):
    gm = seat(game)
    gm.say("add 2 <b>R&D</b>")
    gm.say("countdown Flood 4")
    QApplication.processEvents()
    lists = [one for one in gm.window.findChildren(CardList) if one.isVisible()]
    assert len(lists) >= 2
    for cards in lists:
        root = found(cards)
        assert (root.role(), root.text(Text.Name)) == (Role.List, cards.accessibleName())
        for at, (key, row) in enumerate(zip(cards.keys(), children(root), strict=True)):
            assert row.role() == Role.ListItem and row.text(Text.Name) == cards.card(key).summary != ""
            assert row.parent() is root and root.indexOfChild(row) == at
            assert root.childAt(*row.rect().center().toTuple()) is row
            for spot, button in zip(cards.card(key).spots, children(row), strict=True):
                assert button.role() == Role.Button and button.text(Text.Name) == spot.name != ""
                assert button.parent() is row and row.rect().contains(button.rect().center())


def test_controls_tell_their_values_and_can_be_pressed(seat):
    gm = seat()
    row, mirel = named(found(gm.window.party.cards), "Mirel"), gm.creature("Mirel")
    assert named(row, "Damage or heal").text(Text.Value) == f"{mirel.health}/{mirel.max_health}"
    more = named(row, "Stress +1")
    do(more)
    assert gm.creature("Mirel").level("Stress") == 1
    assert more.text(Text.Value) == named(row, "Stress −1").text(Text.Value) == "1"
    do(named(row, "Fear: set to 2"))
    assert named(row, "Fear: set to 3").text(Text.Value) == "2 of 3"
    do(row)
    assert gm.form.lead.creature.name == "Mirel" and row.state().selected


def test_the_focus_follows_the_keyboard(seat, told, qtbot):
    gm = seat()
    root = found(gm.window.party.cards)
    gm.press("F2")
    gm.press("Down")
    row = named(root, "Mirel")
    assert root.focusChild() is row and row.state().focused
    qtbot.waitUntil(lambda: (Event.Focus, row.text(Text.Name)) in told)
    gm.press("Right")
    assert root.focusChild() is row.child(0) and row.child(0).state().focused and not row.state().focused
    qtbot.waitUntil(lambda: told[-1] == (Event.Focus, row.child(0).text(Text.Name)))
    do(named(row, "Stress +1"), QAccessibleActionInterface.setFocusAction())
    gm.press("Space")
    qtbot.waitUntil(lambda: (Event.NameChanged, row.text(Text.Name)) in told)
    assert "Stress 1" in row.text(Text.Name)


def test_a_card_that_has_gone_cannot_be_pressed(seat):
    gm = seat()
    gm.say("add Eel")
    button = named(named(found(gm.window.combat.cards), "Eel"), "Damage or heal")
    gm.press("Ctrl+Z")
    assert not button.isValid() and button.state().invalid
    assert not button.actionInterface().actionNames()


def test_the_log_shows_its_rows(seat, told, qtbot):
    gm = seat()
    for number in range(60):
        gm.window.context.dispatch(SetSceneTitle(f"<b>R&D</b> {number}"))
    view = gm.window.log.view
    view.setFocus()
    root = found(view)
    assert root.childCount() == len(list(view.in_sight())) > 1
    assert root.child(0).text(Text.Name).endswith(": Scene: <b>R&D</b> 59")
    gm.press("PgDown")
    gm.press("PgDown")
    row = root.focusChild()
    assert row.text(Text.Name).endswith(view.entry(view.current).text) and not row.state().offscreen
    qtbot.waitUntil(lambda: (Event.Focus, row.text(Text.Name)) in told)
    do(row)
    assert popup().isVisible()
    popup().close()


def test_with_no_screen_reader_nothing_is_made(seat):
    gm = seat()
    before = set(screen_reader._in_use)
    for keys in ("F2", "Down", "Right", "Right", "Space"):
        gm.press(keys)
    QApplication.processEvents()
    made = [one for key, one in screen_reader._in_use.items() if key not in before]
    assert [one for one in made if one.role() not in (Role.List, Role.Chart)] == []


@pytest.mark.parametrize("ending", ["", "del cards; gc.collect(); assert not screen_reader._in_use"])
def test_the_program_ends_cleanly_after_being_read(ending):
    script = f"""
import gc
from PySide6.QtCore import QRectF
from PySide6.QtGui import QAccessible
from PySide6.QtWidgets import QApplication
from gmtool.ui.widgets import screen_reader
from gmtool.ui.widgets.card_list import CardList
program = QApplication()
cards = CardList("Cards", lambda card, name: card.spot(QRectF(0, 0, 9, 9), name, print))
cards.set_rows(dict(a="Go"))
cards.show()
program.processEvents()
assert QAccessible.queryAccessibleInterface(cards).child(0).child(0).text(QAccessible.Text.Name) == "Go"
{ending}
"""
    offscreen = os.environ | {"QT_QPA_PLATFORM": "offscreen"}
    done = subprocess.run([sys.executable, "-c", script], env=offscreen, capture_output=True, text=True)
    assert done.returncode == 0 and "Traceback" not in done.stderr, done.stderr


def test_the_trays_dice_are_read_and_can_be_held_back(seat):
    gm = seat()
    gm.say("3d = 6 3 2")
    QApplication.processEvents()
    (row,) = children(found(gm.window.tray.outcome.stage))
    assert "6 success, 3 miss, 2 miss" in row.text(Text.Name)
    die = named(row, "Hold back")
    assert row.rect().contains(die.rect())
    do(die)
    assert "6 success, 3 held, 2 miss" in row.text(Text.Name)
    assert die.text(Text.Name).startswith("Reroll") and die.state().focused
