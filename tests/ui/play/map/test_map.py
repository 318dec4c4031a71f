import base64
import json
from itertools import combinations

import pytest
from PIL import Image
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QGuiApplication, QImage, QMouseEvent, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from gmtool.model.scene import Scene
from gmtool.rules.campaign.maps.editing import SetMap
from gmtool.rules.campaign.maps.survey import survey
from gmtool.rules.campaign.scenes import SaveScene
from gmtool.storage.samples import sample_session
from gmtool.ui.prepare.map.editor import MapEditor
from gmtool.ui.prepare.map.marks import words_for
from gmtool.ui.widgets.map_pictures import map_pictures
from tests.gm import LEFT, NO_KEYS, popup
from tests.maps import file_of, gate_and_yard, with_picture
from tests.phrases.playing import say
from tests.support import foe_id, played, tides
from tests.ui.dropping import drop

SHIFT = Qt.KeyboardModifier.ShiftModifier


class AtTheMap:
    def __init__(self, gm, editor=None):
        self.gm, self.editor = gm, editor or gm.window.middle.editor
        self.canvas = self.editor.canvas

    @property
    def map(self):
        return self.canvas.drawing.map

    def at(self, x, y):
        """In percent of the map."""
        return self.canvas.camera.placing.map(
            QPointF(self.map.width * x / 100, self.map.height * y / 100)
        ).toPoint()

    def named(self, name):
        return next(one for one in self.canvas.marks if words_for(one, self.canvas.drawing).startswith(name))

    def mark(self, name):
        return self.named(name).rect.center().toPoint()

    def move(self, at, held=Qt.MouseButton.NoButton, keys=NO_KEYS):
        places = QPointF(at), QPointF(self.canvas.mapToGlobal(at))
        QApplication.sendEvent(
            self.canvas, QMouseEvent(QMouseEvent.Type.MouseMove, *places, Qt.MouseButton.NoButton, held, keys)
        )

    def click(self, at, keys=NO_KEYS):
        self.move(at)
        self.gm.click(self.canvas, at=at, keys=keys)

    def drag(self, *path, keys=NO_KEYS):
        QTest.mousePress(self.canvas, LEFT, keys, path[0])
        for point in path[1:]:
            self.move(point, LEFT, keys)
        QTest.mouseRelease(self.canvas, LEFT, keys, path[-1])
        self.gm._done()

    def target(self, name):
        self.move(self.mark(name))
        token = self.named(name)
        self.gm.click(self.canvas, at=token.rect.topLeft().toPoint())

    def is_clear(self, x, y):
        return survey(self.map).is_clear((self.map.width * x / 100, self.map.height * y / 100))


@pytest.fixture
def sit(seat, qtbot):
    def seated(session, size=(1440, 900)):
        gm = seat(session, real_dice=False)
        gm.window.resize(*size)
        qtbot.waitUntil(lambda: gm.window.size().toTuple() == size and not map_pictures().is_loading)
        QApplication.processEvents()
        return gm

    return seated


def on_table(gm):
    return gm.window.table.picture


def test_with_no_map_the_tray_has_the_middle(sit):
    assert sit(tides()).window.middle.editor is None


def test_a_fight_on_the_samples_map_by_mouse_within_the_input_counts(sit):
    gm = sit(say(sample_session("tides"), "fight ambush", "reveal all"))
    table = AtTheMap(gm)
    table.drag(table.mark("Anghor"), table.at(50, 50), table.at(52, 52))
    assert (gm.counted(), gm.session.fight.combatant("anghor").zone) == (1, "Ferry landing")
    assert "Marsh Archer" not in str(on_table(gm).view) and "Reeds" not in str(on_table(gm).view)
    table.click(table.mark("Uncover Reeds"))
    assert gm.counted() == 1 and "Reeds" in [zone.name for zone in on_table(gm).view.map.zones]
    QTest.mouseDClick(table.canvas, LEFT, NO_KEYS, table.at(15, 20))
    assert on_table(gm).framing.pointer == pytest.approx((300, 240), abs=4)
    table.click(table.mark("Mirel"))
    table.target("Bandit 1")
    assert (gm.window.context.selection, gm.window.context.targets) == (
        "mirel",
        (foe_id(gm.session, "Bandit 1"),),
    )
    gm.roll()
    assert gm.counted() == 3 and gm.session.check.rolls[0].side.actor == "mirel"
    table.click(table.mark("Old Tamsin"))
    gm.tray("Firebolt")
    table.click(table.mark("Aim at Reeds"))
    assert gm.window.context.targets == (foe_id(gm.session, "Marsh Archer"),)


