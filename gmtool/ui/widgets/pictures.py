"""Image files on their way into a session, and out of it onto the screen."""

from functools import lru_cache
from pathlib import Path

from PySide6.QtCore import QBuffer, QByteArray, QSize, Qt
from PySide6.QtGui import QImage, QImageReader

from gmtool.errors import Refusal

MOST_MEGAPIXELS = 50
PORTRAIT_SIDE = 512
FULL_SIDE = 3840
IMAGE_FILTER = "Images (*.png *.jpg *.jpeg *.webp *.gif *.bmp)"


def is_image_name(path: Path) -> bool:
    return f"*{path.suffix.lower()}" in IMAGE_FILTER.removesuffix(")").partition("(")[2].split()


def _read(reader: QImageReader, longest_side: int, name: str) -> QImage:
    reader.setDecideFormatFromContent(True)
    reader.setAutoTransform(True)
    size = reader.size()
    if size.width() * size.height() > MOST_MEGAPIXELS * 1_000_000:
        raise Refusal(
            f"{name} is {size.width()}×{size.height()}, and the limit is {MOST_MEGAPIXELS} megapixels."
        )
    if max(size.width(), size.height()) > longest_side:
        fitted = size.scaled(longest_side, longest_side, Qt.AspectRatioMode.KeepAspectRatio)
        reader.setScaledSize(fitted.expandedTo(QSize(1, 1)))
    image = reader.read()
    if image.isNull():
        raise Refusal(f"{name} cannot be read as an image: {reader.errorString()}.")
    return image


def import_image(path: Path, longest_side: int) -> bytes:
    """The file, scaled down to what a 4K screen can show. Safe to call off the UI thread."""
    image = _read(QImageReader(str(path)), longest_side, path.name)
    buffer = QBuffer()
    image.save(buffer, *(("PNG", -1) if image.hasAlphaChannel() else ("JPEG", 90)))  # type: ignore[call-overload]
    return bytes(buffer.data().data())


@lru_cache(maxsize=96)
def picture(content: bytes | None, longest_side: int) -> QImage | None:
    """None if the image is missing or unreadable."""
    if not content:
        return None
    buffer = QBuffer()
    buffer.setData(QByteArray(content))
    try:
        return _read(QImageReader(buffer), longest_side, "The image")
    except Refusal:
        return None


def is_readable(content: bytes | None) -> bool:
    """Judged by its header, which takes no time at any size."""
    buffer = QBuffer()
    buffer.setData(QByteArray(content or b""))
    size = QImageReader(buffer).size()
    return size.isValid() and size.width() * size.height() <= MOST_MEGAPIXELS * 1_000_000
