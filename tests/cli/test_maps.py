import base64
import json

import pytest
from PIL import Image

from gmtool.cli import main
from gmtool.storage.session_file import read_session
from tests.maps import file_of

PICTURE = file_of(Image.new("RGB", (900, 600), "#00c800"))
RESOLUTION = {"map_origin": {"x": 0, "y": 0}, "map_size": {"x": 9.0, "y": 6}, "pixels_per_grid": 100}


def gmtool(*arguments):
    return main([str(one) for one in arguments])


def test_a_map_makes_a_scene_and_the_table_screen_is_saved_as_a_picture(qapp, game, tmp_path):
    (tmp_path / "The [old] mill.png").write_bytes(PICTURE)
    assert gmtool("import", game, tmp_path / "The [old] mill.png") == 0
    assert gmtool("do", game, "scene The old mill", "zone Gate 0 0 50 100", "uncover gate") == 0
    assert gmtool("show", game, "--table", "--png", tmp_path / "table.png") == 0
    saved = Image.open(tmp_path / "table.png").convert("RGB")
    assert (saved.size, saved.getpixel((400, 100))) == ((1920, 1080), (0, 200, 0))
    assert max(saved.getpixel((1400, 100))) < 30


@pytest.mark.parametrize("name", ["Inn.dd2vtt", "Inn.UVTT", "Inn.df2vtt"])
@pytest.mark.parametrize("start", ["", "data:image/png;base64,"])
def test_a_universal_vtt_file_brings_its_picture_and_grid(game, tmp_path, name, start):
    content = {"resolution": RESOLUTION, "lights": [], "image": start + base64.encodebytes(PICTURE).decode()}
    (tmp_path / name).write_text(json.dumps(content), encoding="utf-8-sig")
    assert gmtool("import", game, tmp_path / name) == 0
    session = read_session(game)
    scene = session.scenes[-1]
    assert (scene.name, scene.map.grid.square, bytes(session.images[scene.map.image])) == (
        "Inn",
        100,
        PICTURE,
    )


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("Inn.dd2vtt", b'{"resolution": {', "not a whole Universal VTT map"),
        ("Inn.dd2vtt", json.dumps({"resolution": RESOLUTION}).encode(), "`image`"),
        ("Inn.dd2vtt", json.dumps({"resolution": RESOLUTION, "image": "AAAA"}).encode(), "as an image"),
        ("Inn.png", PICTURE[:200], "cut short"),
        ("Inn.png", file_of(Image.new("1", (8000, 7000))), "50 megapixels"),
    ],
    ids=["cut", "no picture", "bad picture", "damaged", "oversized"],
)
def test_a_bad_map_gets_its_cause_and_changes_nothing(game, tmp_path, capsys, name, content, cause):
    (tmp_path / name).write_bytes(content)
    before = game.read_bytes()
    assert gmtool("import", game, tmp_path / name) != 0
    assert cause in capsys.readouterr().err and game.read_bytes() == before


def test_the_picture_is_never_saved_over_a_session(game):
    before = game.read_bytes()
    assert gmtool("show", game, "--table", "--png", game) != 0 and game.read_bytes() == before
