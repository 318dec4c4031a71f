"""Maps for tests."""

from io import BytesIO

from gmtool.control.pictures import import_map
from gmtool.rules.campaign.maps.editing import SetMap
from tests.support import played


def file_of(image, kind="PNG"):
    file = BytesIO()
    image.save(file, kind, compress_level=1)
    return file.getvalue()


def with_picture(session, image):
    return played(session, SetMap(*import_map(file_of(image), "map")))
