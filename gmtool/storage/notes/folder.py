"""The files that an import may read. Nothing outside their folder is ever opened."""

import os
import posixpath
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from gmtool.errors import Refusal
from gmtool.model.pictures import HEIC_SUFFIXES, PIXEL_SUFFIXES
from gmtool.storage.disk import MB, cause, refusing

MARKDOWN = (".md", ".markdown")
TEXTS = (*MARKDOWN, ".txt")
PICTURES = (*PIXEL_SUFFIXES, *HEIC_SUFFIXES)
MOST_FILES, MOST_NOTES, MOST_TEXT = 20_000, 5_000, 20 * MB
_ONLY_A_LINK = "It is a link to another file or folder, and those are not followed."


def is_notes(path: Path) -> bool:
    return path.suffix.lower() in MARKDOWN or path.is_dir()


def _as_text(name: str) -> str:
    """macOS stores an accent apart from its letter, and Linux allows bytes that are no text."""
    return unicodedata.normalize("NFC", os.fsencode(name).decode(errors="replace"))


def _key(path: str) -> str:
    return unicodedata.normalize("NFC", path).casefold()


def in_reading_order(path: str) -> list[str]:
    """Scene 2 comes before Scene 10."""
    return [re.sub("[0-9]+", lambda number: number[0].zfill(9), part) for part in _key(path).split("/")]


def _is_link(path: Path) -> bool:
    # A junction on Windows is no symbolic link.
    return path.is_symlink() or path.resolve() != path


class NoteFolder:
    """A folder, or one file with the pictures that it names in or below its own folder."""

    def __init__(self, path: Path) -> None:
        # All by their path within the folder.
        self.files: dict[str, Path] = {}
        self.left_out: dict[str, str] = {}
        self._by_name: dict[str, list[str]] = defaultdict(list)
        with refusing(f"{path.name} cannot be read"):
            path = path.resolve(strict=True)
            self.name, self.is_whole = _as_text(path.name), path.is_dir()
            self._root = path if self.is_whole else path.parent
            if self.is_whole:
                self._walk()
            else:
                self._add(path)
            self.notes = sorted(
                (one for one in self.files if one.lower().endswith(TEXTS)), key=in_reading_order
            )
        if len(self.notes) > MOST_NOTES:
            raise self.too_large(f"{len(self.notes):,} notes", f"{MOST_NOTES:,}")

    def too_large(self, has: str, limit: str) -> Refusal:
        return Refusal(f"{self.name} has {has}, and the limit is {limit}. Import a smaller part of it.")

    def _within(self, path: Path) -> str:
        return _as_text(path.relative_to(self._root).as_posix())

    def _add(self, path: Path) -> None:
        if (within := self._within(path)) not in self.files:
            self.files[within] = path
            self._by_name[_key(posixpath.basename(within))].append(within)
        elif self.files[within] != path:
            self.left_out[f"{within} (a second one)"] = "Two files have this name. Rename one."

    def _walk(self) -> None:
        folders, seen = [self._root], 0
        for folder in folders:
            try:
                with os.scandir(folder) as entries:
                    for seen, entry in enumerate(entries, seen + 1):  # noqa: B020
                        if seen > MOST_FILES:
                            raise self.too_large("too many files and folders", f"{MOST_FILES:,}")
                        self._meet(entry, folders)
            except OSError as error:
                if folder == self._root:
                    raise
                self.left_out[self._within(folder)] = f"It cannot be read: {cause(error)}."

    def _meet(self, entry: os.DirEntry[str], folders: list[Path]) -> None:
        path, is_folder = Path(entry.path), entry.is_dir(follow_symlinks=False)
        if entry.name.startswith("."):
            if is_folder:
                self.left_out[self._within(path)] = "It is a hidden folder."
            elif path.suffix == ".icloud":
                self.left_out[self._within(path)] = "It has not been downloaded from the cloud yet."
        elif entry.is_symlink() or (is_folder and _is_link(path)):
            self.left_out[self._within(path)] = _ONLY_A_LINK
        elif is_folder:
            folders.append(path)
        else:
            self._add(path)

    def _look_beside(self, within: str) -> None:
        path = self._root
        for part in within.split("/"):
            if part.startswith(".") or ":" in part or _is_link(path := path / part):
                return
        if path.is_file():
            self._add(path)

    def find(self, name: str, source: str) -> str | None:
        """The file that a link in `source` means: beside it, from the top, or the nearest of that name."""
        name, here = name.strip().replace("\\", "/"), posixpath.dirname(source)
        paths = [posixpath.normpath(one) for one in (posixpath.join(here, name), name.lstrip("/"))]
        if not self.is_whole and name.lower().endswith(PICTURES):
            with suppress(OSError, ValueError):
                self._look_beside(paths[1])
        for ending in ("", *TEXTS):
            namesakes = self._by_name.get(_key(posixpath.basename(name) + ending), ())
            for path in paths if namesakes else ():
                if path + ending in self.files:
                    return path + ending
            wanted = [_key(path + ending) for path in paths]
            if fitting := [
                one for one in namesakes if _key(one) in wanted or _key(one).endswith(f"/{wanted[1]}")
            ]:
                return min(
                    fitting, key=lambda one: (-len(posixpath.commonpath([one, source])), one.count("/"), one)
                )
        return None

    def size_of(self, paths: Iterable[str]) -> int:
        """A file that cannot be measured is reported when it is read."""
        size = 0
        for path in paths:
            with suppress(OSError):
                size += self.files[path].stat().st_size
        return size

    def full_paths(self, within: str) -> list[str]:
        """From this folder's name on, and then each other ending of the file's whole path."""
        parts = [*map(_as_text, self._root.parts), *within.split("/")]
        own = f"{_as_text(self._root.name)}/{within}"
        return [own, *("/".join(parts[at:]) for at in range(1, len(parts) - 1))]