def test_a_fight_by_keyboard(sit):
    gm = sit(gate_and_yard("fight", "place ang at 48 50", "add bandit to yard revealed"))
    canvas = gm.window.middle.editor.canvas
    canvas.setFocus()
    gm.press("Shift+Right")
    assert gm.session.fight.combatant("anghor").zone == "Yard"
    while canvas.current != ("zone", "Yard"):
        gm.press("N")
    gm.press("Return")
    assert not survey(gm.session.map).covered_zones
    gm.press("Shift+N")
    gm.press("Shift+N")
    gm.press("T")
    gm.press("P")
    bandit = foe_id(gm.session, "Bandit")
    assert gm.window.context.targets == (bandit,)
    assert on_table(gm).framing.pointer == pytest.approx(gm.session.map.tokens[bandit], abs=2)


def test_every_stroke_is_an_undo_step(sit):
    gm = sit(gate_and_yard())
    table = AtTheMap(gm)
    gm.click("Uncover", table.editor)
    table.drag(table.at(60, 20), table.at(70, 20), table.at(90, 20))
    table.drag(table.at(60, 60), table.at(80, 90), keys=SHIFT)
    assert [table.is_clear(*at) for at in ((80, 20), (78, 62), (80, 45))] == [True, True, False]
    gm.press("Ctrl+Z")
    assert [table.is_clear(*at) for at in ((80, 20), (78, 62))] == [True, False]
    gm.click("Cover", table.editor)
    table.click(table.at(10, 10))
    assert not table.is_clear(40, 50)


def test_the_players_see_nothing_of_a_drag_until_it_ends_and_escape_gives_it_up(sit):
    gm = sit(gate_and_yard())
    table, before = AtTheMap(gm), gm.session
    gm.click("Uncover", table.editor)
    QTest.mousePress(table.canvas, LEFT, NO_KEYS, table.at(60, 20))
    table.move(table.at(90, 20), LEFT)
    assert table.canvas.fog.pixelColor(400, 67).alpha() == 0 and on_table(gm).view.map.fog == before.map.fog
    QTest.keyClick(table.canvas, Qt.Key.Key_Escape)
    QTest.mouseRelease(table.canvas, LEFT, NO_KEYS, table.at(90, 20))
    assert gm.session is before and table.canvas.fog.pixelColor(400, 67).alpha()


def test_an_improvised_fight_gets_a_board_with_its_own_zones(sit, qtbot):
    gm = sit(say(tides(), "fight", "move ang to Roof"))
    gm.press("Ctrl+Shift+M")
    gm.click("Plain board")
    table = AtTheMap(gm)
    table.drag(table.at(10, 10), table.at(40, 60))
    assert table.canvas.overlay, "its outline shows while it is named"
    gm.press("Return")
    qtbot.waitUntil(lambda: table.canvas.overlay is None)
    for corner in ((50, 10), (90, 10), (70, 80), (50, 10)):
        table.click(table.at(*corner))
    gm.type("<b>R&D</b>")
    gm.press("Return")
    assert [(zone.name, len(zone.outline)) for zone in table.map.zones] == [("Roof", 4), ("<b>R&D</b>", 3)]
    assert survey(table.map).zone_at(table.map.tokens["anghor"]) == "Roof"
    table.drag(table.mark("Reshape Roof"), table.at(2, 2))
    assert table.map.zones[0].outline[0] == pytest.approx((32, 20), abs=3)


