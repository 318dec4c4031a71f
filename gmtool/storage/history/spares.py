"""Pictures and log pages are read from the history late. If it has lost one by then, the file has it."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from threading import RLock

from gmtool.errors import Refusal
from gmtool.model.log import page_text
from gmtool.model.pictures import digest_of
from gmtool.storage.disk import copy_beside, stamp_of
from gmtool.storage.json_faults import Damaged
from gmtool.storage.session_file import read_session


class Spares:
    """Both are found by their digest, and are empty if the file lacks them too.

    A session's pages and pictures refer to this, so it must not lead back to one: a cycle through a record is
    never collected.
    """

    def __init__(self, path: Path) -> None:
        self._path = path
        self.tell: Callable[[str], object] = lambda news: None
        self._found: dict[str, bytes] = {}
        # The file and its earlier selves, each with its stamp when it was last read.
        self._stamps = {path: ""}
        self._whole_stamp: str | None = None
        self._missed: set[str] = set()
        # Something was missed, and the file may hold more than could be read.
        self._is_file_needed = False
        self._lock = RLock()

    def _read(self, path: Path) -> None:
        if (stamp := stamp_of(path)) != self._stamps[path]:
            # A damaged file is not worth reading again. One that was out of reach is.
            with suppress(Refusal):
                with suppress(Damaged):
                    session = read_session(path)
                    contents = (*map(bytes, session.images.values()), *map(page_text, session.log.pages))
                    self._found |= {digest_of(content): content for content in contents}
                    if path == self._path:
                        self._whole_stamp = stamp
                self._stamps[path] = stamp

    def find(self, digest: str) -> bytes:
        with self._lock:
            for path in reversed(self._stamps):
                if digest not in self._found:
                    self._read(path)
            return self._found.get(digest, b"")

    def _miss(self, digest: str, what: str) -> None:
        if digest not in self._missed:
            self._missed.add(digest)
            self._is_file_needed = True
            kept = " A copy of that file is kept beside it before it is replaced." * self._path.exists()
            self.tell(f"Some {what} can be read neither from the history nor from {self._path.name}.{kept}")

    def find_page(self, digest: str) -> bytes:
        """For a page of the session that is being played."""
        with self._lock:
            if not (text := self.find(digest)):
                self._miss(digest, "old entries of the log")
            return text

    def find_picture(self, digest: str) -> bytes:
        """One that a sound file lacks is no news: the window names those."""
        with self._lock:
            if not (content := self.find(digest)) and self._whole_stamp != stamp_of(self._path):
                self._miss(digest, "pictures")
            return content

    def keep_if_needed(self, path: Path) -> None:
        """Just before this file is replaced."""
        with self._lock:
            if self._is_file_needed and path == self._path:
                if path.exists():
                    self._stamps[copy_beside(path, "damaged")] = ""
                self._is_file_needed = False

    def go_on_in(self, path: Path) -> None:
        """After Save As. The old file is still asked, since it may only have been out of reach."""
        with self._lock:
            self._path, self._stamps[path], self._is_file_needed = path, "", False
