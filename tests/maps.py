"""Pictures and maps for tests."""

from io import BytesIO

from PIL import Image

from gmtool.control.pictures import import_map
from gmtool.rules.campaign.maps.editing import SetMap
from tests.phrases.playing import say
from tests.support import played, tides


def file_of(image, kind="PNG"):
    file = BytesIO()
    image.save(file, kind, compress_level=1)
    return file.getvalue()


def with_picture(session, image):
    return played(session, SetMap(*import_map(file_of(image), "map")))


def png(color, size=(160, 90)):
    Image.new("RGB", size, color).save(file := BytesIO(), "PNG")
    return file.getvalue()


def gate_and_yard(*lines):
    return say(tides(), "zone Gate 0 0 50 100", "zone Yard 50 0 100 100", "uncover gate", *lines)
