"""The sessions that were open lately, and the one to resume."""

from pathlib import Path

import msgspec
from PySide6.QtCore import QSettings

from gmtool.model.session import Session
from gmtool.record import Record

MOST = 10
_RECENT, _RESUME = "files/recent", "files/resume"


class Recent(Record, frozen=True):
    path: str
    title: str
    game: str
    party: tuple[str, ...] = ()


def recent_sessions() -> list[Recent]:
    try:
        return msgspec.json.decode(str(QSettings().value(_RECENT, "[]")), type=list[Recent])
    except msgspec.DecodeError:
        return []


def session_to_resume() -> Path | None:
    recent = recent_sessions()
    return Path(recent[0].path) if recent and QSettings().value(_RESUME, True, bool) else None


def remember(path: Path, session: Session, resume: bool = True) -> None:
    party = tuple(character.name for character in session.party[:8])
    others = [one for one in recent_sessions() if one.path != str(path)]
    recent = [Recent(str(path), session.title, session.ruleset.name, party), *others][:MOST]
    settings = QSettings()
    # A path that is not valid Unicode cannot be kept as it is.
    if str(path).encode(errors="replace").decode() == str(path):
        settings.setValue(_RECENT, msgspec.json.encode(recent).decode())
    else:
        resume = False
    settings.setValue(_RESUME, resume)
    settings.sync()
