from itertools import combinations

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPointF, QRectF, QSize
from PySide6.QtGui import QColor

from gmtool.errors import Refusal
from gmtool.model.check import Side
from gmtool.model.scene import Handout
from gmtool.rules.campaign.handouts import SaveHandout, ShowHandout, TurnPage
from gmtool.rules.campaign.present_scene import SetBackdrop
from gmtool.rules.procedures.check import RollCheck
from gmtool.rules.procedures.opposed import RollOpposed
from gmtool.table.build import table_view
from gmtool.ui.table_screen.fight import number_ranges
from gmtool.ui.table_screen.picture import TablePicture
from gmtool.ui.table_screen.tiles import draw_line
from gmtool.ui.table_screen.window import TableWindow
from gmtool.ui.widgets import theme
from tests.maps import png
from tests.support import edited, played, played_all, tides
from tests.table.pixels import alike, on_display
from tests.table.scenes import SCENES, battle


@pytest.fixture
def picture(qapp):
    theme.apply_theme("dark")
    return TablePicture()


@pytest.fixture
def window(qtbot, picture):
    window = TableWindow(picture)
    qtbot.addWidget(window)
    window.resize(1280, 720)
    with qtbot.waitExposed(window):
        window.show()
    return window


def present(picture, session, **options):
    picture.present(table_view(session), session.images, **options)


@pytest.mark.parametrize("size", [QSize(1280, 720), QSize(1024, 768), QSize(3440, 1440), QSize(1080, 1920)])
def test_every_scene_stays_on_the_display_and_no_two_cards_overlap(picture, size):
    picture.reshape(size)
    for name, scene in SCENES.items():
        present(picture, scene())
        whole = QRectF(QPointF(), picture.size)
        assert picture.tiles and all(whole.contains(tile.rect) for tile in picture.tiles), name
        solid = [
            tile
            for tile in picture.tiles
            if tile.faces or tile.draw.__name__.endswith(("card", "pill", "person"))
        ]
        assert not [(a, b) for a, b in combinations(solid, 2) if a.rect.intersects(b.rect)], name
        for tile in picture.tiles:
            for die in tile.content[1].dice.values() if tile.faces else ():
                assert tile.rect.adjusted(-1, -1, 1, 1).contains(die), name


@pytest.mark.parametrize("scene", ["battle", "rabble"])
def test_thirty_foes_are_all_there_at_a_readable_size(picture, scene):
    present(picture, SCENES[scene]())
    pills = [tile.content for tile in picture.tiles if tile.draw.__name__ == "_draw_pill"]
    assert sum(pill.members for pill, _ in pills if pill.state) == 30
    assert min(size for _, size in pills) >= 22


def test_those_who_do_not_fit_are_counted(picture):
    session = SCENES["rabble"]()
    view = table_view(session)
    (zone,) = view.fight.zones
    foes = tuple(replace(zone.foes[0], name=f"Mercenary called {n}") for n in range(200))
    picture.present(replace(view, fight=replace(view.fight, zones=(replace(zone, foes=foes),))), {})
    shown = sum(tile.draw.__name__ == "_draw_pill" for tile in picture.tiles)
    assert shown > 30 and f"and {200 - shown} more" in str([tile.content for tile in picture.tiles])


def test_number_ranges():
    assert number_ranges([1, 2, 3, 5, 8, 9]) == "1–3, 5, 8–9"


def test_painting_only_what_changed_gives_the_same_picture_as_painting_it_all(picture, window):
    for name, scene in SCENES.items():
        present(picture, scene())
        assert alike(on_display(window), window.grab().toImage()), name


def test_an_equal_view_causes_no_work(picture):
    present(picture, battle())
    damage, tiles = [], picture.tiles
    picture.damaged.connect(damage.append)
    present(picture, battle(), animate=True)
    assert not damage and picture.tiles is tiles


@pytest.mark.parametrize("animate", [True, False])
def test_only_new_dice_settle_and_only_if_wanted(qtbot, picture, animate):
    present(picture, SCENES["attack"]())
    present(picture, SCENES["pushed"](), animate=animate)
    assert [bool(tile.faces) for tile in picture.tiles if picture.progress(tile) < 1] == [True] * animate
    qtbot.waitUntil(lambda: all(picture.progress(tile) == 1 for tile in picture.tiles))
    present(picture, edited(SCENES["pushed"](), "zoe", health=1), animate=animate)
    assert all(picture.progress(tile) == 1 for tile in picture.tiles)


