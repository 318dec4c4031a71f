"""One program at a time changes a session."""

from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QLockFile

from gmtool.control.folders import data_folder
from gmtool.errors import Refusal
from gmtool.storage.file_identity import file_key


def take_lock(path: Path, patience_ms: int = 0) -> QLockFile:
    """Where no lock can be written, play goes on without: each save still checks for outside changes."""
    folder = data_folder() / "locks"
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    lock = QLockFile(str(folder / f"{file_key(path)}.lock"))
    lock.setStaleLockTime(0)
    if lock.tryLock(patience_ms) or lock.error() != QLockFile.LockError.LockFailedError:
        return lock
    # A crash can leave a lock too short to name its owner. The system guards one that is still held.
    if lock.removeStaleLockFile() and lock.tryLock(0):
        return lock
    raise Refusal(f"{path.name} is open in another gmtool window. Make the change there, or close it first.")
