"""The parts of a scene, a person, a page or a handout that a Markdown file can hold."""

from collections.abc import Iterator
from typing import Any
from zlib import crc32

from msgspec.json import encode
from msgspec.structs import replace

from gmtool.model.creature import Foe
from gmtool.model.page import Origin, Page
from gmtool.model.scene import Countdown, Handout, Scene
from gmtool.model.session import Session
from gmtool.record import Record
from gmtool.rules.campaign.handouts import ShowHandout
from gmtool.rules.campaign.people import blank_person
from gmtool.rules.campaign.scenes import with_scenes
from gmtool.rules.creatures.sheets import tidied
from gmtool.rules.engine.links import link_targets, with_changed_notes
from gmtool.rules.engine.pictures import keep_images
from gmtool.rules.engine.play import Command, Play

PAGE_KINDS = ("note", "table", "journal")
# Of these, only the text goes out and comes back. In a campaign that lacks one, its file is a plain note.
TEXT_ONLY = ("character", "foe", "encounter", "journal")
PARTS = ("text", "picture", "chapter", "title", "alias", "people", "handouts")


class PortableNote(Record, frozen=True):
    id: str
    # As a link's target has it.
    kind: str
    name: str
    text: str = ""
    # The id of a backdrop, a portrait or a handout's image.
    picture: str = ""
    chapter: str = ""
    title: str = ""
    alias: str = ""
    people: tuple[str, ...] = ()
    handouts: tuple[str, ...] = ()

    @property
    def list_name(self) -> str:
        return list_name(self.kind)

    @property
    def key(self) -> str:
        """An id is unique only within its own list."""
        return f"{self.list_name} {self.id}"

    @property
    def checksums(self) -> list[str]:
        return [f"{crc32(encode(part)):x}" if (part := getattr(self, name)) else "" for name in PARTS]


def list_name(kind: str) -> str:
    return "page" if kind in PAGE_KINDS else kind


def trimmed(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n").rstrip().lstrip("\n")


def portable_notes(session: Session) -> Iterator[PortableNote]:
    """Of two namesakes, the one that a link means comes first."""
    for kind, one in link_targets(session):
        if isinstance(one, Countdown):
            continue
        note = PortableNote(
            one.id, kind, one.name, trimmed(one.text if isinstance(one, Handout) else one.notes)
        )
        match one:
            case Scene():
                lists = {"people": one.people, "handouts": one.handouts}
                yield replace(note, picture=one.backdrop, chapter=one.chapter, title=one.title, **lists)
            case Foe() if kind == "person":
                yield replace(note, picture=one.portrait, alias=one.alias)
            case Handout():
                yield replace(note, picture=one.image)
            case _:
                yield note


class ImportNotes(Command, frozen=True):
    """Each changes the record with its id, or is added. The players see none of it."""

    source: str
    notes: tuple[PortableNote, ...]
    origins: dict[str, Origin]
    images: dict[str, bytes]

    def apply(self, play: Play) -> str:
        session = play.session
        scenes, people = {one.id: one for one in session.scenes}, dict(session.people)
        pages: dict[str, Any] = {one.id: one for one in session.pages}
        handouts = {one.id: one for one in session.handouts}
        sheets: dict[tuple[str, str], str] = {}
        for one in self.notes:
            if one.kind in PAGE_KINDS:
                page = pages.get(one.id) or Page(one.id, one.name)
                pages[one.id] = replace(page, notes=one.text, kind=one.kind)
            elif one.kind == "scene":
                scenes[one.id] = replace(
                    scenes.get(one.id) or Scene(one.id, one.name),
                    notes=one.text,
                    backdrop=one.picture,
                    chapter=one.chapter,
                    title=one.title,
                    people=one.people,
                    handouts=one.handouts,
                )
            elif one.kind == "person":
                person = people.get(one.id) or tidied(play, replace(blank_person(one.name), id=one.id))
                people[one.id] = replace(person, notes=one.text, portrait=one.picture, alias=one.alias)
            elif one.kind == "handout":
                handouts[one.id] = Handout(one.id, one.name, one.text, one.picture)
                if one.id == session.scene.shown_handout:
                    ShowHandout().apply(play)
            else:
                sheets[one.id, one.name] = one.text
        # A page whose file has since been given a type keeps its id as what it becomes.
        known = {note.key for note in portable_notes(session)}
        for one in self.notes:
            if one.kind not in PAGE_KINDS and one.key not in known:
                pages.pop(one.id, None)
        play.set(
            scenes=with_scenes((), scenes.values()),
            people=people,
            pages=tuple(pages.values()),
            handouts=tuple(handouts.values()),
            origins=self.origins,
        )
        play.session = with_changed_notes(play.session, lambda one: sheets.get((one.id, one.name), one.notes))
        keep_images(play, self.images)
        return play.log("scene", f"Import notes from {self.source}", secret=True)
