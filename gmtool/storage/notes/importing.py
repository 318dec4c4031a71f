"""From a file or a folder to one command, and a report. What the GM has changed here stays."""

from collections.abc import Sequence
from pathlib import Path, PurePosixPath

from msgspec.structs import replace

from gmtool.dice.tables import read_table
from gmtool.errors import Refusal
from gmtool.model.page import Origin
from gmtool.model.pictures import FULL_SIDE, PORTRAIT_SIDE, SVG_SUFFIXES
from gmtool.model.session import Session
from gmtool.rules.engine.pictures import MOST_MEGABYTES, image_id
from gmtool.rules.engine.wording import series
from gmtool.storage.disk import MB, Progress, counting, no_progress, read_within
from gmtool.storage.notes.folder import MOST_TEXT, PICTURES, NoteFolder, in_reading_order
from gmtool.storage.notes.linking import Linker, path_of
from gmtool.storage.notes.matching import match_files, origin_path
from gmtool.storage.notes.mentions import mentions_in
from gmtool.storage.notes.note import PARTS, ImportNotes, PortableNote, portable_notes
from gmtool.storage.notes.note_file import NoteFile, linkable, read_note_file
from gmtool.storage.notes.report import NotesReport
from gmtool.storage.pictures import stored_picture
from gmtool.storage.text_files import decode_text

MOST_PICTURES, LARGEST_PICTURE = 1_000, 100 * MB
_PART_WORDS = {"title": "public title"}


def _read_notes(folder: NoteFolder, encoding: str) -> list[NoteFile]:
    if folder.is_whole and (size := folder.size_of(folder.notes)) > MOST_TEXT:
        raise folder.too_large(f"{-(-size // MB):,} MB of text", f"{MOST_TEXT // MB} MB")
    files = []
    for path in folder.notes:
        try:
            files.append(read_note_file(folder.files[path], path, encoding))
        except Refusal as refusal:
            folder.left_out[path] = str(refusal)
    if not files:
        causes = [f"{path}: {folder.left_out[path]}" for path in folder.notes[:3]]
        raise Refusal(
            f"Nothing is imported from {folder.name}. {' '.join(causes) or 'It has no Markdown files.'}"
        )
    return sorted(files, key=lambda file: file.number("order") or 10**6)


class _Pictures:
    """Those that the notes show, and no others."""

    def __init__(
        self, session: Session, folder: NoteFolder, files: Sequence[NoteFile], progress: Progress
    ) -> None:
        self._folder = folder
        self.images: dict[str, bytes] = {}
        self._exported = session.images if any(file.mark for file in files) else {}
        own = {file: path_of(folder, file, one)[0] or "" for file in files if (one := file.own_picture)}
        named = (
            path_of(folder, file, one)[0] or ""
            for file in files
            if file.kind != "handout"
            for one in (*mentions_in(file.text), *file.named("handouts"))
        )
        shown = [path for path in dict.fromkeys(named) if path.lower().endswith(PICTURES)]
        sides = {file: PORTRAIT_SIDE if file.kind == "person" else FULL_SIDE for file in own}
        wanted = [(path, sides[file]) for file, path in own.items() if path.lower().endswith(PICTURES)]
        wanted = list(dict.fromkeys([*wanted, *((path, FULL_SIDE) for path in shown)]))
        self.paths = {path for path, _ in wanted}
        if len(self.paths) > MOST_PICTURES:
            raise folder.too_large(f"{len(self.paths):,} pictures in its notes", f"{MOST_PICTURES:,}")
        if (size := folder.size_of(self.paths)) > MOST_MEGABYTES * MB:
            raise folder.too_large(f"{size // MB:,} MB of pictures in its notes", f"{MOST_MEGABYTES:,} MB")
        ids = {one: self._read(*one) for one in counting(wanted, progress)}
        self.own = {file: ids.get((path, sides[file]), "") for file, path in own.items()}
        self.handouts = [
            NoteFile(path, "handout", linkable(PurePosixPath(path).stem), picture=ids[path, FULL_SIDE])
            for path in shown
            if ids[path, FULL_SIDE]
        ]

    def _read(self, path: str, side: int) -> str:
        try:
            content = read_within(self._folder.files[path], LARGEST_PICTURE, "a picture in notes")
            # One that this campaign exported is not compressed a second time.
            if image_id(content) not in self._exported:
                content = stored_picture(content, "It", side)
            self.images[image_id(content)] = content
        except Refusal as refusal:
            self._folder.left_out[path] = str(refusal)
            return ""
        return image_id(content)


