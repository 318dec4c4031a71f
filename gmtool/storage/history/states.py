"""Sessions into a history's parts, and out again."""

import sqlite3
from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from msgspec import Raw
from msgspec.json import decode, encode
from msgspec.structs import replace

from gmtool.errors import Refusal
from gmtool.model.log import PAGE, Entry, Log, LogPage, StoredPage, lost_digest, page_text
from gmtool.model.pictures import Picture, digest_of
from gmtool.model.session import Session
from gmtool.storage.history.database import Database, LostHistory, fault_text, is_lost
from gmtool.storage.history.parts import Splitter, assembled, link_to, sealed_link_to
from gmtool.storage.history.pictures import PictureFolder, stand_in
from gmtool.storage.history.spares import Spares
from gmtool.storage.json_faults import Damaged
from gmtool.storage.migrations import current_version
from gmtool.storage.session_file import FORMAT, decode_session


class Root(NamedTuple):
    """A stored session: the version of its format, and its outermost part."""

    version: int
    digest: str


class _HeldPage(NamedTuple):
    """A full page of the log. It is one part, with the same text as in the file."""

    page: LogPage
    digest: str
    link: Raw


def _held(page: LogPage, digest: str) -> _HeldPage:
    return _HeldPage(page, digest, Raw(sealed_link_to(digest)))


class States:
    def __init__(self, database: Database, spares: Spares) -> None:
        self.database, self._spares = database, spares
        self.pictures = PictureFolder(database.folder / "pictures", spares.find_picture)
        self.forget()

    def forget(self) -> None:
        """After a transaction has failed, nothing may be taken for stored."""
        self._splitter = Splitter()
        self._images: Mapping[str, Picture] = {}
        self._links: dict[str, Any] = {}
        # By id(): those of the latest session, which the next shares. And the digests of damaged ones.
        self._pages: dict[int, _HeldPage] = {}
        self._damaged: set[str] = set()

    def _add_part(self, digest: str, text: bytes, picture: str | None = None) -> None:
        # A part that is there is left alone, unless it has been damaged.
        self.database.run(
            "INSERT INTO parts VALUES (?1, ?2, ?3, ?4)"
            " ON CONFLICT (digest) DO UPDATE SET text = ?4 WHERE text IS NOT ?4",
            *(digest, b"\0" in text, picture, text),
        )

    def _add_picture(self, picture: Picture) -> Raw:
        stored = self.pictures.add(picture)
        text = encode(stand_in(stored))
        self._add_part(digest := digest_of(text), text, stored.digest)
        return Raw(link_to(digest))

    def _add_page(self, page: LogPage) -> _HeldPage:
        if (held := self._pages.get(id(page))) and held.digest not in self._damaged:
            return held
        text = page_text(page)
        self._add_part(digest := digest_of(text), text)
        self._damaged.discard(digest)
        return _held(page, digest)

    def _add_log(self, log: Log) -> Log:
        self._pages = held = {id(page): self._add_page(page) for page in log.pages if len(page) == PAGE}
        pages: list[Any] = [held[id(page)].link if id(page) in held else page for page in log.pages]
        return Log(tuple(pages))

    def add(self, session: Session) -> Root:
        """Within a transaction. It costs only what has changed since the last one."""
        if session.images is not self._images:
            self._links = {
                key: self._links[key] if self._images.get(key) is picture else self._add_picture(picture)
                for key, picture in session.images.items()
            }
            self._images = session.images
        root, parts = self._splitter.split(
            replace(session, images=self._links, log=self._add_log(session.log))
        )
        for digest, text in parts.items():
            self._add_part(digest, text)
        return Root(current_version(), root)

    def _part(self, digest: str) -> bytes:
        text = self.database.value("SELECT text FROM parts WHERE digest = ?", digest)
        if not isinstance(text, bytes) or digest_of(text) != digest:
            raise Damaged("That step cannot be opened: its part of the history is damaged.")
        return text

    def _mended(self, digest: str, text: bytes) -> bytes:
        """A page that was stored as lost may be in the file after all."""
        if (lost := lost_digest(text)) and (found := self._spares.find(lost)):
            self._damaged.add(digest)
            return found
        return text

    def _page_text(self, digest: str) -> bytes:
        with suppress(sqlite3.Error, Damaged):
            return self._mended(digest, self._part(digest))
        self._damaged.add(digest)
        return self._spares.find_page(digest)

    def _log(self, pages: tuple[Raw, ...], vouched: bool) -> Log:
        known = {held.digest: held.page for held in self._pages.values()}

        def stored(digest: str) -> LogPage:
            if vouched:
                return StoredPage(digest, self._page_text)
            if digest in known:
                return known[digest]
            try:
                text = self._part(digest)
            except Damaged:
                if not (text := self._spares.find(digest)):
                    raise
            return StoredPage(digest, self._page_text, self._mended(digest, text))

        read = (decode(page, type=str | tuple[Entry, ...]) for page in pages)
        log = Log(tuple(stored(page) if isinstance(page, str) else page for page in read))
        if vouched:
            self._pages = {
                id(one): _held(one, one.digest) for one in log.pages if isinstance(one, StoredPage)
            }
        return log

    def load(self, root: Root, vouched: bool = False) -> Session:
        """As a file of its version is read, migrations and all.

        `vouched` is for the newest step, if the file holds it too. Its full log pages are then left unread.
        """
        opening = b'{"format":%b,"version":%d,"session":' % (encode(FORMAT), root.version)
        is_old = root.version != current_version()
        try:
            with self.database.reading():
                content = b"".join([opening, *assembled(root.digest, self._part, whole=is_old), b"}"])
            session = decode_session(content, "That step", partial(self._log, vouched=vouched))
        except sqlite3.Error as error:
            refusal = LostHistory if is_lost(error) else Refusal
            raise refusal(f"That step cannot be read from the history: {fault_text(error)}.") from error
        images = {key: self.pictures.behind(content) for key, content in session.images.items()}
        return replace(session, images=images)
