"""Sessions into a history's parts, and out again."""

import sqlite3
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from msgspec import Raw
from msgspec.json import encode
from msgspec.structs import replace

from gmtool.errors import Refusal
from gmtool.model.pictures import Picture, digest_of
from gmtool.model.session import Session
from gmtool.storage.history.database import Database, LostHistory, fault_text, is_lost
from gmtool.storage.history.parts import Splitter, assembled, link_to
from gmtool.storage.history.pictures import PictureFolder, stand_in
from gmtool.storage.json_faults import Damaged
from gmtool.storage.migrations import current_version
from gmtool.storage.session_file import FORMAT, decode_session


class Root(NamedTuple):
    """A stored session: the version of its format, and its outermost part."""

    version: int
    digest: str


class States:
    def __init__(self, database: Database, spare_picture: Callable[[str], bytes]) -> None:
        self.database = database
        self.pictures = PictureFolder(database.folder / "pictures", spare_picture)
        self.forget()

    def forget(self) -> None:
        """After a transaction has failed, nothing may be taken for stored."""
        self._splitter = Splitter()
        self._images: Mapping[str, Picture] = {}
        self._links: dict[str, Any] = {}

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

    def add(self, session: Session) -> Root:
        """Within a transaction. It costs only what has changed since the last one."""
        if session.images is not self._images:
            self._links = {
                key: self._links[key] if self._images.get(key) is picture else self._add_picture(picture)
                for key, picture in session.images.items()
            }
            self._images = session.images
        root, parts = self._splitter.split(replace(session, images=self._links))
        for digest, text in parts.items():
            self._add_part(digest, text)
        return Root(current_version(), root)

    def _part(self, digest: str) -> bytes:
        text = self.database.value("SELECT text FROM parts WHERE digest = ?", digest)
        if not isinstance(text, bytes) or digest_of(text) != digest:
            raise Damaged("That step cannot be opened: its part of the history is damaged.")
        return text

    def load(self, root: Root) -> Session:
        """As a file of its version is read, migrations and all."""
        opening = b'{"format":%b,"version":%d,"session":' % (encode(FORMAT), root.version)
        try:
            with self.database.reading():
                content = b"".join([opening, *assembled(root.digest, self._part), b"}"])
        except sqlite3.Error as error:
            refusal = LostHistory if is_lost(error) else Refusal
            raise refusal(f"That step cannot be read from the history: {fault_text(error)}.") from error
        session = decode_session(content, "That step")
        images = {key: self.pictures.behind(content) for key, content in session.images.items()}
        return replace(session, images=images)