def _why_unread(path: str) -> str:
    if path.lower().endswith(PICTURES):
        return "No note shows this picture."
    if path.lower().endswith(SVG_SUFFIXES):
        return "An SVG can draw on other files. To make it a handout, drop it on the window."
    return "It is neither Markdown nor a picture."


def _merged(
    file: NoteFile, new: PortableNote, overwrite: bool, report: NotesReport
) -> tuple[PortableNote, str]:
    """Part by part, whichever side has changed since both were the same. With the checksums for next time."""
    here = file.here or new
    base = (file.base.split(".") + [""] * len(PARTS))[: len(PARTS)]
    merged, kept, clashing = replace(here, kind=new.kind), [], []
    for at, (part, ours, theirs) in enumerate(zip(PARTS, here.checksums, new.checksums, strict=True)):
        if ours == theirs or ours == base[at] or (overwrite and (theirs or base[at])):
            merged, base[at] = replace(merged, **{part: getattr(new, part)}), theirs
        elif theirs != base[at]:
            clashing.append(_PART_WORDS.get(part, part))
        elif theirs:
            kept.append(_PART_WORDS.get(part, part))
    what = f"the {here.kind} {here.name}"
    if clashing and file.base:
        report.kept.append((file.path, f"Both the file and {what} have changed: {series(clashing)}."))
    elif clashing:
        report.kept.append((file.path, f"There is already {what}, which differs in its {series(clashing)}."))
    elif kept:
        report.kept.append(
            (file.path, f"The file has nothing new, and {what} has changed here: {series(kept)}.")
        )
    elif merged == file.here:
        report.same += 1
    return merged, ".".join(base)


def read_notes(
    path: Path,
    session: Session,
    encoding: str = "",
    overwrite: bool = False,
    progress: Progress = no_progress,
) -> tuple[ImportNotes, NotesReport]:
    """With `overwrite`, a file also replaces what was written here."""
    if encoding:
        decode_text(b"text", encoding)
    folder = NoteFolder(path)
    notes = _read_notes(folder, encoding)
    pictures = _Pictures(session, folder, notes, progress)
    files = [*notes, *pictures.handouts]
    match_files(session, folder, files)
    linker = Linker(session, folder, files, pictures.own)
    report = NotesReport(is_guessed=any(file.is_guessed for file in files))
    there = {note.key for note in portable_notes(session)}
    origins = {key: origin for key, origin in session.origins.items() if origin.record in there}
    changed = []
    for file in files:
        note, checksums = _merged(file, linker.note_of(file), overwrite, report)
        key = origin_path(session, folder, file)
        if note != file.here or key in origins:
            origins[key] = Origin(note.key, checksums, file.mark)
        if note != file.here:
            changed.append(note)
            (report.updated if file.here else report.added).append((file.path, note))
        faults = read_table(note.text).faults[:1] if note.kind == "table" else ()
        report.remarks += [(file.path, one) for one in file.remarks]
        report.remarks += [(file.path, f"It cannot be rolled yet. {fault}") for fault in faults]
    unread = folder.files.keys() - {*folder.notes, *pictures.paths}
    left_out = {**{one: _why_unread(one) for one in unread}, **folder.left_out}
    report.left_out = sorted(left_out.items(), key=lambda one: in_reading_order(one[0]))
    command = ImportNotes(
        folder.name, tuple(changed), origins if changed else session.origins, pictures.images
    )
    return command, report
