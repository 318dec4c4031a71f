"""Which history is a file's: by its path, or by its session's id once it has been moved or copied."""

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from weakref import finalize

from gmtool.model.pictures import digest_of
from gmtool.model.session import Session
from gmtool.storage.cloud import is_gone
from gmtool.storage.disk import write_atomically
from gmtool.storage.file_identity import file_key
from gmtool.storage.history.database import NAME, Database, LostHistory
from gmtool.storage.history.spares import Spares
from gmtool.storage.history.states import States
from gmtool.storage.history.timeline import Timeline, Written


class Histories:
    """The data folder's histories, and for each path a note of the one that it was last seen with."""

    def __init__(self, data_folder: Path, spares: Spares) -> None:
        self._folder, self._notes = data_folder / "history", data_folder / "paths"
        self._spares = spares

    def folder_of(self, session_id: str) -> Path:
        return self._folder / digest_of(session_id.encode())[:16]

    def folder_at(self, path: Path) -> Path | None:
        with suppress(OSError):
            name = (self._notes / file_key(path)).read_bytes()
            return self._folder / name.decode() if name.isalnum() else None
        return None

    def open(self, folder: Path) -> States:
        return States(Database(folder), self._spares)

    def reopen(self, folder: Path) -> States:
        if not (folder / NAME).exists():
            raise LostHistory("it has been deleted.")
        return self.open(folder)

    def _settle(self, timeline: Timeline, path: Path) -> Timeline:
        key = file_key(path)
        timeline.database.run("UPDATE timelines SET key = NULL, path = NULL WHERE key = ?", key)
        timeline.set(key=key, path=os.fsencode(path))
        self._notes.mkdir(exist_ok=True)
        write_atomically(self._notes / key, timeline.database.folder.name.encode())
        return timeline

    def start(self, states: States, path: Path) -> Timeline:
        states.database.run("INSERT INTO timelines DEFAULT VALUES")
        return self._settle(Timeline(states, states.database.value("SELECT last_insert_rowid()")), path)

    def follow(self, states: States, path: Path, fingerprint: str) -> Timeline:
        """For a file of this campaign, within a transaction. A moved file keeps its own, and a copy forks."""
        if timeline := timeline_at(states, path) or _moved(states, path, fingerprint):
            if (old := timeline.path) and old != path and self.folder_at(old) == states.database.folder:
                (self._notes / timeline.get("key")).unlink(missing_ok=True)
            return self._settle(timeline, path)
        timeline = self.start(states, path)
        for original, number in _knowing(states, fingerprint)[:1]:
            timeline.take_past(Timeline(states, original), number)
            # Unless the very step that the copy holds has been thinned.
            if not timeline.is_ahead_of(fingerprint):
                timeline.set(fingerprint=fingerprint)
        return timeline

    def newest(self, folder: Path, path: Path, fingerprint_of: Callable[[Written], str]) -> Session | None:
        """The newest step in this history, if the file is the one that it last wrote."""
        states = self.reopen(folder)
        # It stays open for as long as a page of the log may want it.
        finalize(states, states.database.close)
        with states.database.reading():
            timeline = timeline_at(states, path)
            fingerprint = fingerprint_of(timeline.written() if timeline else Written())
            timeline = timeline or _moved(states, path, fingerprint)
            if not (timeline and timeline.matches(fingerprint) and (step := timeline.newest())):
                return None
            behind = timeline.is_ahead_of(fingerprint)
        return states.load(step.root, vouched=not behind)


def _knowing(states: States, fingerprint: str) -> list[tuple[int, int]]:
    """The timelines that have written such a file, with the step that it held."""
    return states.database.run(
        "SELECT id, number FROM writes JOIN timelines ON timeline = id WHERE writes.fingerprint = ?1"
        " ORDER BY timelines.fingerprint = ?1 DESC, id",
        fingerprint,
    )


def _moved(states: States, path: Path, fingerprint: str) -> Timeline | None:
    """A file that none has written was played elsewhere, and may have been moved as well."""
    for row in _knowing(states, fingerprint) or states.database.run(
        "SELECT id FROM timelines ORDER BY id DESC"
    ):
        timeline = Timeline(states, row[0])
        if (old := timeline.path) is None or is_gone(old) or file_key(old) == file_key(path):
            return timeline
    return None


def timeline_at(states: States, path: Path) -> Timeline | None:
    found = states.database.value("SELECT id FROM timelines WHERE key = ?", file_key(path))
    return Timeline(states, found) if found else None
