import gzip
import random
from io import BytesIO

import pytest
from PIL import Image, ImageDraw, ImageFilter

from gmtool.control import pictures
from gmtool.control.pictures import decode_picture, import_map, import_picture
from gmtool.errors import Refusal
from gmtool.storage.pictures import FORMATS, PAPER

SVG = b"""<?xml version="1.0"?><svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 30 20">
<rect x="10" y="5" width="10" height="10"/><text x="1" y="3" font-size="2">R&amp;D</text></svg>"""


def saved(image, kind="PNG", **options):
    image.save(file := BytesIO(), kind, **options)
    return file.getvalue()


def plan(ground="white", ink="black", mode="RGB"):
    """A grid, with a red block at the top left."""
    image = Image.new(mode, (300, 200), ground)
    pen = ImageDraw.Draw(image)
    for at in range(0, 300, 20):
        pen.line([(at, 0), (at, 200)], ink)
        pen.line([(0, at), (300, at)], ink)
    pen.rectangle((0, 0, 40, 40), "red")
    return image


def photograph(size=(600, 400)):
    noise = Image.frombytes("RGB", size, random.Random(1).randbytes(3 * size[0] * size[1]))
    return noise.filter(ImageFilter.GaussianBlur(1))


def stored(content, side=3840):
    return Image.open(BytesIO(import_picture(content, "map", side)))


def is_red(color):
    return color.red() > 220 and color.green() < 40


@pytest.mark.parametrize("kind", FORMATS)
def test_each_format_is_shown_at_the_size_wanted(kind):
    shown = decode_picture(import_picture(saved(plan(), kind), "map", 3840), 150)
    assert (shown.width(), shown.height()) == (150, 100)
    assert is_red(shown.pixelColor(8, 8)) and shown.pixelColor(105, 55).green() > 230


@pytest.mark.parametrize("content", [SVG, b"\xef\xbb\xbf" + SVG, gzip.compress(SVG)])
def test_a_drawing_is_drawn_large_and_on_paper(qapp, content):
    shown = decode_picture(import_picture(content, "map", 600), None)
    assert (shown.width(), shown.height()) == (600, 400)
    assert (shown.pixelColor(300, 200).name(), shown.pixelColor(590, 390).name()) == ("#000000", PAPER)


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP", "TIFF", "AVIF"])
@pytest.mark.parametrize(("orientation", "turn"), [(6, 90), (8, 270), (3, 180)])
def test_a_turned_file_stands_upright_and_loses_the_cameras_notes(kind, orientation, turn):
    exif = Image.Exif()
    exif.update({0x112: orientation, 0x10F: "Phonemaker"})
    content = import_picture(saved(plan().rotate(turn, expand=True), kind, exif=exif), "map", 240)
    shown = decode_picture(content, None)
    assert (shown.width(), shown.height()) == (240, 160) and is_red(shown.pixelColor(12, 12))
    assert b"Phonemaker" not in content


@pytest.mark.parametrize("mode", ["RGB", "RGBA", "P", "L", "1"])
def test_line_art_loses_nothing(mode):
    art = plan().convert(mode)
    assert stored(saved(art)).convert("RGB").tobytes() == art.convert("RGB").tobytes()


def test_ink_is_put_on_paper_also_where_an_older_release_stored_it_clear():
    ink = saved(plan((0, 0, 0, 0), mode="RGBA"))
    for content in (import_picture(ink, "map", 600), ink):
        shown = decode_picture(content, None)
        assert (shown.pixelColor(110, 110).name(), shown.pixelColor(100, 110).name()) == (PAPER, "#000000")


def test_a_black_room_on_a_gray_grid_is_ink():
    art = plan((0, 0, 0, 0), "#999999", "RGBA")
    ImageDraw.Draw(art).rectangle((105, 105, 125, 125), outline="black")
    assert decode_picture(saved(art), None).pixelColor(210, 110).name() == PAPER


def test_chalk_and_a_cut_out_photograph_stay_clear():
    assert stored(saved(plan((0, 0, 0, 0), "white", "RGBA"))).getpixel((110, 110))[3] == 0
    token, circle = photograph().point(lambda value: value // 2), Image.new("L", (600, 400))
    ImageDraw.Draw(circle).ellipse((100, 0, 500, 400), 255)
    token.putalpha(circle)
    content = import_picture(saved(token), "token", 600)
    assert len(content) < len(saved(token)) / 3 and decode_picture(content, 60).pixelColor(1, 1).alpha() == 0


@pytest.mark.parametrize("mode", ["RGB", "RGBA", "L", "LA"])
def test_a_photograph_is_compact_even_with_an_unused_alpha_channel(mode):
    assert stored(saved(photograph().convert(mode))).format == "JPEG"


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_a_map_is_kept_as_it_came(kind):
    wide = saved(photograph((5000, 40)), kind)
    map, images = import_map(wide, "map")
    assert (map.width, map.height, images[map.image]) == (5000, 40, wide)
    assert stored(wide).size == (3840, 31)


def test_a_map_in_another_format_loses_nothing():
    map, images = import_map(saved(photograph(), "BMP"), "map")
    assert Image.open(BytesIO(images[map.image])).tobytes() == photograph().tobytes()


def test_a_deep_scan_and_a_picture_made_for_print_keep_their_tones():
    assert stored(saved(Image.new("I;16", (9, 9), 0x8080), "TIFF")).getpixel((4, 4)) == 128
    for_print = saved(plan().convert("CMYK"), "JPEG", icc_profile=b"broken")
    assert is_red(decode_picture(import_picture(for_print, "map", 600), None).pixelColor(9, 9))


@pytest.mark.qt_log_ignore("Cannot ", extend=True)
@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "not a whole PNG"),
        (b"%PDF-1.7", "not a whole PNG"),
        (saved(photograph(), "JPEG")[:9000], "damaged or cut short"),
        (b"\0\0\0\x18ftypheic\0\0\0\0mif1heic", "HEIC photo. Export it as JPEG"),
        (SVG[:90], "not a whole SVG"),
        (saved(Image.new("1", (10_000, 5001))), "10000×5001, and the limit is 50 megapixels"),
    ],
    ids=range(6),
)
def test_what_cannot_be_read_says_why(content, cause):
    with pytest.raises(Refusal, match=f"^map .*{cause}"):
        import_picture(content, "map", 512)


def test_a_file_that_is_missing_huge_or_a_folder_says_so(tmp_path, monkeypatch):
    monkeypatch.setattr(pictures, "MOST_MEGABYTES", 0)
    (tmp_path / "film.png").write_bytes(b"x")
    for name, cause in (("gone.png", "cannot be read"), ("film.png", "is over 0 MB"), ("", "is a folder")):
        with pytest.raises(Refusal, match=cause):
            import_picture(tmp_path / name, name, 512)