def test_the_screen_is_dark_in_the_light_theme(picture, window):
    present(picture, SCENES["pushed"]())
    dark = window.grab().toImage()
    theme.apply_theme("light")
    light = window.grab().toImage()
    theme.apply_theme("dark")
    assert alike(light, dark)


def test_a_backdrop_and_a_portrait_are_drawn(picture, window):
    session = played(tides(), SetBackdrop("b", {"b": png("#00ff00")}))
    session = replace(edited(session, "anghor", portrait="p"), images={**session.images, "p": png("#0000ff")})
    present(picture, session)
    image = window.grab().toImage()
    assert image.pixelColor(640, 330).green() > 200
    assert image.pixelColor(72, 622) == QColor("#0000ff")


def test_a_handout_fills_the_screen_and_a_broken_one_is_a_placeholder(picture, window):
    handout = SaveHandout(Handout("map", "Map", image="m"), {"m": png("#ff0000")})
    session = played_all(tides(), handout, ShowHandout("map"))
    present(picture, session)
    image = window.grab().toImage()
    assert image.pixelColor(2, 2) == image.pixelColor(1277, 717) == QColor("#ff0000")
    present(picture, replace(session, images={"m": b"not an image"}))
    image = window.grab().toImage()
    assert image.pixelColor(2, 2).red() < 40 and image.pixelColor(640, 360).lightness() > 100


@pytest.mark.parametrize("image", ["", "map"])
@pytest.mark.parametrize(
    "text",
    [
        "<b>R&D</b> " * 300 + "x" * 1400,
        "- A line\n" * 40,
        "潮が満ちて鐘が鳴った。" * 150,
        "It rang. Twice!\n\n" * 30,
    ],
    ids=["words", "lines", "wide", "paragraphs"],
)
def test_a_long_text_is_shown_whole_on_pages_in_large_type(picture, text, image):
    handout = SaveHandout(Handout("will", "Will", text, image), {"map": png("red")})
    session, read = played_all(tides(), handout, ShowHandout("will")), ""
    with pytest.raises(Refusal, match="no page after"):
        for number in range(1, 99):
            present(picture, session)
            [document, _], room = picture.tiles[-2].content, picture.tiles[-2].rect
            assert document.size().height() <= room.height() and document.defaultFont().pixelSize() >= 38
            assert lines_on(picture)[0].startswith(f"{number} of ")
            read += document.toPlainText()
            session = played(session, TurnPage())
    assert "".join(read.split()) == "".join(text.split())
    assert played(session, ShowHandout("will")).scene.shown_page == 0


def test_known_people_and_totals_are_on_the_screen(picture):
    def people():
        return [
            tile.content[0].name for tile in picture.tiles if tile.draw.__name__.endswith(("person", "pill"))
        ]

    present(picture, session := SCENES["total"]())
    assert people() == ["The eel-wife"] and str(session.total.total) in lines_on(picture)
    present(picture, SCENES["bystanders"]())
    assert "The eel-wife" in people() and "Also here" in lines_on(picture)


def lines_on(picture):
    return ["".join(run.text for run in tile.content[0]) for tile in picture.tiles if tile.draw is draw_line]


def test_an_empty_pool_is_explained(picture):
    present(picture, played(tides(), RollCheck(Side("anghor", "Athletics", modifier=-9)), ""))
    assert "No dice to roll" in lines_on(picture)


def test_two_sides_face_to_face_do_not_name_each_other(picture):
    contest = RollOpposed(Side("anghor", "Athletics"), Side("zoe", "Endurance"))
    present(picture, played(tides(), contest, "2661 12  461 1"))
    assert {"Anghor rolls Athletics", "vs", "Zoë rolls Endurance"} <= set(lines_on(picture))


def test_armor_statuses_supplies_and_the_absent_show_as_far_as_they_are_known(picture):
    session = SCENES["laden"]()
    present(picture, session)
    *_, shared = [tile.content[0] for tile in picture.tiles if tile.draw.__name__ == "_draw_marks"]
    assert [text for text, _, _ in shared] == ["Zoë is away", "Supplies 7", "Torches 4"]
    anghor = table_view(session).characters[0]
    assert (anghor.armor, anghor.ailments, anghor.boons) == (2, ("Prone", "Warded"), ("Warded",))
