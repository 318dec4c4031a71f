"""One open file's history. Changes wait in a queue until `store`, and its failing never stops play."""

import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from threading import RLock
from typing import NamedTuple

from msgspec.structs import replace

from gmtool.model.session import Session
from gmtool.storage.disk import Progress, counting
from gmtool.storage.history.database import FAULTS, ReplacedHistory, fault_text, is_lost, set_aside
from gmtool.storage.history.finding import Histories, timeline_at
from gmtool.storage.history.states import States
from gmtool.storage.history.thinning import thin_if_due
from gmtool.storage.history.timeline import Step, Timeline, Written
from gmtool.storage.history.undo import Change, Snapshot, UndoStack
from gmtool.storage.json_faults import Damaged

RETRY_SECONDS = 10


class Version(NamedTuple):
    """A state to go back to."""

    name: str
    at: int
    # By the history's own count, or 0 for a file of release 1.0.
    evening: int
    aside: bool
    load: Callable[[], Session]


def _version(timeline: Timeline, step: Step) -> Version:
    return Version(step.name, step.at, step.evening, step.aside, partial(timeline.states.load, step.root))


class Recorder:
    def __init__(self, histories: Histories, path: Path) -> None:
        self._histories, self._path = histories, path
        self.written = Written()
        # Why the last try to store failed.
        self.trouble = ""
        # What the GM has yet to be told, and steps that never reached the file and were set aside.
        self.news: list[str] = []
        self.offered: Version | None = None
        # Text in forms that was not saved, by form.
        self.drafts: dict[str, bytes] = {}
        self._folder = histories.folder_at(path)
        self._states: States | None = None
        self._timeline: Timeline | None = None
        self._lock = RLock()
        self._queue: deque[Callable[[Timeline], object]] = deque()
        self._stored: Change | None = None
        self._retry_at = 0.0

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        with self._lock:
            try:
                yield
            except (*FAULTS, UnicodeError) as error:
                self.trouble, self._retry_at = fault_text(error), time.monotonic() + RETRY_SECONDS
                if is_lost(error) and self._folder:
                    self.close()
                    with suppress(OSError):
                        aside = None if isinstance(error, ReplacedHistory) else set_aside(self._folder)
                        fate = f"was damaged, and is kept as {aside}" if aside else "has been deleted"
                        self.news.append(f"The history of {self._path.name} {fate}. A new one starts here.")
                        self.trouble = ""

    def take_news(self) -> tuple[str, Version | None]:
        news, offered, self.offered = self.news.copy(), self.offered, None
        del self.news[: len(news)]
        return " ".join(dict.fromkeys(news)), offered

    def look_up(self) -> bool:
        """Whether a history is known by the path. If so, `written` is what it last knew of the file."""
        with self._guarded():
            if self._folder and not self._states:
                self._states = self._histories.reopen(self._folder)
                with self._states.database.reading():
                    if timeline := timeline_at(self._states, self._path):
                        self._timeline, self.written = timeline, timeline.written()
        return self._timeline is not None

    def _connect(self, fingerprint: str) -> Timeline:
        assert self._folder
        self._states = self._states or self._histories.open(self._folder)
        with self._states.database.writing():
            timeline = self._histories.follow(self._states, self._path, fingerprint)
        self._timeline = timeline
        return timeline

    def follow(self, session_id: str, fingerprint: str) -> None:
        """Finds the history by the session's id. Of another campaign that had this path, the end is kept."""
        folder = self._histories.folder_of(session_id)
        if folder != self._folder:
            if former := self._timeline:
                with self._guarded():
                    self._take_over(former)
            self.close()
            self._folder = folder
        # Once more, if the first try has only set a damaged history aside.
        for _ in range(2):
            with self._guarded():
                self._connect(fingerprint)
                self.trouble = ""
                return

    def _take_over(self, former: Timeline) -> None:
        with former.database.writing():
            step, unwritten = former.newest(), former.has_unwritten_steps()
            former.set(key=None, path=None)
        if step:
            session = former.states.load(step.root)
            self.keep_other(session, name := f"{session.title}, which was in {self._path.name} before")
            if unwritten:
                self.offered = Version(name, step.at, step.evening, True, lambda: session)

    def resume(self, fingerprint: str, stamp: str, whatever_the_file: bool = False) -> UndoStack | None:
        """Where play stopped, if the file is the one that was last written."""
        with self._guarded():
            if not (timeline := self._timeline):
                return None
            with timeline.database.reading():
                if not (newest := timeline.newest()) or not (
                    whatever_the_file or timeline.matches(fingerprint)
                ):
                    return None
                undo, behind = timeline.undo_stack(newest), timeline.is_ahead_of(fingerprint)
                self.drafts = timeline.drafts()
            try:
                undo.present.session(vouched=not behind)
            except Damaged:
                self.news.append("The newest step in the history is damaged, so the file is opened as it is.")
                return None
            self._stored = Change("play", newest.name, undo.present, undo.done)
            undo.record = self.record
            self.wrote(Written(fingerprint, stamp, None if behind else undo.present))
            # So that the first action finds the session split already.
            self.later(lambda timeline: timeline.hold(undo.session))
            return undo
        return None

    def begin(self, session: Session, name: str, progress: Progress) -> UndoStack:
        """From a state that does not follow from the steps so far. They stay, but cannot be undone."""
        with self._guarded():
            if timeline := self._timeline:
                with timeline.database.reading():
                    self.drafts = timeline.drafts()
                    if (newest := timeline.newest()) and timeline.has_unwritten_steps():
                        self.offered = _version(timeline, newest)
                pictures = counting(list(session.images.items()), progress)
                session = replace(session, images={k: timeline.states.pictures.add(p) for k, p in pictures})
        undo = UndoStack(Snapshot(session))
        undo.record = self.record
        self.later(Timeline.set_newest_aside)
        self.record(Change("play", name, undo.present))
        return undo

    @property
    def has_past(self) -> bool:
        with self._guarded():
            if timeline := self._timeline:
                with timeline.database.reading():
                    return timeline.get("fingerprint") is not None
        return False

    def later(self, work: Callable[[Timeline], object]) -> None:
        self._queue.append(work)

    @property
    def waiting(self) -> bool:
        return bool(self._queue)

    def record(self, change: Change) -> None:
        self.later(partial(Timeline.add, change=change, at=int(time.time())))

    def keep_other(self, session: Session, name: str) -> None:
        self.later(partial(Timeline.add_other, session=session, name=name, at=int(time.time())))

    def wrote(self, written: Written) -> None:
        self.written = written
        self.later(partial(Timeline.wrote, written=written))

    def set_draft(self, form: str, content: bytes) -> None:
        self.later(partial(Timeline.set_draft, form=form, content=content))

    def _start_again(self, timeline: Timeline) -> None:
        if self._stored:
            timeline.set_newest_aside()
            timeline.add(self._stored._replace(kind="play", step=None), int(time.time()))
            timeline.wrote(self.written)
            for form, content in list(self.drafts.items()):
                timeline.set_draft(form, content)

    def _store(self) -> None:
        if not (timeline := self._timeline):
            timeline = self._connect(self.written.fingerprint)
            self._queue.appendleft(self._start_again)
        works = [self._queue[at] for at in range(len(self._queue))]
        with timeline.storing():
            for work in works:
                work(timeline)
        for _ in works:
            self._queue.popleft()
        self._stored, self.trouble = timeline.last_change or self._stored, ""
        thin_if_due(timeline)

    def store(self, insist: bool = False) -> bool:
        """Whether everything is in the history. After a failure it tries only now and then."""
        for _ in range(2):
            if self._queue and (insist or not self.trouble or time.monotonic() >= self._retry_at):
                with self._guarded():
                    self._store()
                    return True
            insist = False
        return not self.trouble

    def fork(self, path: Path) -> None:
        """Goes on under another name. The old one keeps the steps so far, and gets no later ones."""
        there = Recorder(self._histories, path)
        if there.look_up():
            for version in there.versions()[:1]:
                with suppress(*FAULTS):
                    self.keep_other(version.load(), f"The last step of the former {path.name}")
        there.close()
        with self._guarded():
            old, self._timeline, self._path = self._timeline, None, path
            if old:
                with old.database.writing():
                    new = self._histories.start(old.states, path)
                    for last in old.steps(most=1):
                        new.take_past(old, last.number)
                old.states.forget()
                self._timeline = new
        for form, content in list(self.drafts.items()):
            self.set_draft(form, content)

    def versions(self) -> list[Version]:
        """The newest first."""
        with self._guarded():
            if timeline := self._timeline:
                with timeline.database.reading():
                    return [_version(timeline, step) for step in timeline.steps()]
        return []

    def close(self) -> None:
        """What waits in the queue is not stored."""
        with self._lock:
            if self._states:
                self._states.database.close()
            self._states = self._timeline = None
