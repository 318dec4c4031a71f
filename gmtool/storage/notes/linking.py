"""Turning what a file's links and pictures name into the names that they have in the campaign."""

import posixpath
from collections.abc import Mapping, Sequence
from pathlib import PurePosixPath

from msgspec.structs import replace

from gmtool.model.session import Session
from gmtool.rules.engine.links import Links, can_be_linked, link_key, link_targets
from gmtool.rules.engine.wording import series
from gmtool.storage.notes.folder import PICTURES, TEXTS, NoteFolder
from gmtool.storage.notes.matching import origin_path
from gmtool.storage.notes.mentions import Mention, relinked
from gmtool.storage.notes.note import PortableNote, portable_notes
from gmtool.storage.notes.note_file import NoteFile, linkable


def path_of(folder: NoteFolder, file: NoteFile, mention: Mention) -> tuple[str | None, str]:
    """The file that it means, and any #heading."""
    if mention.is_elsewhere:
        return None, ""
    name, mark, heading = mention.target.partition("#")
    if mark and (whole := folder.find(mention.target, file.path)):
        return whole, ""
    return folder.find(name, file.path) if name else file.path, mark + heading


def _imported_earlier(session: Session, folder: NoteFolder, files: Sequence[NoteFile]) -> dict[str, NoteFile]:
    """The rest of a vault, when only a part of it comes again: by each way to name a file."""
    tops = {origin_path(session, folder, file).partition("/")[0] for file in files}
    notes = {note.key: note for note in portable_notes(session)}
    earlier: dict[str, NoteFile] = {}
    for path, origin in session.origins.items():
        top, *parts = path.split("/")
        if top in tops and (note := notes.get(origin.record)):
            picture = note.picture * path.lower().endswith(PICTURES)
            file = NoteFile(path, note.kind, note.name, picture=picture, id=note.id)
            for ending in ("/".join(parts[at:]) for at in range(len(parts))):
                earlier |= {link_key(one): file for one in (ending, ending.removesuffix(".md"))}
    return earlier


class Linker:
    def __init__(
        self,
        session: Session,
        folder: NoteFolder,
        files: Sequence[NoteFile],
        own_pictures: Mapping[NoteFile, str],
    ) -> None:
        self._folder, self._own_pictures, self._links = folder, own_pictures, Links(session)
        self._by_path = {file.path: file for file in files}
        self._by_name = {link_key(alias): file for file in reversed(files) for alias in file.aliases}
        self._by_name |= {link_key(file.name): file for file in reversed(files)}
        self._ids = {(kind, link_key(one.name)): one.id for kind, one in link_targets(session)}
        self._ids |= {(file.kind, link_key(file.name)): file.id for file in files}
        self._earlier = _imported_earlier(session, folder, files)

    def _target(self, file: NoteFile, mention: Mention) -> tuple[NoteFile | None, str]:
        path, heading = path_of(self._folder, file, mention)
        if path or mention.is_elsewhere:
            return self._by_path.get(path or ""), heading
        name = posixpath.normpath(mention.target.removesuffix(heading)).lstrip("./")
        if (earlier := self._earlier.get(link_key(name))) or mention.is_address:
            return earlier, heading
        if whole := self._by_name.get(link_key(mention.target)):
            return whole, ""
        return self._by_name.get(link_key(mention.target.partition("#")[0])), heading

    def _why_not(self, file: NoteFile, mention: Mention) -> str:
        """The start of a remark on something that did not come in, if it needs one."""
        if mention.is_elsewhere:
            return "Pictures from the web or from outside the folder are not read" * mention.is_embedded
        if not mention.is_address and self._links.target(mention.target):
            return ""
        if path_of(self._folder, file, mention)[0]:
            return "It names files that are left out"
        if mention.target.lower().endswith(PICTURES):
            return f"Pictures that are not {'in the folder' if self._folder.is_whole else 'beside it'}"
        return "Links that lead to nothing yet"

    def _ids_of(self, file: NoteFile, name: str, kind: str) -> list[str]:
        ids = []
        for mention in file.named(name):
            target = self._target(file, mention)[0]
            if target and target.kind == kind:
                ids.append(target.id)
            elif known := self._ids.get((kind, link_key(mention.target))):
                ids.append(known)
            else:
                file.remarks.append(f"{mention.target} is among its {name}, and is no {kind}.")
        return ids

    def note_of(self, file: NoteFile) -> PortableNote:
        """Adds to the file's remarks."""
        missing: dict[str, dict[str, None]] = {}
        shown = []

        def miss(mention: Mention) -> None:
            if why := self._why_not(file, mention):
                missing.setdefault(why, {})[mention.target[:80]] = None

        def change(mention: Mention) -> Mention | None:
            target, heading = self._target(file, mention)
            if target is None or not can_be_linked(target.name):
                miss(mention)
                return None
            if target.picture and mention.is_embedded:
                shown.append(target.id)
                return mention.leading_to(target.name, "")
            if target.kind != "handout" and not file.mark:
                mention = mention._replace(is_embedded=False)
            name = target.name + heading.translate(str.maketrans("", "", "[]|"))
            if link_key(name) == link_key(mention.target) and not mention.is_address:
                return mention
            return mention.leading_to(name, mention.label or _as_written(mention.target, heading))

        picture = file.picture or self._own_pictures.get(file, "")
        if not picture and (wanted := file.own_picture):
            picture = file.here.picture if file.here else ""
            miss(wanted)
        if file.kind != "handout":
            text = relinked(file.text, change)
        elif picture:
            text = file.here.text if file.here else ""
        else:
            # It is for the players, and stays as it is written.
            text = file.text
        file.remarks += [f"{why}: {series(list(names))}." for why, names in missing.items()]
        note = PortableNote(file.id, file.kind, file.name, text, picture)
        if file.kind != "scene":
            return replace(note, alias=file.value("known as"))
        folder = PurePosixPath(file.path).parent.name
        chapter = "" if folder.lower() in ("", "scenes") else linkable(folder)
        # A file that comes alone says nothing of its chapter.
        chapter = file.here.chapter if file.here and not folder else chapter
        return replace(
            note,
            chapter=file.value("chapter") or chapter,
            title=file.value("public title"),
            people=tuple(dict.fromkeys(self._ids_of(file, "people", "person"))),
            handouts=tuple(dict.fromkeys([*self._ids_of(file, "handouts", "handout"), *shown])),
        )


def _as_written(target: str, heading: str) -> str:
    """What a link with no label read as, without its folders and its ending."""
    name = posixpath.basename(target.removesuffix(heading))
    name = posixpath.splitext(name)[0] if name.lower().endswith((*TEXTS, *PICTURES)) else name
    return (name + heading).lstrip("#").translate(str.maketrans("", "", "[]|"))
