"""The pictures of a session: `bytes(picture)` is its image file, and `len(picture)` costs no reading."""

from collections.abc import Callable
from hashlib import blake2b
from typing import TYPE_CHECKING

# The longest side of a portrait, and of a handout or a backdrop.
PORTRAIT_SIDE = 512
FULL_SIDE = 3840
PIXEL_SUFFIXES = (".png", ".jpg", ".jpeg", ".jpe", ".jfif", ".webp", ".avif", ".tif", ".tiff", ".gif", ".bmp")
SVG_SUFFIXES = (".svg", ".svgz")
# These are not read, and their refusal says what to do.
HEIC_SUFFIXES = (".heic", ".heif")


def digest_of(content: bytes) -> str:
    return blake2b(content, digest_size=16).hexdigest()


class StoredPicture:
    """It stays on disk until it is shown. If it has been lost there, it reads as empty."""

    def __init__(self, digest: str, size: int, file: str, read: Callable[[str], bytes]) -> None:
        self.digest, self.file = digest, file
        self._size, self._read = size, read

    def __bytes__(self) -> bytes:
        return self._read(self.digest)

    def __len__(self) -> int:
        return self._size

    def __eq__(self, other: object) -> bool:
        if isinstance(other, bytes):
            return len(other) == self._size and digest_of(other) == self.digest
        return isinstance(other, StoredPicture) and other.digest == self.digest

    def __hash__(self) -> int:
        return hash(self.digest)


if TYPE_CHECKING:
    Picture = bytes | StoredPicture
else:
    # The records define the file format, and a file always holds the picture itself.
    Picture = bytes
