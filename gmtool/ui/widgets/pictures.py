"""A session's pictures on the screen, each decoded at the size that it is shown."""

import sys
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from threading import Lock

from PySide6.QtGui import QImage

from gmtool.control.pictures import decode_picture
from gmtool.errors import Refusal
from gmtool.model.pictures import FULL_SIDE as FULL_SIDE
from gmtool.model.pictures import PORTRAIT_SIDE as PORTRAIT_SIDE
from gmtool.model.pictures import Picture, StoredPicture

CACHE_BYTES = 16_000_000


def _decoded(content: bytes, longest_side: int) -> QImage | None:
    try:
        return decode_picture(content, longest_side)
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


def is_readable(content: Picture | None) -> bool:
    """Judged by its header, which takes no time at any size."""
    from gmtool.storage.pictures import picture_size

    if isinstance(content, StoredPicture):
        with suppress(OSError, Refusal), Path(content.file).open("rb") as file:
            return bool(picture_size(file))
    with suppress(Refusal):
        return bool(picture_size(BytesIO(bytes(content or b""))))
    return False
