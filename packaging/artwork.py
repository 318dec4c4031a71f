"""Draws each system's icon files, and the installer's picture, from the one SVG."""

import struct
from pathlib import Path

from PySide6.QtCore import QBuffer, QRectF
from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from dev import ROOT

ICON = ROOT / "resources" / "icons" / "gmtool.svg"
ICO_SIZES = (16, 20, 24, 32, 40, 48, 64, 256)
ICNS_SIZES = {
    b"ic11": 32,
    b"ic12": 64,
    b"ic07": 128,
    b"ic08": 256,
    b"ic13": 256,
    b"ic09": 512,
    b"ic14": 512,
    b"ic10": 1024,
}
# macOS icons leave a margin, and one that does not looks too large in the Dock.
MACOS_MARGIN = 100 / 1024


def draw_icon(image: QImage, area: QRectF) -> None:
    with QPainter(image) as painter:
        QSvgRenderer(str(ICON)).render(painter, area)


def png(size: int, margin: float = 0) -> bytes:
    image = QImage(size, size, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(0)
    inset = size * margin
    draw_icon(image, QRectF(inset, inset, size - 2 * inset, size - 2 * inset))
    buffer = QBuffer()
    image.save(buffer, "PNG")
    return bytes(buffer.data().data())


# Qt can write both formats below, but only with a single size in the file.
def ico() -> bytes:
    directory, images = struct.pack("<3H", 0, 1, len(ICO_SIZES)), b""
    start = len(directory) + 16 * len(ICO_SIZES)
    for size in ICO_SIZES:
        image = png(size)
        directory += struct.pack(
            "<4B2H2I", size % 256, size % 256, 0, 0, 1, 32, len(image), start + len(images)
        )
        images += image
    return directory + images


def icns() -> bytes:
    def chunk(kind: bytes, body: bytes) -> bytes:
        return kind + struct.pack(">I", 8 + len(body)) + body

    return chunk(b"icns", b"".join(chunk(kind, png(size, MACOS_MARGIN)) for kind, size in ICNS_SIZES.items()))


def installer_side() -> QImage:
    """The strip beside the installer's first and last page, at twice its size for dense displays."""
    image = QImage(328, 628, QImage.Format.Format_RGB888)
    image.fill(QColor("#14161b"))
    draw_icon(image, QRectF(54, 110, 220, 220))
    return image


def write_all(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "gmtool.ico").write_bytes(ico())
    (folder / "gmtool.icns").write_bytes(icns())
    installer_side().save(str(folder / "installer.bmp"))
