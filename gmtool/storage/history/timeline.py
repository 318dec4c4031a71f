"""The steps of one copy of a session's file. They are ordered by number, since the clock may jump."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count, takewhile
from pathlib import Path
from typing import Any, NamedTuple

from gmtool.model.session import Session
from gmtool.rules.engine.play import EVENING_GAP_SECONDS
from gmtool.storage.history.states import Root, States
from gmtool.storage.history.undo import DEPTH, Change, Snapshot, UndoStack, UndoStep

_COLUMNS = "number, name, at, evening, kind, aside, done, version, root"
_UNDO_COLUMNS = "place, number, name, before_version, before, after_version, after"


class Step(NamedTuple):
    number: int
    name: str
    at: int
    evening: int
    # A change's kind, or "other" for a version that never was the present here.
    kind: str
    # One side of a conflict, or the state before going back. It is never thinned.
    aside: bool
    done: int
    root: Root


class Written(NamedTuple):
    """The file as it was last read or written. With no fingerprint, there was no file."""

    fingerprint: str = ""
    stamp: str = ""
    # None if it holds none of the states in memory.
    state: Snapshot | None = None


def _step(row: Any) -> Step:
    return Step._make((*row[:-2], Root(*row[-2:])))


class Timeline:
    """All of it works within a transaction, except for loading a state."""

    def __init__(self, states: States, timeline_id: int) -> None:
        self.states, self.database, self.id = states, states.database, timeline_id
        self.last_change: Change | None = None
        self._unconfirmed: list[Snapshot] = []

    @contextmanager
    def storing(self) -> Iterator[None]:
        """A transaction for adding steps. If it fails, nothing of it is taken for stored."""
        try:
            with self.database.writing():
                yield
        except BaseException:
            self.states.forget()
            for state in self._unconfirmed:
                state.stored = None
            raise
        finally:
            self._unconfirmed = []

    def _run(self, statement: str, *values: object) -> list[Any]:
        """?1 is this timeline."""
        return self.database.run(statement, self.id, *values)

    def get(self, column: str) -> Any:
        return self._run(f"SELECT {column} FROM timelines WHERE id = ?1")[0][0]

    def set(self, **columns: object) -> None:
        assignments = ", ".join(f"{name} = ?{at}" for at, name in enumerate(columns, 2))
        self._run(f"UPDATE timelines SET {assignments} WHERE id = ?1", *columns.values())

    @property
    def path(self) -> Path | None:
        """None once another file has taken its place."""
        return Path(os.fsdecode(path)) if (path := self.get("path")) else None

    def written(self) -> Written:
        return Written(self.get("fingerprint") or "", self.get("stamp"))

    def steps(self, where: str = "1", most: int = -1) -> list[Step]:
        """The newest first."""
        query = f"SELECT {_COLUMNS} FROM steps WHERE timeline = ?1 AND {where} ORDER BY number DESC LIMIT ?2"
        return [_step(row) for row in self._run(query, most)]

    def newest(self) -> Step | None:
        return next(iter(self.steps("kind != 'other'", 1)), None)

    def matches(self, fingerprint: str) -> bool:
        """Whether this is the file as it was last written."""
        return fingerprint in (self.get("fingerprint"), self.get("coming"))

    def is_ahead_of(self, fingerprint: str) -> bool:
        """Whether steps follow that the file with this fingerprint lacks."""
        written = self._run("SELECT root FROM writes WHERE timeline = ?1 AND fingerprint = ?2", fingerprint)
        newest = self.newest()
        return newest is not None and written != [(newest.root.digest,)]

    def has_unwritten_steps(self) -> bool:
        return (fingerprint := self.get("fingerprint")) is not None and self.is_ahead_of(fingerprint)

    def undo_stack(self, newest: Step) -> UndoStack:
        rows = {row[0]: row for row in self._run(f"SELECT {_UNDO_COLUMNS} FROM undo WHERE timeline = ?1")}

        def state(*root: Any) -> Snapshot:
            return Snapshot(stored=(self.states, Root(*root)))

        def unbroken(places: Iterator[int]) -> Iterator[UndoStep]:
            for place in takewhile(rows.__contains__, places):
                row = rows[place]
                yield UndoStep(place, row[2], state(*row[3:5]), state(*row[5:]))

        present = state(*newest.root)
        present.number = newest.number
        steps = [*unbroken(count(newest.done, -1)), *unbroken(count(newest.done + 1))]
        return UndoStack(present, steps, newest.done)

    def hold(self, session: Session) -> Root:
        root = self.states.add(session)
        self.set(held=root.digest)
        return root

    def _root(self, state: Snapshot) -> Root:
        if not state.stored or state.stored[0] is not self.states:
            state.stored = (self.states, self.hold(state.session()))
            self._unconfirmed.append(state)
        return state.stored[1]

    def _add_step(self, name: str, at: int, kind: str, root: Root, done: int = 0) -> int:
        last = next(iter(self.steps(most=1)), None)
        number = last.number + 1 if last else 1
        evening = last.evening + (abs(at - last.at) > EVENING_GAP_SECONDS) if last else 1
        if last and (last.kind, last.name, last.evening, last.aside) == ("typing", name, evening, False):
            self._run("DELETE FROM steps WHERE timeline = ?1 AND number = ?2", last.number)
        row = (number, name, at, evening, kind, kind == "other", done, *root)
        self._run("INSERT INTO steps VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", *row)
        return number

    def add(self, change: Change, at: int) -> None:
        step = change.step
        sides = (*self._root(step.before), *self._root(step.after)) if step else ()
        number = self._add_step(change.name, at, change.kind, self._root(change.state), change.done)
        change.state.number, self.last_change = number, change
        if step and change.kind == "play":
            beyond = "place >= ?2 OR place <= ?2 - ?3"
            self._run(f"DELETE FROM undo WHERE timeline = ?1 AND ({beyond})", step.place, DEPTH)
        elif change.kind == "play":
            # A beginning has nothing to undo.
            self._run("DELETE FROM undo WHERE timeline = ?1")
        if step:
            row = (step.place, number, step.name, *sides)
            self._run("REPLACE INTO undo VALUES (?, ?, ?, ?, ?, ?, ?, ?)", *row)

    def add_other(self, session: Session, name: str, at: int) -> None:
        self._add_step(name, at, "other", self.hold(session))

    def set_newest_aside(self) -> None:
        if newest := self.newest():
            self._run("UPDATE steps SET aside = 1 WHERE timeline = ?1 AND number = ?2", newest.number)

    def expect(self, written: Written) -> None:
        """Before the file is swapped, so that after a crash it is known on either side of the swap."""
        self.set(coming=written.fingerprint)
        if state := written.state:
            row = (written.fingerprint, state.number, self._root(state).digest)
            self._run("REPLACE INTO writes VALUES (?2, ?1, ?3, ?4)", *row)

    def wrote(self, written: Written) -> None:
        self.expect(written)
        self.set(fingerprint=written.fingerprint, stamp=written.stamp)

    def drafts(self) -> dict[str, bytes]:
        return dict(self._run("SELECT form, content FROM drafts WHERE timeline = ?1"))

    def set_draft(self, form: str, content: bytes) -> None:
        self._run("DELETE FROM drafts WHERE timeline = ?1 AND form = ?2", form)
        if content:
            self._run("INSERT INTO drafts VALUES (?, ?, ?)", form, content)

    def take_past(self, other: "Timeline", number: int) -> None:
        """Forks from another copy as it was at that step."""
        for table, columns in (("steps", _COLUMNS), ("undo", _UNDO_COLUMNS)):
            rows = f"SELECT ?1, {columns} FROM {table} WHERE timeline = ?2 AND number <= ?3"
            self._run(f"INSERT INTO {table} {rows}", other.id, number)
        rows = "SELECT fingerprint, ?1, number, root FROM writes WHERE timeline = ?2 AND number <= ?3"
        self._run(f"INSERT INTO writes {rows}", other.id, number)
