"""One name for a file, however its path is spelled."""

import hashlib
import os
import unicodedata
from contextlib import suppress
from pathlib import Path

from gmtool.storage.disk import file_stem


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()


def true_path(path: Path) -> Path:
    """Past links, and spelled as its folders list it: many volumes ignore case and Unicode form."""
    real = Path(os.path.realpath(path))
    true = Path(real.anchor)
    for name in real.parts[1:]:
        with suppress(OSError):
            if os.path.lexists(true / name) and name not in (listed := os.listdir(true)):  # noqa: PTH208
                name = next((one for one in listed if _folded(one) == _folded(name)), name)
        true /= name
    return true


def file_key(path: Path) -> str:
    """Names what belongs to one session file, by whichever route it is reached."""
    real = Path(os.path.normcase(true_path(path)))
    return f"{file_stem(real.stem)[:30]}-{hashlib.sha256(os.fsencode(real)).hexdigest()[:12]}"
