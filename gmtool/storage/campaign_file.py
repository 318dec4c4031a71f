"""An open session file and its history: opening it, bringing it up to date, and settling conflicts."""

from contextlib import suppress
from functools import partial
from pathlib import Path
from threading import RLock
from typing import NamedTuple

from gmtool.errors import Refusal
from gmtool.model.session import Session
from gmtool.storage import disk
from gmtool.storage.cloud import is_gone
from gmtool.storage.disk import MB, Progress, no_progress, refusing, stamp_of
from gmtool.storage.file_identity import true_path
from gmtool.storage.history.database import FAULTS
from gmtool.storage.history.finding import Histories
from gmtool.storage.history.old_backups import OldBackup, old_backups
from gmtool.storage.history.recorder import Recorder, Version
from gmtool.storage.history.spares import Spares
from gmtool.storage.history.timeline import Timeline, Written
from gmtool.storage.history.undo import Snapshot, UndoStack
from gmtool.storage.session_file import (
    SessionEncoder,
    decode_session,
    read_content,
    read_session,
    write_session,
)

# From this size on, reading or writing the whole file is worth putting off.
LARGE = 5 * MB


class SaveFailure(NamedTuple):
    """Why the file does not hold the session."""

    cause: str
    changed_outside: bool = False


_OUTSIDE = SaveFailure("it was changed outside gmtool", True)
_RECOVERED = "Changes that had not reached the file have been recovered."


def _old_version(backup: OldBackup) -> Version:
    return Version(backup.name, backup.at, 0, backup.aside, partial(read_session, backup.path))


def _fingerprint_of(path: Path, known: Written, by_stamp: bool) -> str:
    """Empty if the file is gone. By content, since sync clients touch files that they do not change."""
    if is_gone(path):
        return ""
    if by_stamp and known.stamp and stamp_of(path) == known.stamp:
        return known.fingerprint
    return disk.file_fingerprint(path)


def _fingerprint_to_open(path: Path, known: Written) -> str:
    return _fingerprint_of(path, known, by_stamp=disk.size_in(known.fingerprint) >= LARGE)


