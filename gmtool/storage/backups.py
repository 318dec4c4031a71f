"""Copies of a session as it was, thinned by age."""

import re
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct
from msgspec.json import decode

from gmtool.errors import Refusal
from gmtool.model.session import Session
from gmtool.storage.disk import MB, fingerprint, write_atomically
from gmtool.storage.json_faults import explaining
from gmtool.storage.session_file import UnreadLog, read_session, without_mark

HOUR, DAY = 3600, 86400
NEWEST_KEPT = 12
# Up to this age, one backup is kept for each such stretch of time.
_THINNING = ((2 * DAY, HOUR), (31 * DAY, DAY), (183 * DAY, 7 * DAY), (float("inf"), 30 * DAY))
MOST_BYTES = 2000 * MB
_NAME = re.compile(r".* at (\d+\.\d+) (\w+)( kept)?\.json")


class Backup(NamedTuple):
    at: float
    path: Path
    fingerprint: str
    # One side of a conflict, or the state before a restore: it is never thinned.
    kept: bool


class Summary(NamedTuple):
    party: list[str]
    last_event: str


class _Member(Struct):
    name: str
    retired: bool = False


class _Event(Struct):
    text: str


class _Glance(Struct):
    characters: list[_Member] = []
    log: UnreadLog = UnreadLog()


class _File(Struct):
    session: _Glance


def summary(backup: Backup) -> Summary | None:
    """Skips the images and all but the last page of the log. None if the backup is unreadable."""
    try:
        content = without_mark(backup.path.read_bytes())
        with explaining(b"null"):
            glance = decode(content, type=_File).session
            events = decode(glance.log.pages[-1], type=list[_Event]) if glance.log.pages else []
    except (OSError, Refusal):
        return None
    party = [member.name for member in glance.characters if not member.retired]
    return Summary(party, events[-1].text if events else "")


def surplus(newest_first: Sequence[Backup], now: float) -> list[Backup]:
    """The newest of each stretch stays, which is how an evening ended."""
    seen, spare = set(), []
    for rank, backup in enumerate(one for one in newest_first if not one.kept):
        step = next(step for age, step in _THINNING if now - backup.at <= age)
        stretch = (step, backup.at // step)
        if stretch in seen and rank >= NEWEST_KEPT:
            spare.append(backup)
        seen.add(stretch)
    return spare


class Backups:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def newest_first(self) -> list[Backup]:
        names = ((path, _NAME.fullmatch(path.name)) for path in self.folder.glob("*.json"))
        found = [Backup(float(name[1]), path, name[2], bool(name[3])) for path, name in names if name]
        return sorted(found, reverse=True)

    def add(self, content: bytes, kept: bool = False) -> None:
        known, mark = self.newest_first(), fingerprint(content)
        if known and known[0].fingerprint == mark and known[0].kept >= kept:
            return
        # The order holds even if the clock is set back.
        at = max(time.time(), known[0].at + 0.002 if known else 0)
        day = time.strftime("%Y-%m-%d %H.%M", time.localtime(at))
        self.folder.mkdir(parents=True, exist_ok=True)
        write_atomically(self.folder / f"{day} at {at:.3f} {mark}{' kept' * kept}.json", content)
        with suppress(OSError):
            self._thin()

    def _thin(self) -> None:
        for draft in self.folder.glob(".*.tmp"):
            draft.unlink()
        for backup in surplus(self.newest_first(), time.time()):
            backup.path.unlink()
        size = 0
        for backup in self.newest_first():
            size += backup.path.stat().st_size
            if size > MOST_BYTES and not backup.kept:
                backup.path.unlink()

    def newest_good(self) -> tuple[Backup, Session] | None:
        for backup in self.newest_first():
            with suppress(Refusal):
                return backup, read_session(backup.path)
        return None
