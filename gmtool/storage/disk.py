"""Reading within a limit, and writing so that a crash leaves the old file or the new one."""

import errno
import os
import re
import shutil
import sys
import time
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from itertools import count
from pathlib import Path
from typing import TypeVar

from gmtool.errors import Refusal
from gmtool.storage.cloud import is_gone, minding_the_cloud

T = TypeVar("T")
# Long work tells it the share that is done, from 0 to 1.
Progress = Callable[[float], object]

MB = 1_000_000
_RENAME_TRIES = 4
_RESERVED_ON_WINDOWS = re.compile(r"(con|prn|aux|nul|(com|lpt)[\d¹²³]) *(\..*)?", re.IGNORECASE)


def no_progress(share: float) -> None:
    pass


def counting(things: Sequence[T], progress: Progress) -> Iterator[T]:
    for number, thing in enumerate(things):
        progress(number / len(things))
        yield thing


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
    with refusing(f"{path.name} cannot be read"), minding_the_cloud(path):
        size = path.stat().st_size
        if not path.is_file():
            raise Refusal(f"{path.name or path} is not a file.")
        if size > most_bytes:
            raise Refusal(f"{path.name} is {-(-size // MB)} MB, and {what} is at most {most_bytes // MB} MB.")
        return path.read_bytes()


class Fingerprint:
    """A file's size and checksum, in the form that release 1.0 named its recovery copies with."""

    def __init__(self) -> None:
        self._size = self._checksum = 0

    def add(self, chunk: bytes) -> bytes:
        self._size, self._checksum = self._size + len(chunk), zlib.crc32(chunk, self._checksum)
        return chunk

    def __str__(self) -> str:
        return f"{self._size:x}x{self._checksum:08x}"


def fingerprint(chunks: Iterable[bytes]) -> str:
    made = Fingerprint()
    for chunk in chunks:
        made.add(chunk)
    return str(made)


def file_fingerprint(path: Path) -> str:
    with minding_the_cloud(path), path.open("rb", buffering=0) as file:
        return fingerprint(iter(partial(file.read, MB), b""))


def size_in(fingerprint: str) -> int:
    return int(fingerprint.partition("x")[0] or "0", 16)


def stamp_of(path: Path) -> str:
    """It changes whenever the file does, and costs no reading. Empty if there is no file."""
    try:
        status = path.stat()
    except OSError:
        return ""
    return f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns} {status.st_ino}"


def _reach_the_disk(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":
        import fcntl

        # There, fsync stops at the drive's cache. Network volumes offer nothing more.
        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)


@contextmanager
def drafting(path: Path, chunks: Iterable[bytes]) -> Iterator[Callable[[], None]]:
    """The body runs with the content safe on disk, and gets the function that swaps it in."""
    path = path.resolve()
    if path.exists() and not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, "The file is read-only")
    # One fixed name, so that crashes leave no litter.
    draft = path.with_name(f".{path.name[:60]}.{zlib.crc32(os.fsencode(path.name)):x}.tmp")

    def swap() -> None:
        _rename(draft, path)
        # So that the new name outlasts a power cut as well. Windows cannot open a folder.
        with suppress(OSError), ExitStack() as stack:
            stack.callback(os.close, folder := os.open(path.parent, os.O_RDONLY))
            _reach_the_disk(folder)

    try:
        with draft.open("wb") as file:
            with suppress(OSError):
                shutil.copymode(path, draft)
            file.writelines(chunks)
            file.flush()
            _reach_the_disk(file.fileno())
        yield swap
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


def write_atomically(path: Path, content: bytes | Iterable[bytes]) -> None:
    with drafting(path, [content] if isinstance(content, bytes) else content) as swap:
        swap()


def copy_beside(path: Path, why: str) -> Path:
    copy = next(unused_paths(path.parent, f"{path.stem} ({why})"))
    write_atomically(copy, path.read_bytes())
    return copy


def write_file(path: Path, content: bytes | Iterable[bytes]) -> None:
    with refusing(f"{path.name} cannot be written"):
        write_atomically(path, content)


def file_stem(title: str, otherwise: str = "Session") -> str:
    """A name that every system accepts."""
    stem = " ".join(re.sub(r'[<>:"/\\|?*\x00-\x1f]', " ", title).split())[:50].strip(". ") or otherwise
    return f"_{stem}" if _RESERVED_ON_WINDOWS.fullmatch(stem) else stem


def unused_paths(folder: Path, stem: str, suffix: str = ".json") -> Iterator[Path]:
    paths = (folder / (f"{stem} {number}{suffix}" if number > 1 else stem + suffix) for number in count(1))
    return (path for path in paths if is_gone(path))
