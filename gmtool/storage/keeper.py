"""One session's file, with its backups and its recovery copy."""

import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from gmtool.errors import Refusal
from gmtool.model.session import Session
from gmtool.storage.backups import Backups
from gmtool.storage.disk import (
    cause,
    file_fingerprint,
    fingerprint,
    refusing,
    replacing,
    unused_paths,
    write_atomically,
)
from gmtool.storage.session_file import SessionEncoder, check_size, decode_session, read_content

BACKUP_EVERY_SECONDS = 600


class Trouble(NamedTuple):
    """Why the file does not hold the session."""

    cause: str
    changed_outside: bool
    has_recovery_copy: bool


class _ChangedOutside(Refusal):
    pass


class Keeper:
    """Used by one thread at a time."""

    def __init__(self, path: Path, backup_folder: Path, recovery_folder: Path) -> None:
        self.path = path
        self.backups = Backups(backup_folder)
        self.recovery_folder = recovery_folder
        self.recovered = False
        self._encode = SessionEncoder()
        # The fingerprint of the file as it was last read or written here.
        self._known = "new"
        self._backed_up_at = 0.0

    def recovery_copies(self) -> list[Path]:
        """Each is named for the state of the file that it grew from."""
        return sorted(self.recovery_folder.glob("*.json"), key=lambda copy: -copy.stat().st_mtime_ns)

    def open(self) -> Session:
        """Changes that never reached the file come first. Saving them finds out whether it has moved on."""
        for copy in self.recovery_copies():
            with suppress(OSError, Refusal):
                session = decode_session(copy.read_bytes(), copy.name)
                self._known, self.recovered = copy.stem, True
                return session
        content = read_content(self.path)
        session = decode_session(content, self.path.name)
        self._known = fingerprint(content)
        return session

    def _on_disk(self) -> bytes | None:
        try:
            return self.path.read_bytes()
        except FileNotFoundError:
            return None

    def changed_outside(self) -> bool:
        """By content, since sync clients touch files that they do not change."""
        try:
            return file_fingerprint(self.path) != self._known
        except FileNotFoundError:
            return False

    def back_up(self) -> None:
        """Play never waits for, or fails with, a backup."""
        with suppress(OSError):
            content = self._on_disk()
            if content is not None and fingerprint(content) == self._known:
                self.backups.add(content)
                self._backed_up_at = time.time()

    def save(self, session: Session) -> Trouble | None:
        chunks = self._encode(session)
        if not self._backed_up_at:
            self.back_up()
        try:
            check_size(chunks)
            with replacing(self.path, *chunks):
                if self.changed_outside():
                    raise _ChangedOutside("it was changed outside gmtool")
        except (OSError, Refusal) as error:
            why = cause(error) if isinstance(error, OSError) else str(error)
            why = why[0].lower() + why[1:].rstrip(".")
            return Trouble(why, isinstance(error, _ChangedOutside), self._keep_recovery_copy(chunks))
        self._known = fingerprint(*chunks)
        self.drop_recovery_copies()
        if time.time() - self._backed_up_at > BACKUP_EVERY_SECONDS:
            self.back_up()
        return None

    def _keep_recovery_copy(self, chunks: list[bytes]) -> bool:
        try:
            self.recovery_folder.mkdir(parents=True, exist_ok=True)
            write_atomically(self.recovery_folder / f"{self._known}.json", *chunks)
        except OSError:
            return False
        return True

    def drop_recovery_copies(self) -> None:
        with suppress(OSError):
            for copy in list(self.recovery_folder.iterdir()):
                copy.unlink()
            self.recovery_folder.rmdir()

    def keep(self, session: Session) -> None:
        """Among the backups for good, before something else takes its place."""
        with refusing("The present state cannot be backed up, so it stays"):
            self.backups.add(b"".join(self._encode(session)), kept=True)

    def overrule_file(self) -> None:
        """The next save may replace what was written from outside, which joins the backups for good."""
        with refusing(f"{self.path.name} cannot be backed up, so it stays"):
            if (content := self._on_disk()) is not None:
                self.backups.add(content, kept=True)
                self._known = fingerprint(content)

    def take_over(self, session: Session) -> None:
        """Saves under a name that may have been another session's, of which nothing is lost."""
        with refusing(f"{self.path.name} cannot be backed up, so it stays"):
            for copy in self.recovery_copies():
                self.backups.add(copy.read_bytes(), kept=True)
        self.overrule_file()
        if trouble := self.save(session):
            self.drop_recovery_copies()
            raise Refusal(f"{self.path.name} cannot be written: {trouble.cause}.")

    def follow_file(self, mine: Session) -> Session:
        """What was written from outside. `mine` joins the backups for good."""
        content = read_content(self.path)
        theirs = decode_session(content, self.path.name)
        self.keep(mine)
        self._known = fingerprint(content)
        self.drop_recovery_copies()
        return theirs

    def set_damaged_file_aside(self) -> Path | None:
        """Copies it, so that the next save may replace it."""
        with refusing(f"{self.path.name} cannot be set aside, so it stays"):
            if (content := self._on_disk()) is None:
                return None
            aside = next(unused_paths(self.path.parent, f"{self.path.stem} (damaged)"))
            write_atomically(aside, content)
        self._known, self._backed_up_at = fingerprint(content), time.time()
        return aside
