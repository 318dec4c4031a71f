"""Image files on their way into a session, and out of it. All of this is safe off the UI thread."""

from pathlib import Path
from threading import Semaphore
from typing import TYPE_CHECKING

from PySide6.QtCore import QBuffer, QByteArray, QSize, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from gmtool.errors import Refusal
from gmtool.model.map import Map
from gmtool.model.pictures import PIXEL_SUFFIXES, SVG_SUFFIXES
from gmtool.rules.engine.pictures import image_id

if TYPE_CHECKING:
    from PIL.Image import Image

SUFFIXES = (*PIXEL_SUFFIXES, *SVG_SUFFIXES)
UNIVERSAL_VTT = (".dd2vtt", ".uvtt", ".df2vtt")
MAP_SUFFIXES = (*SUFFIXES, *UNIVERSAL_VTT)
MOST_MEGABYTES = 500
# A square of this side is just within the limit on pixels.
_LARGEST_DRAWING = 7000
# A whole folder of maps may be dropped at once, and each takes several hundred MB while it is read.
_importing = Semaphore(2)
_SMALLEST_LEVEL, _STRIP_PIXELS = 400, 200_000


def image_file(image: QImage) -> bytes:
    buffer = QBuffer()
    # It is read again at once, so this quality stands for little compression.
    image.save(buffer, "PNG", 85)  # type: ignore[call-overload]
    return bytes(buffer.data().data())


def _is_svg(content: bytes) -> bool:
    text = content[:20_000].lstrip(b"\xef\xbb\xbf \t\r\n")
    return content.startswith(b"\x1f\x8b") or (text.startswith(b"<") and b"<svg" in text)


def _drawn(svg: bytes, name: str, longest_side: int) -> bytes:
    renderer = QSvgRenderer(QByteArray(svg))
    if not renderer.isValid() or renderer.defaultSize().isEmpty():
        raise Refusal(f"{name} cannot be read as an image: it is not a whole SVG drawing.")
    size = renderer.defaultSize().scaled(longest_side, longest_side, Qt.AspectRatioMode.KeepAspectRatio)
    image = QImage(size.expandedTo(QSize(1, 1)), QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        renderer.render(painter)
    return image_file(image)


def read_picture_file(path: Path) -> bytes:
    try:
        if path.is_dir():
            raise Refusal(f"{path.name} is a folder. Open it, and take the images in it.")
        if path.stat().st_size > MOST_MEGABYTES * 10**6:
            raise Refusal(f"{path.name} is over {MOST_MEGABYTES} MB, which is the limit for an image.")
        return path.read_bytes()
    except OSError as error:
        raise Refusal(f"{path.name} cannot be read: {error.strerror}.") from error


def import_picture(file: bytes | Path, name: str, longest_side: int) -> bytes:
    """The bytes to store for an image file, or a refusal that calls it `name`.

    Text in an SVG needs a QGuiApplication.
    """
    from gmtool.storage.pictures import stored_picture

    with _importing:
        content = read_picture_file(file) if isinstance(file, Path) else file
        if _is_svg(content):
            content = _drawn(content, name, longest_side)
        return stored_picture(content, name, longest_side)


def import_map(file: bytes | Path, name: str) -> tuple[Map, dict[str, bytes]]:
    """A picture with all of its detail, or a Universal VTT file with its grid. Then the image to store."""
    from gmtool.rules.campaign.maps.editing import picture_map
    from gmtool.storage.importing.maps import read_universal_vtt
    from gmtool.storage.pictures import stored_map

    with _importing:
        content, across = read_picture_file(file) if isinstance(file, Path) else file, 0.0
        if name.lower().endswith(UNIVERSAL_VTT):
            content, across = read_universal_vtt(content, name)
        if _is_svg(content):
            content = _drawn(content, name, _LARGEST_DRAWING)
        content, width, height = stored_map(content, name)
    return picture_map(image := image_id(content), width, height, across), {image: content}


def decode_map(content: bytes) -> list[QImage]:
    """At full size, and then halved until it is small."""
    from gmtool.storage.pictures import shown_picture

    image, levels = shown_picture(content, None), list[QImage]()
    while not levels or max(image.size) > _SMALLEST_LEVEL:
        image = image.reduce(2) if levels else image
        level = QImage(image.width, image.height, QImage.Format.Format_RGB32)
        with QPainter(level) as painter:
            # In strips, since the window's thread has to wait while each is copied.
            for top in range(0, image.height, rows := max(1, _STRIP_PIXELS // image.width)):
                strip = image.crop((0, top, image.width, min(top + rows, image.height)))
                painter.fillRect(0, top, strip.width, strip.height, Qt.GlobalColor.black)
                painter.drawImage(0, top, _qt_image(strip))
        levels.append(level)
    return levels


def decode_picture(content: bytes, longest_side: int | None) -> QImage:
    """Stored bytes, at most that large and never enlarged. Refuses what cannot be read."""
    from gmtool.storage.pictures import shown_picture

    return _qt_image(shown_picture(content, longest_side))


def _qt_image(image: "Image") -> QImage:
    kinds = QImage.Format
    kind = {"L": kinds.Format_Grayscale8, "RGB": kinds.Format_RGB888, "RGBA": kinds.Format_RGBA8888}[
        image.mode
    ]
    pixels = image.tobytes()
    borrowed = QImage(pixels, image.width, image.height, image.width * len(image.mode), kind)
    # These two paint fastest. Converting also makes the copy that outlives `pixels`.
    return borrowed.convertToFormat(
        kinds.Format_ARGB32_Premultiplied if image.mode == "RGBA" else kinds.Format_RGB32
    )
