"""The present state of a session, and the steps that undo and redo take from it."""

from collections.abc import Callable, Iterable
from typing import Literal, NamedTuple

from gmtool.errors import Refusal
from gmtool.model.session import Session
from gmtool.storage.history.merging import sharing_with, with_typing
from gmtool.storage.history.states import Root, States

DEPTH = 1000


class Snapshot:
    """A session that is in memory, in a history, or both."""

    def __init__(self, session: Session | None = None, stored: tuple[States, Root] | None = None) -> None:
        self._session, self.stored = session, stored
        # Of the latest step that led to it.
        self.number = 0

    def session(self, like: Session | None = None, vouched: bool = False) -> Session:
        if self._session is None:
            assert self.stored
            loaded = self.stored[0].load(self.stored[1], vouched)
            self._session = sharing_with(like, loaded)
        return self._session


class UndoStep(NamedTuple):
    # It counts up from the first step that was ever made.
    place: int
    name: str
    before: Snapshot
    after: Snapshot


class Change(NamedTuple):
    """What a history is told each time that the present changes."""

    kind: Literal["play", "undo", "typing"]
    name: str
    state: Snapshot
    # The place of the last step that is not undone.
    done: int = 0
    step: UndoStep | None = None


class UndoStack:
    """Each step holds both of its states, so redo never rolls again."""

    def __init__(self, present: Snapshot, steps: Iterable[UndoStep] = (), done: int = 0) -> None:
        self.present, self.done = present, done
        self._steps = {step.place: step for step in steps}
        self.record: Callable[[Change], object] = lambda change: None

    @property
    def session(self) -> Session:
        return self.present.session()

    @property
    def undo_name(self) -> str:
        return step.name if (step := self._steps.get(self.done)) else ""

    @property
    def redo_name(self) -> str:
        return step.name if (step := self._steps.get(self.done + 1)) else ""

    def count(self) -> int:
        return len(self._steps)

    def _become(self, change: Change) -> None:
        if change.step:
            self._steps[change.step.place] = change.step
        # In this order, so that a thread which sees the new present finds it recorded.
        self.record(change)
        self.present, self.done = change.state, change.done

    def push(self, session: Session, name: str) -> None:
        place = undone = self.done + 1
        while self._steps.pop(undone, None):
            undone += 1
        self._steps.pop(place - DEPTH, None)
        step = UndoStep(place, name, self.present, Snapshot(session))
        self._become(Change("play", name, step.after, place, step))

    def type(self, session: Session, name: str) -> None:
        """Typing is no undo step, and undo and redo leave it alone."""
        self._become(Change("typing", name, Snapshot(session), self.done))

    def _moved(self, start: Snapshot, end: Snapshot) -> Snapshot:
        now = self.session
        if start is self.present or (start.stored and start.stored == self.present.stored):
            end.session(now)
            return end
        return Snapshot(with_typing(start.session(now), now, end.session(now)))

    def undo(self) -> str:
        if not (step := self._steps.get(self.done)):
            raise Refusal("There is nothing to undo.")
        step = step._replace(before=self._moved(step.after, step.before), after=self.present)
        self._become(Change("undo", name := f"Undo: {step.name}", step.before, self.done - 1, step))
        return name

    def redo(self) -> str:
        if not (step := self._steps.get(self.done + 1)):
            raise Refusal("There is nothing to redo.")
        step = step._replace(before=self.present, after=self._moved(step.before, step.after))
        self._become(Change("undo", name := f"Redo: {step.name}", step.after, self.done + 1, step))
        return name
