"""One file as it is read, before it is known what it will be in the campaign."""

import re
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from gmtool.errors import Refusal
from gmtool.rules.campaign.scenes import LONGEST_NAME
from gmtool.rules.engine.wording import series, single_spaced
from gmtool.storage.disk import MB, read_within
from gmtool.storage.notes.front_matter import Properties, read_front_matter
from gmtool.storage.notes.mentions import Mention, mentions_in
from gmtool.storage.notes.note import TEXT_ONLY, PortableNote, trimmed
from gmtool.storage.text_files import FileText, accented_words, decode_text

LARGEST_NOTE = MB
# The property that an export adds: the campaign, the record, and checksums of its name and parts.
MARK = "gmtool"
PICTURE_PROPERTIES = {"scene": "backdrop", "person": "portrait"}
_KINDS = {
    **{kind: kind for kind in ("scene", "person", "table", "handout", "note")},
    **dict.fromkeys(("npc", "character", "people"), "person"),
    **dict.fromkeys(("random table", "roll table"), "table"),
}
# In a GM's own files, these words could mean anything.
_EXPORTED_KINDS = {**_KINDS, **{kind: kind for kind in TEXT_ONLY}}
_OWN_PROPERTIES = {
    "scene": ("chapter", "order", "public title", "backdrop", "people", "handouts"),
    "person": ("known as", "portrait"),
}
_NOTION_ID = re.compile(r" [0-9a-f]{32}$")


def linkable(name: str) -> str:
    name = single_spaced(_NOTION_ID.sub("", name).translate(str.maketrans("[]|", "()-")))
    # The rest is room for what tells namesakes apart.
    return (name if len(name) <= LONGEST_NAME else name[: LONGEST_NAME - 60].rstrip()) or "Unnamed"


@dataclass(eq=False)
class NoteFile:
    path: str
    kind: str
    name: str
    text: str = ""
    properties: Properties = field(default_factory=dict)
    aliases: list[str] = field(default_factory=list)
    mark: str = ""
    remarks: list[str] = field(default_factory=list)
    # Not Unicode, and no encoding was given.
    is_guessed: bool = False
    # The id of its image, if the file is a picture.
    picture: str = ""
    # Set as it is matched: its id, what it is here so far, and the checksums of what both once were.
    id: str = ""
    here: PortableNote | None = None
    base: str = ""

    def value(self, name: str) -> str:
        return ", ".join(self.properties.get(name, ()))

    def number(self, name: str) -> int:
        return int(text) if re.fullmatch("[0-9]{1,6}", text := self.value(name)) else 0

    def named(self, name: str) -> list[Mention]:
        """Those that a property names, as links or as plain words."""
        values = self.properties.get(name, ())
        return [one for value in values for one in mentions_in(value) or [Mention(value, "", False)]]

    @property
    def own_picture(self) -> Mention | None:
        """A backdrop, a portrait, or the picture that is all of a handout."""
        if self.kind == "handout":
            is_one = re.fullmatch(r"!\[[^\n!]*[])]", self.text)
            return next(iter(mentions_in(self.text)), None) if is_one else None
        return next(iter(self.named(PICTURE_PROPERTIES.get(self.kind, ""))), None)


def _decoded(content: bytes, encoding: str) -> FileText:
    """A folder may mix old files with new ones, so the encoding is only for those that are not Unicode."""
    try:
        found = decode_text(content, "")
    except Refusal:
        if not encoding:
            raise
    else:
        if not (encoding and found.assumed):
            return found
    return decode_text(content, encoding)


def read_note_file(file: Path, path: str, encoding: str) -> NoteFile:
    content = read_within(file, LARGEST_NOTE, "a note")
    try:
        read = _decoded(content, encoding)
    except Refusal as refusal:
        raise Refusal(f"It cannot be read: {refusal}") from refusal
    if read.damaged:
        raise Refusal(f"Some of its bytes mean nothing in {read.encoding}. Save it as UTF-8.")
    note = NoteFile(
        path, "note", linkable(PurePosixPath(path).stem), trimmed(read.text), is_guessed=read.assumed
    )
    if read.assumed:
        words = series(accented_words(read.text))
        note.remarks.append(f"It is not Unicode, and is read as {read.encoding}: {words}.")
    try:
        properties, text = read_front_matter(note.text)
    except Refusal as refusal:
        note.remarks.append(f"Its front matter is kept as text, and it is a plain note: {refusal}.")
        return note
    note.mark = "".join(properties.pop(MARK, ()))
    kinds = _EXPORTED_KINDS if note.mark else _KINDS
    said = [re.sub("[-_]", " ", one.lower().strip("#[]")) for one in properties.get("type", ())]
    if kind := next((kinds[one] for one in said if one in kinds), None):
        note.kind = kind
        del properties["type"]
    if name := properties.pop("name", None):
        note.name = linkable(", ".join(name))
    aliases = [*properties.get("aliases", ()), *properties.get("alias", ())]
    note.aliases = [
        *aliases,
        *(part for one in aliases for part in one.split(",")),
        *properties.get("title", ()),
    ]
    note.properties = {
        key: properties.pop(key) for key in _OWN_PROPERTIES.get(note.kind, ()) if key in properties
    }
    others = {key: values for key, values in properties.items() if values}
    if others and note.kind in ("table", "handout"):
        note.remarks.append(f"A {note.kind} has no place for its {series(list(others))}.")
    elif others:
        lines = (f"- {key.capitalize()}: {', '.join(values)}" for key, values in others.items())
        text = "\n".join([text, "", *lines])
    note.text = trimmed(text)
    return note
