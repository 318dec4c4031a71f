"""Reading within a limit, and writing so that a crash leaves the old file or the new one."""

import errno
import os
import re
import shutil
import time
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from itertools import count
from pathlib import Path

from gmtool.errors import Refusal

MB = 1_000_000
_RENAME_TRIES = 4
_RESERVED_ON_WINDOWS = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)


def cause(error: OSError) -> str:
    known = {errno.ENOSPC: "the disk is full", errno.ENOENT: "the file or its folder is not there"}
    return known.get(error.errno or 0) or (error.strerror or str(error)).lower()


@contextmanager
def refusing(what_failed: str) -> Iterator[None]:
    """Turns trouble with the disk into one line for the GM."""
    try:
        yield
    except OSError as error:
        raise Refusal(f"{what_failed}: {cause(error)}.") from error


def read_within(path: Path, most_bytes: int, what: str) -> bytes:
    with refusing(f"{path.name} cannot be read"):
        size = path.stat().st_size
        if not path.is_file():
            raise Refusal(f"{path.name or path} is not a file.")
        if size > most_bytes:
            raise Refusal(f"{path.name} is {-(-size // MB)} MB, and {what} is at most {most_bytes // MB} MB.")
        return path.read_bytes()


def _streamed_fingerprint(chunks: Iterable[bytes]) -> str:
    size = checksum = 0
    for chunk in chunks:
        size, checksum = size + len(chunk), zlib.crc32(chunk, checksum)
    return f"{size:x}x{checksum:08x}"


def fingerprint(*chunks: bytes) -> str:
    return _streamed_fingerprint(chunks)


def file_fingerprint(path: Path) -> str:
    with path.open("rb", buffering=0) as file:
        return _streamed_fingerprint(iter(partial(file.read, MB), b""))


@contextmanager
def replacing(path: Path, *chunks: bytes) -> Iterator[None]:
    """The body runs with the content safe on disk, just before the swap, and may raise to call it off."""
    path = path.resolve()
    if path.exists() and not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, "The file is read-only")
    # One fixed name, so that crashes leave no litter.
    draft = path.with_name(f".{path.name[:60]}.{zlib.crc32(os.fsencode(path.name)):x}.tmp")
    try:
        with draft.open("wb") as file:
            with suppress(OSError):
                shutil.copymode(path, draft)
            file.writelines(chunks)
            file.flush()
            os.fsync(file.fileno())
        yield
        _rename(draft, path)
    finally:
        with suppress(OSError):
            draft.unlink()


def _rename(draft: Path, path: Path) -> None:
    """On Windows, virus scanners and sync clients hold a fresh file for a moment."""
    for _ in range(_RENAME_TRIES - 1):
        try:
            draft.replace(path)
            return
        except PermissionError:
            time.sleep(0.04)
    draft.replace(path)


def write_atomically(path: Path, *chunks: bytes) -> None:
    with replacing(path, *chunks):
        pass


def write_file(path: Path, *chunks: bytes) -> None:
    with refusing(f"{path.name} cannot be written"):
        write_atomically(path, *chunks)


def file_stem(title: str) -> str:
    """A name that every system accepts."""
    stem = " ".join(re.sub(r'[<>:"/\\|?*\x00-\x1f]', " ", title).split())[:50].strip(". ") or "Session"
    return f"_{stem}" if _RESERVED_ON_WINDOWS.fullmatch(stem) else stem


def unused_paths(folder: Path, stem: str) -> Iterator[Path]:
    paths = (folder / (f"{stem} {number}.json" if number > 1 else f"{stem}.json") for number in count(1))
    return (path for path in paths if not os.path.lexists(path))
