"""Image files on their way into a session, and out of it onto the screen."""

import sys
from pathlib import Path
from threading import Lock, Semaphore

from PySide6.QtCore import QBuffer, QByteArray, QSize, Qt
from PySide6.QtGui import QImage, QImageReader

from gmtool.errors import Refusal
from gmtool.model.pictures import Picture, StoredPicture

MOST_MEGAPIXELS = 50
PORTRAIT_SIDE = 512
FULL_SIDE = 3840
CACHE_BYTES = 16_000_000
IMAGE_FILTER = "Images (*.png *.jpg *.jpeg *.webp *.gif *.bmp)"
# A whole folder of maps may be dropped at once, and each takes up to 200 MB while it is read.
_importing = Semaphore(2)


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
    with _importing:
        image = _read(QImageReader(str(path)), longest_side, path.name)
        buffer = QBuffer()
        image.save(buffer, *(("PNG", -1) if image.hasAlphaChannel() else ("JPEG", 90)))  # type: ignore[call-overload]
    return bytes(buffer.data().data())


def _decoded(content: bytes, longest_side: int) -> QImage | None:
    buffer = QBuffer()
    buffer.setData(QByteArray(content))
    try:
        return _read(QImageReader(buffer), longest_side, "The image")
    except Refusal:
        return None


class _PictureCache:
    """Those that were shown last: a fixed number of bytes, or two. Printing uses it from another thread."""

    def __init__(self) -> None:
        self.size = 0
        self._images: dict[tuple[Picture, int], tuple[QImage | None, int]] = {}
        self._lock = Lock()

    def get(self, content: Picture, longest_side: int) -> QImage | None:
        with self._lock:
            if not (found := self._images.pop((content, longest_side), None)):
                image = _decoded(bytes(content), longest_side)
                found = image, (image.sizeInBytes() if image else 0) + sys.getsizeof(content)
                self.size += found[1]
            # The table screen and its preview each show one.
            while len(self._images) > 1 and self.size > CACHE_BYTES:
                self.size -= self._images.pop(next(iter(self._images)))[1]
            self._images[content, longest_side] = found
            return found[0]


# Apart, so that one map does not push out every portrait.
small_cache, large_cache = _PictureCache(), _PictureCache()


def picture(content: Picture | None, longest_side: int) -> QImage | None:
    """Read and decoded now, at the size that it is shown. None if it is missing or unreadable."""
    cache = small_cache if longest_side <= PORTRAIT_SIDE else large_cache
    return cache.get(content, longest_side) if content else None


def _has_fair_size(reader: QImageReader) -> bool:
    size = reader.size()
    return size.isValid() and size.width() * size.height() <= MOST_MEGAPIXELS * 1_000_000


def is_readable(content: Picture | None) -> bool:
    """Judged by its header, which takes no time at any size."""
    if isinstance(content, StoredPicture) and _has_fair_size(QImageReader(content.file)):
        return True
    buffer = QBuffer()
    buffer.setData(QByteArray(bytes(content or b"")))
    return _has_fair_size(QImageReader(buffer))
