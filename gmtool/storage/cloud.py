"""Files that iCloud or OneDrive has not downloaded yet."""

import errno
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

# macOS's SF_DATALESS, and Windows's OFFLINE, RECALL_ON_OPEN and RECALL_ON_DATA_ACCESS.
_IN_THE_CLOUD = {"st_flags": 0x40000000, "st_file_attributes": 0x1000 | 0x40000 | 0x400000}


def is_in_the_cloud(path: Path) -> bool:
    """Whether iCloud or OneDrive has left only a placeholder."""
    try:
        status = path.stat()
    except OSError:
        return os.path.lexists(path.parent / f".{path.name}.icloud")
    return any(getattr(status, field, 0) & flags for field, flags in _IN_THE_CLOUD.items())


def is_gone(path: Path) -> bool:
    return not os.path.lexists(path) and not is_in_the_cloud(path)


@contextmanager
def minding_the_cloud(path: Path) -> Iterator[None]:
    """Reading a placeholder downloads the file. Where that fails, the file is neither gone nor damaged."""
    try:
        yield
    except OSError as error:
        if is_in_the_cloud(path):
            raise OSError(errno.EIO, "It has not been downloaded from the cloud yet") from error
        raise
