"""The backups and recovery copies of release 1.0. They are read where they lie, and never removed."""

import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from msgspec.json import encode

from gmtool.storage.file_identity import file_key

_BACKUP = re.compile(r".* at (\d+)\.\d+ \w+( kept)?")


class OldBackup(NamedTuple):
    at: int
    name: str
    path: Path
    aside: bool
    # For a recovery copy, the fingerprint of the file that it grew from.
    grew_from: str
    # Whether it was made for this very path, and not before a move or for a copy.
    is_own: bool


def _is_of(file: Path, session_id: str) -> bool:
    with file.open("rb") as opened:
        return re.search(rb'"id":\s*%b' % re.escape(encode(session_id)), opened.read(200)) is not None


def old_backups(
    data_folder: Path, path: Path, session_id: str = "", only_recovery: bool = False
) -> list[OldBackup]:
    """Those of this path, and those of this session under any other. The newest come first."""
    key, found = file_key(path), []
    for kind in ("recovery",) if only_recovery else ("recovery", "backups"):
        for file in data_folder.glob(f"{kind}/*/*.json"):
            with suppress(OSError):
                is_own = file.parent.name == key
                if not (is_own or (session_id and _is_of(file, session_id))):
                    continue
                whose = "" if is_own else f" of {file.parent.name.rpartition('-')[0]}"
                if kind == "recovery":
                    at, name = int(file.stat().st_mtime), f"Recovery copy{whose} from gmtool 1.0"
                    found.append(OldBackup(at, name, file, True, file.stem, is_own))
                elif parts := _BACKUP.fullmatch(file.stem):
                    name = f"Backup{whose} from gmtool 1.0"
                    found.append(OldBackup(int(parts[1]), name, file, bool(parts[2]), "", is_own))
    return sorted(found, reverse=True)
