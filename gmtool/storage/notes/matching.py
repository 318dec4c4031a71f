"""Which record of the campaign each file is, so that importing again doubles nothing."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import count
from pathlib import PurePosixPath
from zlib import crc32

from gmtool.model.session import Session
from gmtool.rules.campaign.scenes import LONGEST_NAME
from gmtool.rules.engine.links import link_key, link_targets
from gmtool.rules.engine.play import random_id
from gmtool.storage.notes.folder import NoteFolder
from gmtool.storage.notes.note import TEXT_ONLY, PortableNote, list_name, portable_notes
from gmtool.storage.notes.note_file import NoteFile, linkable


def _name_mark(name: str) -> str:
    return f"{crc32(linkable(name).encode()):x}"


def mark_of(session: Session, note: PortableNote) -> str:
    return f"{session.id}/{note.key}/{_name_mark(note.name)}/{'.'.join(note.checksums)}"


def _marked(session: Session, file: NoteFile, renamed: bool) -> str | None:
    """The record that it was exported from. With another name, it may be a copy that has become another."""
    match file.mark.split("/"):
        case [session.id, key, name, _] if renamed or name == _name_mark(file.name):
            return key
    return None


def origin_path(session: Session, folder: NoteFolder, file: NoteFile) -> str:
    """The same whether the file comes alone, with its folder or with the whole vault."""
    paths = folder.full_paths(file.path)
    return next((path for path in paths if path in session.origins), paths[0])


def _with(name: str, addition: str) -> str:
    return f"{name[: LONGEST_NAME - len(addition) - 1]} {addition}"


def _with_folder(file: NoteFile) -> str:
    folder = PurePosixPath(file.path).parent.name
    return _with(file.name, f"({linkable(folder)[:50]})") if folder else file.name


def _names(file: NoteFile) -> Iterator[str]:
    yield file.name
    if file.picture:
        yield _with(file.name, "(picture)")
    yield from (_with(file.name, str(number)) for number in count(2))


def _tell_apart(files: Sequence[NoteFile]) -> None:
    """A scene and a page may share a name in a campaign, and so in its export."""

    def key(file: NoteFile) -> tuple[str, str]:
        return link_key(file.name), list_name(file.kind) if file.mark else ""

    uses = Counter(map(key, files))
    for file in files:
        if uses[key(file)] > 1 and not file.here and not file.mark and file.name != _with_folder(file):
            file.aliases.append(file.name)
            file.name = _with_folder(file)
            file.remarks.append(f"Another file has its name, so it is {file.name} here.")


def _name_new(session: Session, files: Sequence[NoteFile]) -> None:
    targets = link_targets(session)
    taken = {(link_key(one.name), among) for kind, one in targets for among in (list_name(kind), "")}
    for file in sorted(files, key=lambda file: bool(file.picture)):
        if not file.here:
            file.kind = "note" if file.kind in TEXT_ONLY else file.kind
            # A link must find a picture, whatever else has its name.
            among = "" if file.picture else list_name(file.kind)
            file.name = next(name for name in _names(file) if (link_key(name), among) not in taken)
            file.id = random_id()
            taken |= {(link_key(file.name), list_name(file.kind)), (link_key(file.name), "")}


def match_files(session: Session, folder: NoteFolder, files: Sequence[NoteFile]) -> None:
    """By an earlier import, by the mark of an export, and then by name or by picture."""
    free = {note.key: note for note in portable_notes(session)}
    names = {(link_key(note.name), note.list_name): key for key, note in reversed(free.items())}
    pictures = {note.picture: key for key, note in free.items() if note.kind == "handout" and note.picture}
    top = folder.full_paths("")[0]
    moved = {one.record: one.checksums for path, one in session.origins.items() if path.startswith(top)}
    origins = {file: session.origins.get(origin_path(session, folder, file)) for file in files}

    def claim(key_of: Callable[[NoteFile], str | None]) -> None:
        # A copy of a file has the same mark, and a longer name.
        for file in sorted(files, key=lambda file: len(file.path)):
            if not file.here and (here := free.pop(key_of(file) or "", None)):
                file.here, file.id = here, here.id
                origin = origins[file]
                if origin and origin.record == here.key and origin.mark == file.mark:
                    file.base = origin.checksums
                else:
                    file.base = file.mark.rpartition("/")[2] or moved.get(here.key, "")

    claim(lambda file: origin.record if (origin := origins[file]) else None)
    claim(lambda file: _marked(session, file, renamed=False))
    claim(lambda file: _marked(session, file, renamed=folder.is_whole))
    _tell_apart([file for file in files if not file.picture])
    claim(
        lambda file: (
            pictures.get(file.picture)
            if file.picture
            else names.get((link_key(file.name), list_name(file.kind)))
        )
    )
    _name_new(session, files)
    for file in files:
        if here := file.here:
            file.aliases.append(file.name)
            file.name = here.name
            # Only a page can become something else: it has nothing to lose.
            is_free = (link_key(here.name), list_name(file.kind)) not in names or list_name(
                file.kind
            ) == "page"
            if here.kind not in ("note", "table") or file.kind in ("note", *TEXT_ONLY) or not is_free:
                file.kind = here.kind
