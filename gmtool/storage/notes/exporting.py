"""A campaign's notes as a folder that Obsidian reads, and that comes back in whole."""

import os
import re
import shutil
import unicodedata
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from gmtool.errors import Refusal
from gmtool.model.session import Session
from gmtool.rules.engine.links import link_key
from gmtool.storage.disk import Progress, counting, file_stem, no_progress, refusing
from gmtool.storage.notes.front_matter import with_front_matter
from gmtool.storage.notes.matching import mark_of
from gmtool.storage.notes.mentions import Mention, relinked
from gmtool.storage.notes.note import TEXT_ONLY, PortableNote, portable_notes
from gmtool.storage.notes.note_file import MARK, PICTURE_PROPERTIES
from gmtool.storage.pictures import picture_suffix

_FOLDERS = {"person": "People", "journal": "Journal"}


def _stems(notes: list[PortableNote]) -> dict[str, str]:
    """No two alike even where case and accents do not count, and with nothing that breaks a link."""
    stems: dict[str, str] = {}
    taken = set()
    for note in notes:
        name = re.sub(r"[][#^\x7f]", " ", unicodedata.normalize("NFC", note.name))
        stem = file_stem(name, note.kind.capitalize())
        names = (stem if number == 1 else f"{stem} {number}" for number in count(1))
        stems[note.key] = free = next(one for one in names if link_key(one).casefold() not in taken)
        taken.add(link_key(free).casefold())
    return stems


def _files(session: Session, notes: list[PortableNote], progress: Progress) -> Iterator[tuple[str, bytes]]:
    stems = _stems(notes)
    by_name = {link_key(note.name): stems[note.key] for note in reversed(notes)}

    def to_file(mention: Mention) -> Mention | None:
        name = mention.target if link_key(mention.target) in by_name else mention.target.partition("#")[0]
        stem = by_name.get(link_key(name))
        if mention.is_address or stem is None or link_key(stem) == link_key(name):
            return None
        return mention.leading_to(stem + mention.target.removeprefix(name), mention.label or mention.target)

    def linked(kind: str, ids: tuple[str, ...]) -> list[str]:
        return [f"[[{stems[key]}]]" for one in ids if (key := f"{kind} {one}") in stems]

    for number, note in enumerate(counting(notes, progress), 1):
        stem, picture = stems[note.key], ""
        text = note.text if note.kind == "handout" else relinked(note.text, to_file)
        if content := bytes(session.images.get(note.picture, b"")):
            picture = f"[[{stem}{picture_suffix(content)}]]"
            text = f"!{picture}" if note.kind == "handout" else text
            yield f"Pictures/{picture[2:-2]}", content
        properties = {
            "type": note.kind,
            "name": note.name * (note.name != stem),
            "chapter": note.chapter,
            # Scenes come first among the notes.
            "order": number * (note.kind == "scene"),
            "public title": note.title,
            "known as": note.alias,
            **({PICTURE_PROPERTIES[note.kind]: picture} if note.kind in PICTURE_PROPERTIES else {}),
            "people": linked("person", note.people),
            "handouts": linked("handout", note.handouts),
            MARK: mark_of(session, note),
        }
        folder = _FOLDERS.get(note.kind, f"{note.kind.capitalize()}s")
        yield f"{folder}/{stem}.md", with_front_matter(properties, text).encode()


def write_notes(folder: Path, session: Session, progress: Progress = no_progress) -> int:
    """Into a new or empty folder, so that nothing is written over. Returns the number of notes."""
    notes = [note for note in portable_notes(session) if note.text or note.kind not in TEXT_ONLY]
    if not notes:
        raise Refusal("This campaign has no notes yet.")
    with refusing(f"{folder.name} cannot be written"):
        if folder.exists() and (not folder.is_dir() or any(folder.glob("[!.]*"))):
            raise Refusal(f"{folder.resolve().name} is there already. Export to a new or empty folder.")
        folder.mkdir(exist_ok=True)
        made = set()
        try:
            for path, content in _files(session, notes, progress):
                # In UTF-8, even where the locale says that file names are ASCII.
                file = folder / os.fsdecode(path.encode())
                made.add(file.parent)
                file.parent.mkdir(exist_ok=True)
                file.write_bytes(content)
        except OSError:
            # Half an export would pass for a whole one.
            for part in made:
                shutil.rmtree(part, ignore_errors=True)
            raise
    return len(notes)