class CampaignFile:
    """Call `open`, `begin` or `rescue` first. Play goes through `undo`, while any other thread saves."""

    undo: UndoStack

    def __init__(self, path: Path, data_folder: Path) -> None:
        self.path, self._data_folder = true_path(path), data_folder
        self._spares = Spares(self.path)
        self.history = Recorder(Histories(data_folder, self._spares), self.path)
        self._spares.tell = self.history.news.append
        self._encode = SessionEncoder()
        self._lock = RLock()

    @property
    def unsaved(self) -> bool:
        return self.history.written.state is not self.undo.present

    @property
    def is_large(self) -> bool:
        size = max(
            disk.size_in(self.history.written.fingerprint), sum(map(len, self.undo.session.images.values()))
        )
        return size >= LARGE

    def _resume(self, fingerprint: str, stamp: str) -> bool:
        if undo := self.history.resume(fingerprint, stamp):
            self.undo = undo
            if self.unsaved:
                self.history.news.append(_RECOVERED)
        return undo is not None

    def open(self, progress: Progress = no_progress) -> None:
        """Unwritten steps come back only if the file is the one that they grew from."""
        history, stamp = self.history, stamp_of(self.path)
        if history.look_up():
            with suppress(OSError):
                if self._resume(_fingerprint_to_open(self.path, history.written), stamp):
                    return
        content = read_content(self.path)
        session, fingerprint = decode_session(content, self.path.name), disk.fingerprint([content])
        del content
        history.follow(session.id, fingerprint)
        if self._resume(fingerprint, stamp):
            return
        if known := history.has_past:
            history.news.append(
                f"{self.path.name} has changed since it was last open here, and opens as it is now."
            )
        self.undo = history.begin(session, f"Open {self.path.name}", progress)
        history.wrote(Written(fingerprint, stamp, self.undo.present))
        if not known:
            self._recover_from_release_1(fingerprint)

    def _recover_from_release_1(self, fingerprint: str) -> None:
        for copy in old_backups(self._data_folder, self.path, self.undo.session.id, only_recovery=True):
            if copy.is_own and copy.grew_from == fingerprint:
                with suppress(Refusal):
                    self.undo.push(read_session(copy.path), "Recover the unsaved changes")
                    self.history.news.append(_RECOVERED)
                    return
            elif copy.is_own or copy.grew_from == fingerprint:
                self.history.offered = self.history.offered or _old_version(copy)

    def begin(self, session: Session) -> None:
        """A new session, whose file is yet to be written."""
        self.history.follow(session.id, "")
        self.undo = self.history.begin(session, "Start the session", no_progress)
        self.history.wrote(Written())

    def versions(self, session_id: str = "") -> list[Version]:
        """The steps with the newest first, and then the files that release 1.0 kept."""
        old = old_backups(self._data_folder, self.path, session_id)
        return [*self.history.versions(), *map(_old_version, old)]

    def last_good(self) -> tuple[Version, Session] | None:
        """For a file that is damaged or gone."""
        self.history.look_up()
        for version in self.versions():
            with suppress(Refusal):
                return version, version.load()
        return None

    def rescue(self, session: Session) -> None:
        """Goes on from the last good state. A damaged file is kept beside it."""
        with refusing(f"{self.path.name} cannot be set aside, so it stays"):
            fingerprint = _fingerprint_of(self.path, Written(), False)
            aside = disk.copy_beside(self.path, "damaged") if fingerprint else None
        history = self.history
        if not history.look_up():
            history.follow(session.id, fingerprint)
        undo = history.resume(fingerprint, "", whatever_the_file=True)
        if undo and undo.session != session:
            undo.push(session, "Open the last good state")
        self.undo = undo or history.begin(session, "Open the last good state", no_progress)
        history.take_news()
        if aside:
            history.news.append(f"Restored. The damaged file is kept as {aside.name}.")
        history.wrote(Written(fingerprint))

    def has_changed(self) -> bool:
        """Whether the file is no longer the one that was last read or written here."""
        with self._lock:
            written, stamp = self.history.written, stamp_of(self.path)
            with suppress(OSError):
                if _fingerprint_of(self.path, written, True) == written.fingerprint:
                    self.history.written = written._replace(stamp=stamp)
                    return False
            return True

    def _write(self, path: Path, state: Snapshot, announce: bool, progress: Progress) -> Written | None:
        """None if the file has changed meanwhile."""
        stamp, fingerprint = stamp_of(path), disk.Fingerprint()
        with disk.drafting(path, map(fingerprint.add, self._encode(state.session(), progress))) as swap:
            if announce:
                self.history.later(partial(Timeline.expect, written=Written(str(fingerprint), "", state)))
                self.history.store()
            if stamp_of(path) != stamp:
                return None
            self._spares.keep_if_needed(path)
            swap()
        return Written(str(fingerprint), stamp_of(path), state)

    def save(self, progress: Progress = no_progress, all_or_nothing: bool = False) -> SaveFailure | None:
        """Makes sure that the file holds the present. With `all_or_nothing`, a failure stores no step."""
        with self._lock:
            state, known, trouble = self.undo.present, self.history.written, None
            try:
                found = _fingerprint_of(self.path, known, by_stamp=False)
                if found not in ("", known.fingerprint):
                    trouble = _OUTSIDE
                elif not found or known.state is not state:
                    if written := self._write(self.path, state, not all_or_nothing, progress):
                        self.history.wrote(written)
                    else:
                        trouble = SaveFailure("another program was writing it")
            except OSError as error:
                trouble = SaveFailure(disk.cause(error))
            if not (trouble and all_or_nothing):
                self.history.store()
            return trouble

    def _keep_what_is_in(self, path: Path) -> str:
        """Before it is replaced: in the history, or else in a file beside it. Returns its fingerprint."""
        with refusing(f"What is in {path.name} cannot be kept, so it stays"):
            if not (fingerprint := _fingerprint_of(path, Written(), False)):
                return ""
            with suppress(Refusal):
                self.history.keep_other(read_session(path), f"The version of {path.name} that was replaced")
                if self.history.store(insist=True):
                    return fingerprint
            disk.copy_beside(path, "replaced")
        return fingerprint

    def overrule(self) -> None:
        """The next save may replace what was written from outside."""
        with self._lock:
            self.history.wrote(Written(self._keep_what_is_in(self.path)))

    def set_present_aside(self) -> None:
        """For good, before something else takes its place."""
        self.history.later(Timeline.set_newest_aside)
        if not self.history.store(insist=True):
            paths = disk.unused_paths(self.path.parent, f"{self.path.stem} (set aside)")
            write_session(next(paths), self.undo.session)

    def follow(self) -> tuple[Session, Written]:
        """What was written from outside. Tell the history of the file just as that becomes the present."""
        with self._lock:
            content = read_content(self.path)
            theirs = decode_session(content, self.path.name)
            self.set_present_aside()
            return theirs, Written(disk.fingerprint([content]))

    def save_as(self, path: Path, progress: Progress = no_progress) -> None:
        """Goes on under another name. Nothing is lost of a file that had it."""
        path = true_path(path)
        with self._lock, refusing(f"{path.name} cannot be written"):
            self._keep_what_is_in(path)
            if not (written := self._write(path, self.undo.present, False, progress)):
                raise Refusal(f"{path.name} cannot be written: another program is writing it.")
            self.history.store(insist=True)
            self.path = path
            self._spares.go_on_in(path)
            self.history.fork(path)
            self.history.wrote(written)
            self.history.store(insist=True)


def newest_session(path: Path, data_folder: Path) -> Session:
    """What opening it would give, with nothing written or locked."""
    histories, known = Histories(data_folder, Spares(path)), None
    with suppress(*FAULTS):
        if path.is_file() and (folder := histories.folder_at(path)):
            known = histories.newest(folder, path, partial(_fingerprint_to_open, path))
    if known:
        return known
    content = read_content(path)
    session = decode_session(content, path.name)
    with suppress(*FAULTS):
        known = histories.newest(histories.folder_of(session.id), path, lambda _: disk.fingerprint([content]))
    return known or session


def is_remembered(path: Path, data_folder: Path) -> bool:
    """Whether a session could be brought back under this name, even if it has no file."""
    return bool(Histories(data_folder, Spares(path)).folder_at(path) or old_backups(data_folder, path))
