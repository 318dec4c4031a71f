"""A history's pictures: each is one file, stored once, and a step holds only a stand-in for it."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from gmtool.model.pictures import Picture, StoredPicture, digest_of
from gmtool.storage.disk import write_atomically

_STAND_IN = b"gmtool picture "


def stand_in(picture: StoredPicture) -> bytes:
    return b"%b%b %d" % (_STAND_IN, picture.digest.encode(), len(picture))


class PictureFolder:
    """`spare` finds a picture by its digest in the session's file, for when the folder has lost it."""

    def __init__(self, folder: Path, spare: Callable[[str], bytes]) -> None:
        self._folder, self._spare = folder, spare

    def _read(self, digest: str) -> bytes:
        with suppress(OSError):
            if digest_of(content := (self._folder / digest).read_bytes()) == digest:
                return content
        if content := self._spare(digest):
            with suppress(OSError):
                self._write(digest, content)
        return content

    def _write(self, digest: str, content: bytes) -> None:
        self._folder.mkdir(exist_ok=True)
        write_atomically(self._folder / digest, content)

    def _stored(self, digest: str, size: int) -> StoredPicture:
        return StoredPicture(digest, size, str(self._folder / digest), self._read)

    def add(self, picture: Picture) -> StoredPicture:
        digest = digest_of(picture) if isinstance(picture, bytes) else picture.digest
        if not (self._folder / digest).exists() and (content := bytes(picture)):
            self._write(digest, content)
        return self._stored(digest, len(picture))

    def behind(self, content: Picture) -> Picture:
        """What a stand-in stands for. A picture that a migration has added is itself."""
        if isinstance(content, bytes) and content.startswith(_STAND_IN):
            digest, size = content.removeprefix(_STAND_IN).split()
            return self._stored(digest.decode(), int(size))
        return content

    def remove(self, digest: str) -> None:
        (self._folder / digest).unlink(missing_ok=True)
