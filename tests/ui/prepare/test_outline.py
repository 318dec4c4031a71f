import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from gmtool.model.scene import Scene
from tests.benchmarks.long_campaign import with_preparation
from tests.gm import LEFT
from tests.support import tides
from tests.ui.prepare.desk import Preparer


def story():
    scenes = [Scene(name.lower(), name, chapter) for name, chapter in zip("ABCD", "1122", strict=True)]
    return replace(tides(), scenes=tuple(scenes), scene=replace(tides().scene, id="a"))


def order(gm):
    return " ".join(one.name + one.chapter for one in gm.session.scenes)


def test_one_key_switches_and_prepare_is_built_only_then(open_window):
    gm = Preparer(open_window(story()))
    header = gm.window.header
    assert gm.view is None and header.play.isChecked()
    gm.press("Ctrl+Shift+P")
    assert gm.page.name.text() == "A" and not gm.window.party.isVisible()
    assert header.prepare.isChecked() and not header.play.isChecked()
    gm.click("Prepare")
    assert header.prepare.isChecked()
    gm.press("Ctrl+Shift+P")
    assert gm.window.party.cards.hasFocus() and header.play.isChecked() and not header.prepare.isChecked()
    assert gm.window.context.actions["view.party"].isChecked()


def test_choosing_a_text_size_stays_in_prepare(prepare):
    gm = prepare()
    gm.window.context.actions["view.text_100"].trigger()
    assert gm.is_preparing


def test_the_keys_and_lines_of_play_bring_play_back(prepare):
    gm = prepare()
    gm.press("F2")
    assert not gm.is_preparing and gm.window.party.cards.hasFocus()
    gm.click("Prepare")
    gm.say("2d6")
    assert gm.is_preparing and str(gm.session.total.total) in gm.notices
    gm.say("ang melee")
    assert not gm.is_preparing and gm.session.check


def test_scenes_and_chapters_move_by_keys(prepare):
    gm = prepare(story())
    gm.open("A")
    for keys, expected in (
        ("Alt+Up", "A1 B1 C2 D2"),
        ("Alt+Down", "B1 A1 C2 D2"),
        ("Alt+Down", "B1 A2 C2 D2"),
        ("Alt+Down", "B1 C2 A2 D2"),
        ("Alt+Up", "B1 A2 C2 D2"),
        ("Alt+Up", "B1 A1 C2 D2"),
    ):
        gm.press(keys)
        assert (order(gm), gm.outline.current_key()) == (expected, "a")
    gm.press("Down")
    gm.press("Alt+Up")
    assert order(gm) == "C2 D2 B1 A1"


def test_a_scene_is_dragged_into_another_chapter_in_one_undo_step(prepare):
    gm = prepare(story())
    viewport, place = gm.outline.viewport(), gm.outline.card_origin
    for key, onto, down, expected in (("a", "c", 20, "B1 C2 A2 D2"), ("d", "chapter:1", 20, "D1 B1 C2 A2")):
        end = place(onto) + QPoint(60, down)
        QTest.mousePress(viewport, LEFT, pos=place(key) + QPoint(60, 10))
        QTest.mouseMove(viewport, end)
        QTest.mouseRelease(viewport, LEFT, pos=end)
        assert order(gm) == expected
    gm.press("Ctrl+Z")
    assert order(gm) == "B1 C2 A2 D2"


def test_a_new_page_asks_for_its_name_and_a_removed_one_gives_way_to_its_neighbor(prepare):
    gm = prepare(story())
    gm.new("Scenes", "<b>R&D</b>")
    gm.type("Hi")
    assert (order(gm), gm.session.scenes[-1].notes) == ("A1 B1 C2 D2 <b>R&D</b>2", "Hi")
    gm.open("<b>R&D</b>")
    gm.press("Delete")
    assert gm.page.name.text() == "D"
    gm.press("Ctrl+Z")
    assert gm.page.notes.editor.source() == "Hi"


def test_a_long_campaign_is_folded_and_anything_in_it_is_found(prepare):
    gm = prepare(with_preparation(tides(), 30, 80, 80))
    assert len(gm.lines()) < 60 and "76 more" in gm.lines()
    gm.card(gm.outline, "more:People", "Show")
    assert "26 more" in gm.lines()
    wanted = gm.session.pages[-1]
    gm.press("Ctrl+F")
    gm.type(wanted.name.lower())
    gm.press("Down")
    gm.press("Return")
    assert gm.view.key == wanted.id and gm.page.notes.editor.hasFocus()
    gm.press("Ctrl+F")
    gm.press("Escape")
    assert gm.outline.selected_keys() == [wanted.id]


@pytest.mark.parametrize("kind", ["person", "ship", "handout", "table", "note"])
def test_a_page_is_made_and_named_from_the_command_bar_in_play(open_window, kind):
    gm = Preparer(open_window(story()))
    gm.say(f"new {kind}")
    gm.type("Gull")
    gm.press("Return")
    made = (*gm.session.people.values(), *gm.session.handouts, *gm.session.pages)
    assert gm.is_preparing and "Gull" in [one.name for one in made]


@pytest.mark.parametrize("kind", ["foe", "encounter"])
def test_a_sheet_is_opened_from_the_command_bar(open_window, kind):
    gm = Preparer(open_window(story()))
    gm.say(f"new {kind}")
    gm.type("Gull")
    gm.press("Return")
    assert gm.page.name.text() == "Gull"


def test_enter_on_an_empty_section_makes_its_first_page(prepare):
    gm = prepare(story())
    gm.outline.focus_on("section:Tables", -1)
    gm.press("Return")
    assert [one.kind for one in gm.session.pages] == ["table"]


def test_ctrl_f_finds_in_the_view_that_is_shown_wherever_the_focus_is(prepare):
    gm = prepare(story())
    gm.press("Ctrl+K")
    gm.press("Ctrl+F")
    assert gm.is_preparing and gm.view.outline.search.hasFocus()
    gm.click("Play")
    gm.press("Ctrl+F")
    assert gm.window.log.isAncestorOf(gm.window.focusWidget()) or gm.window.log.header.isAncestorOf(
        gm.window.focusWidget()
    )


def test_the_tabs_of_a_scene_stay_put_when_its_map_takes_the_room(prepare):
    gm = prepare(story())
    tab = gm.page.notes.tabs["Map"]
    place = tab.mapToGlobal(QPoint())
    gm.click(tab)
    QApplication.processEvents()
    assert not gm.page.aside.isVisible() and tab.mapToGlobal(QPoint()) == place
