import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit

from gmtool.model.scene import Countdown, Handout, LiveScene, Scene
from gmtool.rules.campaign.pages import AddNote
from gmtool.rules.campaign.present_scene import SetSceneTitle
from gmtool.ui.play.scene.cards import NEW_COUNTDOWN_KEY, NEW_HANDOUT_KEY, SCENE_KEY
from tests.gm import User, find, popup
from tests.support import tides
from tests.ui.dropping import drop


@pytest.fixture
def scene(open_window):
    def opened(**parts):
        blank = {"countdowns": (), "handouts": (), "scene": LiveScene(), "scenes": ()}
        window = open_window(replace(tides(), **blank | parts))
        window.context.actions["scene.list"].trigger()
        return window.context, window.scene, User(window)

    return opened


@pytest.fixture
def map_file(tmp_path):
    image = QImage(60, 40, QImage.Format.Format_ARGB32)
    image.fill(Qt.GlobalColor.red)
    image.save(str(tmp_path / "Carte dorée.png"))
    return tmp_path / "Carte dorée.png"


def test_a_countdown_from_start_to_end(scene):
    context, panel, user = scene()
    user.card(panel.cards, NEW_COUNTDOWN_KEY, "Add")
    user.type("<b>R&D</b>")
    user.press("Return")
    (countdown,) = context.session.countdowns
    assert (countdown.name, countdown.public) == ("<b>R&D</b>", False)
    user.card(panel.cards, countdown.id, "<b>R&D</b>: set to 4")
    user.card(panel.cards, countdown.id, "Make public")
    assert context.session.countdowns == (replace(countdown, filled=4, public=True),)
    user.card(panel.cards, countdown.id, "Edit")
    for _ in range(3):
        user.click("Steps down")
    user.click("Save")
    assert panel.cards.card(countdown.id).summary == "<b>R&D</b>: 3 of 3, public"
    user.card(panel.cards, countdown.id, "Edit")
    user.click("Remove")
    assert context.session.countdowns == ()
    assert not QApplication.activePopupWidget()


def test_a_countdown_by_keyboard(scene):
    context, panel, user = scene(countdowns=(Countdown("c", "Tide", 24),))
    panel.cards.select(["c"])
    for key in ("Right", "Right", "Space"):
        user.press(key)
    assert context.session.countdowns[0].filled == 2
    card = panel.cards.card("c")
    assert all(spot.rect.right() <= card.width for spot in card.spots)
    user.press("Delete")
    assert context.session.countdowns == ()


def test_the_title(scene):
    context, panel, user = scene()
    user.card(panel.cards, SCENE_KEY, "Set the scene title")
    user.type("The weir")
    user.press("Return")
    assert context.session.scene.title == "The weir"


def test_a_text_handout_survives_a_dismissed_form_and_is_shown_only_when_asked(scene):
    context, panel, user = scene()
    user.card(panel.cards, NEW_HANDOUT_KEY, "Add")
    user.press("Tab")
    user.type("Keep out")
    user.press("Return")
    user.type("or else")
    user.press("Escape")
    user.card(panel.cards, NEW_HANDOUT_KEY, "Add")
    user.press("Tab")
    user.press("Ctrl+Return")
    (handout,) = context.session.handouts
    assert (handout.name, handout.text) == ("Keep out or else", "Keep out\nor else")
    assert not context.session.scene.shown_handout
    user.card(panel.cards, handout.id, "Show")
    assert context.session.scene.shown_handout == handout.id
    assert context.session.log[-1].for_players == "Show a handout"
    user.card(panel.cards, handout.id, "Put away")
    assert not context.session.scene.shown_handout


def test_an_empty_handout_is_refused(scene):
    context, panel, user = scene()
    user.card(panel.cards, NEW_HANDOUT_KEY, "Add")
    user.type("Letter")
    user.press("Return")
    assert find(popup(), "Name").text() == "Letter"
    assert context.session.handouts == ()
    popup().close()


def test_a_dropped_image_is_a_handout_or_on_the_scene_its_backdrop(scene, map_file, qtbot):
    context, panel, user = scene()
    drop(panel, map_file, QPoint(2, 2))
    qtbot.waitUntil(lambda: bool(context.session.handouts))
    (handout,) = context.session.handouts
    assert (handout.name, context.session.scene) == ("Carte dorée", LiveScene())
    thumbnail = panel.cards.card_origin(handout.id) + QPoint(20, 17)
    assert panel.cards.viewport().grab().toImage().pixelColor(thumbnail).name() == "#ff0000"
    drop(
        panel,
        map_file,
        panel.cards.viewport().mapTo(panel, panel.cards.card_origin(SCENE_KEY) + QPoint(90, 20)),
    )
    qtbot.waitUntil(lambda: context.session.scene.backdrop == handout.image)
    user.card(panel.cards, SCENE_KEY, "Clear the backdrop")
    assert context.session.scene == LiveScene()


def test_a_backdrop_from_the_file_dialog(scene, map_file, qtbot):
    context, panel, user = scene()
    user.card(panel.cards, SCENE_KEY, "Choose a backdrop")
    panel.findChild(QFileDialog).findChild(QLineEdit, "fileNameEdit").setText(str(map_file))
    user.press("Return")
    qtbot.waitUntil(lambda: context.session.scene.backdrop in context.session.images)


def test_an_unreadable_image_gets_a_notice_and_changes_nothing(scene, tmp_path, qtbot):
    context, panel, _ = scene()
    before = context.session
    (tmp_path / "map.png").write_text("not a picture")
    with qtbot.waitSignal(context.noticed) as noticed:
        drop(panel, tmp_path / "map.png", QPoint(2, 2))
    assert noticed.args[0].text.startswith("map.png cannot be read as an image")
    assert context.session is before


def test_a_missing_image_is_named_on_its_card(scene):
    _, panel, _ = scene(handouts=(Handout("h", "Map", image="gone"),))
    assert "missing" in panel.cards.card("h").summary


def test_notes_are_in_the_session_at_once_with_no_undo_step_or_entry(scene):
    context, _, user = scene()
    entries = len(context.session.log)
    user.click("Edit the notes")
    user.type("Zoë lies")
    assert context.session.present_scene.notes == "Zoë lies"
    assert (context.controller.undo_stack.count(), len(context.session.log)) == (0, entries)


def test_undo_and_redo_of_play_keep_what_was_typed(scene):
    context, panel, user = scene()
    stack = context.controller
    user.click("Edit the notes")
    for word in ("one ", "two"):
        context.dispatch(SetSceneTitle(word))
        user.type(word)
    for move, title in ((stack.undo, "one"), (stack.undo, ""), (stack.redo, "one"), (stack.redo, "two")):
        move()
        assert (context.session.scene.title, context.session.present_scene.notes) == (title, "one two")
    assert panel.editor.textCursor().position() == len("one two")


def test_notes_set_by_a_command_are_shown_and_undone(scene):
    context, panel, _ = scene(scenes=(Scene("first", "First", notes="old"),))
    context.dispatch(AddNote("new"))
    assert panel.cards.notes == "old\nnew"
    context.controller.undo()
    assert panel.cards.notes == "old"
