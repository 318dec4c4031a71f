"""The SQLite file of one campaign's history, which all copies of the session share."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from threading import RLock
from typing import Any

from gmtool.errors import Refusal
from gmtool.storage.disk import MB, cause, stamp_of

NAME = "history.sqlite"
_VERSION = 1
_TABLES = (
    # `picture` names the file that this part stands in for.
    "parts (digest TEXT PRIMARY KEY, has_links INT, picture TEXT, text BLOB)",
    # One for each copy of the session's file. `fingerprint` was last written to it, and `coming` is about
    # to be. `held` is the root that its next step will share parts with.
    """timelines (id INTEGER PRIMARY KEY, key TEXT, path BLOB, fingerprint TEXT, coming TEXT,
        stamp TEXT DEFAULT '', held TEXT, thinned INT DEFAULT 0)""",
    # `done` is the place of the last undo step that was not undone.
    """steps (timeline INT, number INT, name TEXT, at INT, evening INT, kind TEXT, aside INT, done INT,
        version INT, root TEXT, PRIMARY KEY (timeline, number)) WITHOUT ROWID""",
    """undo (timeline INT, place INT, number INT, name TEXT, before_version INT, before TEXT,
        after_version INT, after TEXT, PRIMARY KEY (timeline, place)) WITHOUT ROWID""",
    """writes (fingerprint TEXT, timeline INT, number INT, root TEXT,
        PRIMARY KEY (fingerprint, timeline)) WITHOUT ROWID""",
    "drafts (timeline INT, form TEXT, content BLOB, PRIMARY KEY (timeline, form))",
)
# Small pages, because each new part changes a page of the index.
_SETTINGS = ("page_size = 1024", "journal_mode = WAL", "synchronous = FULL", "fullfsync = ON")


class LostHistory(Refusal):
    """Its file was damaged or deleted, so another must be started."""


class ReplacedHistory(LostHistory):
    """Another has taken its place, such as the one that a second window has just started."""


FAULTS = (sqlite3.Error, OSError, Refusal)


def _code(error: Exception) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def is_lost(error: Exception) -> bool:
    broken = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)
    return isinstance(error, LostHistory) or _code(error) in broken


def fault_text(error: Exception) -> str:
    if isinstance(error, OSError):
        return cause(error)
    known = {
        sqlite3.SQLITE_FULL: "the disk is full",
        sqlite3.SQLITE_READONLY: "the data folder is read-only",
        sqlite3.SQLITE_CANTOPEN: "the data folder cannot be written",
    }
    if isinstance(error, sqlite3.ProgrammingError):
        return "it has been closed"
    return known.get(_code(error)) or str(error).rstrip(".")


def set_aside(folder: Path) -> Path | None:
    """A damaged history is renamed and never deleted. None if there is none."""
    files = list(folder.glob(f"{NAME}*"))
    aside = next(path for n in count(1) if not (path := folder / f"damaged {n}.sqlite").exists())
    for file in files:
        file.replace(aside.with_name(aside.name + file.name.removeprefix(NAME)))
    return aside if aside.exists() else None


class Database:
    """Any thread may use it: within a transaction, or for one query."""

    def __init__(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self.folder, self._path = folder, folder / NAME
        self._lock = RLock()
        self._connection = sqlite3.connect(self._path, isolation_level=None, check_same_thread=False)
        try:
            self._set_up()
        except BaseException:
            self.close()
            raise

    def _set_up(self) -> None:
        for setting in (*_SETTINGS, f"journal_size_limit = {MB}"):
            self.run(f"PRAGMA {setting}")
        version = self.value("PRAGMA user_version")
        if version > _VERSION:
            raise Refusal("it was made by a newer gmtool.")
        self._files, self._stamp = self._identity(), stamp_of(self._path)
        if not version:
            with self.writing():
                for table in _TABLES:
                    self.run(f"CREATE TABLE IF NOT EXISTS {table}")
                self.run(f"PRAGMA user_version = {_VERSION}")

    def _identity(self) -> list[int]:
        files = (self._path, self._path.with_name(f"{NAME}-wal"))
        return [file.stat().st_ino if file.exists() else 0 for file in files]

    def _check(self) -> None:
        """SQLite would go on writing to a file that has been deleted or overwritten under it."""
        if (files := self._identity())[0] not in (0, self._files[0]):
            raise ReplacedHistory("it has been deleted.")
        if files != self._files:
            raise LostHistory("it has been deleted.")
        if stamp_of(self._path) != self._stamp:
            self.run("PRAGMA shrink_memory")
            if self.value("PRAGMA quick_check(1)") != "ok":
                raise LostHistory("it is damaged.")

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[None]:
        self.run(begin)
        try:
            yield
            self.run("COMMIT")
        finally:
            self._connection.rollback()

    @contextmanager
    def reading(self) -> Iterator[None]:
        with self._lock, self._transaction("BEGIN"):
            yield

    @contextmanager
    def writing(self) -> Iterator[None]:
        with self._lock:
            self._check()
            with self._transaction("BEGIN IMMEDIATE"):
                yield
            self._stamp = stamp_of(self._path)

    def run(self, statement: str, *values: object) -> list[Any]:
        with self._lock:
            return self._connection.execute(statement, values).fetchall()

    def value(self, query: str, *values: object) -> Any:
        """The first value of the first row, or None."""
        rows = self.run(query, *values)
        return rows[0][0] if rows else None

    def close(self) -> None:
        with self._lock:
            self._connection.close()