def test_several_tokens_move_together_and_snap_to_a_grid(sit):
    gm = sit(gate_and_yard("grid square 20", "place ang at 12 12", "place zoe at 22 12"))
    table = AtTheMap(gm)
    table.drag(table.at(2, 2), table.at(30, 20), keys=SHIFT)
    table.drag(table.mark("Anghor"), table.at(32, 60))
    assert (table.map.tokens["anghor"], table.map.tokens["zoe"]) == ((520, 600), (680, 600))


def test_a_pin_opens_and_its_link_leads_to_the_page(sit):
    gm = sit(gate_and_yard())
    table, wanted = AtTheMap(gm), []
    gm.window.context.page_wanted.connect(wanted.append)
    gm.click("Pin", table.editor)
    table.click(table.at(80, 30))
    gm.type("[[Mirel]] buried it")
    gm.press("Return")
    table.click(table.mark("[[Mirel]]"))
    page = popup().focusWidget()
    gm.card(page, page.keys()[0], "Open Mirel")
    assert wanted == ["mirel"]


def wheel(canvas, at, turned, phase=Qt.ScrollPhase.NoScrollPhase):
    event = QWheelEvent(
        QPointF(at), QPointF(at), QPoint(), turned, Qt.MouseButton.NoButton, NO_KEYS, phase, False
    )
    QApplication.sendEvent(canvas, event)


def test_the_players_view_stays_put_until_it_is_made_to_follow(sit, qtbot):
    gm = sit(gate_and_yard())
    table, fitted = AtTheMap(gm), on_table(gm).map.placing
    at = table.at(25, 40)
    wheel(table.canvas, at, QPoint(0, 480))
    assert (table.at(25, 40) - at).manhattanLength() <= 2 and not table.canvas.camera.is_fitted
    wheel(table.canvas, at, QPoint(0, 60), Qt.ScrollPhase.ScrollUpdate)
    assert table.at(25, 40).y() - at.y() == pytest.approx(30, abs=1)
    qtbot.wait(200)
    assert on_table(gm).map.placing == fitted
    gm.click("What the players see of the map", table.editor)
    gm.menu("Players Follow")
    assert on_table(gm).map.placing.m11() > fitted.m11() * 2
    table.canvas.setFocus()
    gm.press("F")
    qtbot.waitUntil(lambda: on_table(gm).map.placing == fitted)


def test_a_frozen_table_keeps_its_fog_and_its_view(sit):
    gm = sit(gate_and_yard())
    gm.press("F10")
    frozen = on_table(gm).view, on_table(gm).framing
    gm.say("uncover yard")
    gm.window.context.pointed.emit((5, 5))
    assert (on_table(gm).view, on_table(gm).framing) == frozen


def test_the_table_screen_turns_and_takes_true_scale(sit):
    gm = sit(gate_and_yard())
    gm.press("F12")
    screen, actions = gm.window.table.screen_window, gm.window.context.actions
    upright = screen.grab().toImage()
    actions["map.turn"].trigger()
    assert on_table(gm).size.height() > on_table(gm).size.width()
    actions["map.turn"].trigger()
    turned = screen.grab().toImage()
    assert (
        turned.pixel(screen.width() - 301, screen.height() - 101)
        == upright.pixel(300, 100)
        != turned.pixel(300, 100)
    )
    actions["map.true_scale"].trigger()
    actions["map.display_size"].trigger()
    gm.type("40")
    gm.press("Return")
    diagonal = (screen.screen().size().width() ** 2 + screen.screen().size().height() ** 2) ** 0.5
    square = on_table(gm).map.placing.m11() * 64 * screen.width() / on_table(gm).size.width()
    assert square == pytest.approx(diagonal / 40)


