"""Pictures and log pages are read from the history late. If it has lost one by then, the file has it."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from threading import Lock

from gmtool.errors import Refusal
from gmtool.model.log import page_text
from gmtool.model.pictures import digest_of
from gmtool.storage.disk import stamp_of
from gmtool.storage.json_faults import Damaged
from gmtool.storage.session_file import read_session


class Spares:
    """Both are found by their digest, and are empty if the file lacks them too.

    A session's pages and pictures refer to this, so it must not lead back to one: a cycle through a record is
    never collected.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self.tell: Callable[[str], object] = lambda news: None
        # Set when a page is lost: the file may yet hold more of it than can be read now.
        self.is_file_needed = False
        self._found: dict[str, bytes] = {}
        self._lost_pages: set[str] = set()
        self._stamp = ""
        self._lock = Lock()

    def find(self, digest: str) -> bytes:
        with self._lock, suppress(Refusal):
            if digest not in self._found and (stamp := stamp_of(self.path)) != self._stamp:
                # A damaged file is not worth reading again. One that was out of reach is.
                with suppress(Damaged):
                    session = read_session(self.path)
                    contents = (*map(bytes, session.images.values()), *map(page_text, session.log.pages))
                    self._found |= {digest_of(content): content for content in contents}
                self._stamp = stamp
        return self._found.get(digest, b"")

    def find_page(self, digest: str) -> bytes:
        """For a page of the session that is being played."""
        if not (text := self.find(digest)) and digest not in self._lost_pages:
            self._lost_pages.add(digest)
            self.is_file_needed = True
            self.tell(
                f"Some old entries of the log can be read neither from the history nor from {self.path.name}."
                " A copy of that file is kept beside it before it is replaced."
            )
        return text
