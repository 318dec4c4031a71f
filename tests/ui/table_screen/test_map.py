from random import Random

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace
from PIL import Image, ImageChops
from PySide6.QtCore import QPointF, QSize

from gmtool.control.pictures import decode_map
from gmtool.rules.campaign.maps.fog import SetFog
from gmtool.rules.campaign.maps.survey import survey
from gmtool.table.build import table_view
from gmtool.table.view import TokenView
from gmtool.ui.table_screen.canvas import Canvas
from gmtool.ui.table_screen.framing import Framing
from gmtool.ui.table_screen.painter import snapshot
from gmtool.ui.table_screen.picture import TablePicture
from gmtool.ui.table_screen.tiles import draw_plate
from gmtool.ui.widgets import theme
from gmtool.ui.widgets.map_ground import NIGHT
from gmtool.ui.widgets.token_painting import token_rects
from tests.maps import file_of, with_picture
from tests.phrases.playing import say
from tests.support import played, played_all, tides


@pytest.fixture(autouse=True)
def fonts(qapp):
    theme.apply_theme("dark")


def shown(session, picture=None, framing=None):
    made = TablePicture()
    content = file_of(picture) if picture else session.images.get(session.map.image)
    made.present(table_view(session), {}, decode_map(content) if content else [], framing or Framing())
    return made


def tokens_of(picture):
    return {
        tile.content[0].name: tile.rect
        for tile in picture.tiles
        if tile.content and isinstance(tile.content[0], TokenView)
    }


SHARES = st.floats(-0.1, 1.1)
STROKES = st.tuples(
    st.booleans(), st.lists(st.tuples(SHARES, SHARES), min_size=1, max_size=4), st.floats(0, 0.3)
)


@settings(max_examples=30, deadline=None, derandomize=True, suppress_health_check=list(HealthCheck))
@given(
    st.sampled_from([(97, 61), (601, 1203), (1999, 700), (2600, 1500)]),
    st.lists(STROKES, min_size=1, max_size=4),
    st.sampled_from([QSize(160, 90), QSize(333, 250), QSize(1280, 720)]),
    st.sampled_from([None, (0.2, 0.3, 0.1, 0.1), (0.45, 0, 0.55, 1)]),
)
def test_two_maps_that_differ_only_under_the_fog_give_the_same_pixels(size, strokes, display, part):
    width, height = size
    session = say(with_picture(tides(), Image.new("RGB", size, "gray")), "uncover 30 30 60 60")
    for covered, path, radius in strokes:
        points = tuple((round(x * width), round(y * height)) for x, y in path)
        session = played(session, SetFog(covered, "", points, round(radius * width)))
    if not session.map.fog:
        return
    land = survey(session.map)
    clear = Image.frombytes("L", (land.cells.columns, land.cells.rows), land.clear)
    clear = clear.point([0] + [255] * 255).resize(size, Image.Resampling.NEAREST)
    open_ground = Image.frombytes("RGB", (16, 16), Random(1).randbytes(768)).resize(size)
    framing = Framing(part and (part[0] * width, part[1] * height, part[2] * width, part[3] * height))
    first, second = (
        snapshot(
            shown(session, Image.composite(open_ground, Image.new("RGB", size, color), clear), framing),
            display,
        )
        for color in ("white", "#0000ff")
    )
    assert first == second


def split_map(*lines):
    """Green on the left and red on the right."""
    picture = Image.new("RGB", (1600, 900), "#ff0000")
    picture.paste("#00c800", (0, 0, 800, 900))
    zones = "zone Gate 0 0 50 100", "zone Yard 50 0 100 100"
    return say(with_picture(tides(), picture), *zones, "uncover gate", *lines)


def color_at(picture, x, y):
    return snapshot(picture).pixelColor(picture.map.placing.map(QPointF(x, y)).toPoint()).name()


def test_what_is_uncovered_shows_and_the_rest_is_night():
    picture = shown(split_map())
    assert (color_at(picture, 100, 100), color_at(picture, 802, 400)) == ("#00c800", NIGHT)
    assert color_at(shown(split_map("uncover yard")), 900, 400) == "#ff0000"