def test_no_frame_shows_one_scenes_picture_through_anothers_fog(sit, qtbot):
    from gmtool.control.pictures import import_map

    session = say(with_picture(tides(), Image.new("RGB", (800, 500), "#00c800")), "uncover all")
    red = import_map(file_of(Image.new("RGB", (800, 500), "#ff0000")), "map")
    session = played(played(session, SaveScene(Scene("next", "Next"))), SetMap(*red, "next"))
    gm, frames = sit(session), []
    on_table(gm).damaged.connect(lambda: frames.append(gm.window.table.preview.grab().toImage()))
    gm.say("next scene")
    gm.say("uncover 0 0 30 100")
    qtbot.waitUntil(lambda: not map_pictures().is_loading)
    frame = gm.window.table.preview.frame()
    left, right = (QPoint(frame.x() + frame.width() * share // 100, frame.y() + 20) for share in (20, 70))
    assert frames[-1].pixelColor(left).name() == "#ff0000"
    assert all(one.pixelColor(right).red() < 80 for one in frames)


def test_a_picture_is_dropped_or_pasted_and_a_bad_one_changes_nothing(sit, qtbot, tmp_path):
    gm = sit(tides())
    gm.press("Ctrl+Shift+M")
    editor, before = gm.window.middle.editor, gm.session
    (bad := tmp_path / "cut.png").write_bytes(file_of(Image.effect_noise((300, 200), 50))[:900])
    drop(editor, bad)
    qtbot.waitUntil(lambda: "cut short" in str(gm.notices))
    assert gm.session is before
    picture = base64.b64encode(file_of(Image.new("RGB", (1000, 600)))).decode()
    resolution = {"map_origin": {"x": 3, "y": 1}, "map_size": {"x": 10, "y": 6}, "pixels_per_grid": 256}
    (vtt := tmp_path / "Inn.dd2vtt").write_text(
        json.dumps({"format": 0.3, "resolution": resolution, "image": picture})
    )
    drop(editor, vtt)
    qtbot.waitUntil(lambda: gm.session.map is not None)
    assert (gm.session.map.grid.square, gm.session.map.grid.kind, on_table(gm).view.map) == (
        100,
        "square",
        None,
    )
    image = QImage(320, 200, QImage.Format.Format_RGB32)
    image.fill(0)
    QGuiApplication.clipboard().setImage(image)
    editor.canvas.setFocus()
    gm.press("Ctrl+V")
    qtbot.waitUntil(lambda: gm.session.map.width == 320)


def test_in_a_short_window_the_map_and_the_tray_take_turns(sit):
    gm = sit(gate_and_yard(), (1090, 530))
    assert gm.window.tray.isVisible()
    gm.click("Map (Ctrl+Shift+M)")
    assert gm.window.middle.editor.isVisible() and not gm.window.tray.isVisible()
    assert gm.window.size().toTuple() == (1090, 530)
    gm.say("ang melee")
    assert gm.window.tray.isVisible() and not gm.window.middle.editor.isVisible()


def test_foes_are_placed_in_prepare_and_the_players_see_none_of_it(sit):
    gm = sit(sample_session("tides"))
    seen = on_table(gm).view
    gm.window.context.page_wanted.emit("belfry")
    gm.click("Map", gm.window.views.prepare)
    table = AtTheMap(gm, gm.window.views.prepare.findChild(MapEditor))
    table.drag(table.mark("Bell Warden"), table.at(10, 50))
    table.click(table.mark("Uncover Belfry"))
    assert on_table(gm).view == seen
    session = say(gm.session, "scene the sunken bell", "fight chapel")
    assert session.fight.combatant(foe_id(session, "Bell Warden")).zone == "Porch"


def test_roll_stays_put_under_the_map_as_a_target_is_picked(seat):
    gm = seat(sample_session("tides"))
    gm.window.resize(1366, 768)
    gm.say("fight ambush")
    gm.party("Anghor")
    place = gm.window.tray.roll.mapTo(gm.window, QPoint())
    gm.combat("Bandit 1", "Attack")
    assert gm.window.middle.editor.isVisible() and gm.form.defends.isVisible()
    assert gm.window.tray.roll.mapTo(gm.window, QPoint()) == place


def test_the_names_of_zones_do_not_hide_each_other_on_a_small_map(seat):
    gm = seat(sample_session("tides"))
    gm.window.resize(1366, 768)
    gm.say("fight ambush")
    marks = [
        one for one in gm.window.middle.editor.canvas.marks if one.kind in ("zone", "fog", "aim at zone")
    ]
    assert len(marks) == 12 and not any(one.rect.intersects(two.rect) for one, two in combinations(marks, 2))
