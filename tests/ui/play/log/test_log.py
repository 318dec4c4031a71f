from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel

from gmtool.model.check import Side
from gmtool.model.log import Entry, Log
from gmtool.rules.campaign.present_scene import SetSceneTitle
from gmtool.rules.checks.push import Push
from gmtool.rules.procedures.check import RollCheck
from gmtool.ui.play.log import rows
from gmtool.ui.play.log import view as view_module
from gmtool.ui.play.log.details import PastDice
from gmtool.ui.widgets import theme
from tests.gm import User, popup
from tests.support import NOW, edited, played, played_all, tides

BLADES = RollCheck(Side("anghor", "Melee", "Blades"), 2)


def texts(window):
    view = window.log.view
    return [view.entry(row).text for row, _ in view.in_sight()]


def with_entries(count):
    entries = (Entry(NOW, "time", f"Entry {at}", 1 + at // 50) for at in range(count))
    return replace(tides(), log=Log().extended(entries))


def an_evening():
    return played_all(
        tides(), (BLADES, "6314 625 25"), RollCheck(Side("zoe", "Perception")), SetSceneTitle("The weir")
    )


def test_the_newest_entry_is_on_top_and_undo_takes_it_away(open_window):
    window = open_window(with_entries(3))
    window.context.dispatch(SetSceneTitle("The weir"))
    assert texts(window)[:2] == ["Scene: The weir", "Entry 2"]
    User(window).press("Ctrl+Z")
    assert texts(window) == ["Entry 2", "Entry 1", "Entry 0"]


def test_only_rows_in_sight_are_laid_out(open_window, monkeypatch):
    built = []
    monkeypatch.setattr(view_module, "LogRow", lambda *given: built.append(given) or rows.LogRow(*given))
    window = open_window(with_entries(100_000))
    assert len(built) < 100
    window.log.view.grab()
    built.clear()
    window.context.dispatch(SetSceneTitle("The weir"))
    window.log.view.grab()
    assert 1 <= len(built) <= 2


def test_keys_reach_both_ends_and_a_reader_keeps_their_place(open_window):
    window = open_window(with_entries(300))
    user = User(window)
    window.log.view.setFocus()
    user.press("End")
    before = texts(window)
    assert before[-1] == "Entry 0"
    window.context.dispatch(SetSceneTitle("The weir"))
    assert texts(window) == before
    user.press("Home")
    assert texts(window)[0] == "Scene: The weir"


def test_undoing_the_entry_that_is_picked(open_window):
    window = open_window(replace(tides(), log=Log()))
    user = User(window)
    for title in "abc":
        window.context.dispatch(SetSceneTitle(title))
    window.log.view.setFocus()
    user.press("End")
    for _ in "abc":
        user.press("Ctrl+Z")
    user.press("Return")
    assert (texts(window), window.log.view.current) == ([], 0)


def test_search_ignores_accents_marks_its_hits_and_clears_with_escape(open_window):
    window = open_window(an_evening())
    user = User(window)
    window.log.dock.hide()
    user.press("Ctrl+F")
    user.type("ZOE")
    assert [text[:9] for text in texts(window)] == ["Zoë rolls"]
    assert window.log.summary.text() == "1 entry"
    image = window.log.view.grab().toImage()
    assert theme.colors().accent_fill in {image.pixelColor(x, 4).name() for x in range(image.width())}
    user.press("Escape")
    assert (window.log.view.count(), window.log.search.text()) == (3, "")


def test_filters_by_character_kind_and_evening(open_window):
    window = open_window(an_evening())
    user = User(window)
    window.context.dispatch(BLADES)
    counts = []
    for path in (("Kind", "Rolls"), ("Character", "Anghor"), ("Evening", "Evening 1")):
        user.click("Filter the log")
        user.menu(*path)
        counts.append(window.log.view.count())
    assert counts == [3, 2, 1]
    assert window.log.summary.text() == "1 entry · Anghor · Rolls · Evening 1"
    user.click("Clear", window.log)
    assert window.log.view.count() == 4


def test_a_click_shows_the_dice_and_rolls_again(open_window):
    window = open_window(played_all(tides(), (BLADES, "6314 625 25"), (Push(), "12 741 16")))
    user, view = User(window), window.log.view
    user.click(view.viewport(), at=dict(view.in_sight())[0].center())
    dice = popup().findChild(PastDice)
    assert dice.accessibleName() == "Dice: Body 6 1 1 2, Melee 7 4 1, Longsword 1 6"
    image = dice.grab().toImage()
    assert theme.colors().skill_die in {
        image.pixelColor(x, image.height() // 2).name() for x in range(image.width())
    }
    user.click("Roll again")
    assert texts(window)[0].startswith("Anghor rolls Melee")
    assert not window.context.session.check.rolls[0].pushed


def test_a_secret_check_is_found_and_rolled_again_in_secret_by_keyboard(open_window):
    window = open_window(played(an_evening(), RollCheck(Side("mirel", "Perception"), secret=True)))
    user, old = User(window), window.context.session.secret_check
    user.press("Ctrl+F")
    user.type("mirel")
    for key in ("Down", "Return", "Return"):
        user.press(key)
    assert window.context.session.secret_check.id != old.id
    assert window.log.view.count() == 2


def test_a_long_entry_is_cut_in_the_list_and_whole_as_plain_text_when_opened(open_window):
    title = "<b>R&D</b> 🎲 " * 200 + "end"
    window = open_window(played(tides(), SetSceneTitle(title)))
    assert not window.log.view.row(0).whole
    User(window).click(window.log.view.viewport(), at=dict(window.log.view.in_sight())[0].center())
    shown = next(label for label in popup().findChildren(QLabel) if label.text() == f"Scene: {title}")
    assert shown.textFormat() == Qt.TextFormat.PlainText
    assert popup().height() < 600
    popup().close()


def test_only_whole_names_are_bold():
    session, text = edited(tides(), "zoe", name="Al"), "Al rolls Alchemy"
    assert rows.name_spans(session, Entry(0, "roll", text, creatures=("zoe",)), text) == [range(2)]