def test_whatever_is_under_the_fog_leaves_the_pixels_as_they_are():
    secrets = (
        "add 2 bandit to yard revealed",
        "add hound to gate",
        "pin 20 20 A trap",
        "zone Cellar 70 10 90 30",
    )
    plain, secretive = split_map("fight"), split_map("fight", *secrets, "rename zone yard to Gallows")
    assert snapshot(shown(plain)) == snapshot(shown(secretive))


@pytest.mark.parametrize("across", [5, 35, 50, 65, 95])
@pytest.mark.parametrize("down", [6, 50, 92])
def test_a_roll_never_covers_those_whom_it_is_about(across, down):
    lines = f"place ang at {across} {down}", f"place bandit at {100 - across} {100 - down}"
    session = split_map("uncover all", "add bandit revealed", *lines, "ang blades at bandit")
    picture = shown(session)
    tokens, plates = tokens_of(picture), [tile.rect for tile in picture.tiles if tile.draw is draw_plate]
    assert len(plates) == 2 and any(tile.faces for tile in picture.tiles)
    assert not any(plate.intersects(tokens[name]) for plate in plates for name in ("Anghor", "Bandit"))


def test_the_map_stays_put_whatever_the_cards_show():
    busy = split_map(
        "status ang Prone", "counter ang Luck 3", "counter party Supplies 4", "fight", "ang melee"
    )
    assert shown(busy).map.placing == shown(split_map()).map.placing


def test_at_true_scale_a_square_is_an_inch():
    picture = shown(split_map(), framing=Framing(inch=80))
    picture.reshape(QSize(3840, 2160))
    assert picture.map.placing.m11() * picture.map.view.square * 3840 / picture.size.width() == pytest.approx(
        80
    )


def test_tokens_on_one_spot_are_drawn_side_by_side():
    view = table_view(played_all(split_map())).map
    rects = token_rects(
        replace(view, tokens=tuple(replace(token, at=(300, 300)) for token in view.tokens * 3))
    )
    assert len(rects) == 12
    assert not any(one is not other and one.contains(other.center()) for one in rects for other in rects)


@pytest.fixture
def television(qtbot, monkeypatch):
    """A screen whose map takes several turns to paint, and what shows a session on it."""
    monkeypatch.setattr("gmtool.ui.table_screen.ground._AT_A_TIME", 50_000)
    picture = TablePicture()
    qtbot.addWidget(canvas := Canvas(picture, "Television"))
    canvas.resize(640, 360)
    canvas.show()
    levels = decode_map(split_map().images[split_map().map.image])

    def show(session):
        picture.present(table_view(session), {}, levels)
        return picture

    return canvas, show


def seen_at(canvas, picture, x, y):
    place = picture.map.placing.map(QPointF(x, y)) * (canvas.width() / picture.size.width())
    return canvas.grab().toImage().pixelColor(place.toPoint()).name()


def test_a_large_map_is_painted_in_turns_and_covered_at_once(television, qtbot):
    canvas, show = television
    picture = show(split_map("uncover all"))
    assert seen_at(canvas, picture, 1200, 800) == NIGHT
    qtbot.waitUntil(lambda: seen_at(canvas, picture, 1200, 800) == "#ff0000")
    show(split_map("uncover all", "cover yard"))
    assert seen_at(canvas, picture, 1200, 800) == NIGHT
    assert seen_at(canvas, picture, 300, 800) == "#00c800"


def test_fog_that_changes_by_parts_ends_as_if_painted_whole(television, qtbot):
    canvas, show = television
    session = split_map()
    for line in (
        "uncover 60 10 80 40",
        "cover 10 10 30 90",
        "uncover yard",
        "zone Well 70 70 80 90",
        "cover gate",
    ):
        picture = show(session := say(session, line))
        qtbot.wait(30)
    qtbot.waitUntil(lambda: not canvas._catching_up.isActive())
    images = snapshot(picture, QSize(640, 360)), canvas.grab().toImage()
    whole, by_parts = (Image.frombytes("RGBA", (640, 360), image.bits()) for image in images)
    assert ImageChops.difference(whole, by_parts).convert("L").getextrema()[1] < 12
