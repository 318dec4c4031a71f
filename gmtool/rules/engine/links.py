"""[[Links]] between notes: what they name, what mentions a thing, and how they follow a new name."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from msgspec.structs import replace

from gmtool.model.creature import Character, Foe
from gmtool.model.fight import Encounter
from gmtool.model.page import Page
from gmtool.model.scene import Countdown, Handout, Scene
from gmtool.model.session import Session
from gmtool.rules.engine.wording import folded, single_spaced

Noted = Scene | Page | Foe | Character | Encounter
Linkable = Noted | Handout | Countdown

# In a Markdown table, the bar before a label is escaped.
LINK = re.compile(r"\[\[(?P<name>[^][|\n]+?)(?:\\?\|(?P<label>[^][\n]*))?]]")
_CODE_OR_LINK = re.compile(rf"`[^`\n]*`|{LINK.pattern}")

# The session's lists, and the word for what each holds. Of two namesakes, a link means the earlier.
_NOTED = {
    "scenes": "scene",
    "people": "person",
    "characters": "character",
    "pages": "note",
    "library": "foe",
    "encounters": "encounter",
}
_LISTS = {**_NOTED, "handouts": "handout", "countdowns": "countdown"}


class LinkTarget(NamedTuple):
    # "scene", "person", "note", "table" and so on.
    kind: str
    record: Linkable


def _records(session: Session, name: str) -> Iterable[Any]:
    records = getattr(session, name)
    return records.values() if isinstance(records, dict) else tuple(records)


def link_targets(session: Session) -> Iterator[LinkTarget]:
    for name, kind in _LISTS.items():
        for record in _records(session, name):
            yield LinkTarget(record.kind if isinstance(record, Page) else kind, record)


def kind_of(session: Session, record: Noted) -> str:
    if isinstance(record, Foe):
        return "person" if record.id in session.people else "foe"
    return record.kind if isinstance(record, Page) else type(record).__name__.lower()


def noted(session: Session) -> Iterator[Noted]:
    """Everything that has notes."""
    return (record for name in _NOTED for record in _records(session, name))


def texts_of(record: Noted) -> list[str]:
    """Its notes, and those that are pinned to its map."""
    pins = record.map.pins if isinstance(record, Scene) and record.map else ()
    return [record.notes, *(pin.notes for pin in pins)]


@lru_cache(maxsize=16384)
def link_key(name: str) -> str:
    return folded(single_spaced(name))


def free_name(name: str, taken: Iterable[str]) -> str:
    """The name itself or, if it is taken, the name and a number."""
    keys = set(map(link_key, taken))
    names = (name if number == 1 else f"{name} {number}" for number in range(1, len(keys) + 2))
    return next(one for one in names if link_key(one) not in keys)


def can_be_linked(name: str) -> bool:
    return not re.search(r"[][|]", name)


class Links:
    """What each name means in one session."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._targets: dict[str, LinkTarget] = {}
        for target in link_targets(session):
            self._targets.setdefault(link_key(target.record.name), target)

    def target(self, name: str) -> LinkTarget | None:
        """A name may go on with #heading."""
        return self._targets.get(link_key(name)) or self._targets.get(link_key(name.partition("#")[0]))

    def targets_in(self, text: str) -> list[LinkTarget]:
        found = filter(None, (self.target(link["name"]) for link in links_in(text)))
        return list({id(target.record): target for target in found}.values())

    def mentions(self, record: Linkable) -> list[Noted]:
        """Everything else whose notes link to it."""
        key = link_key(record.name)
        if (target := self.target(key)) is None or target.record.id != record.id:
            return []
        return [
            one
            for one in noted(self._session)
            if one.id != record.id and any(key in _linked_keys(text) for text in texts_of(one))
        ]


def links_in(text: str) -> Iterator[re.Match[str]]:
    """Between backticks, brackets are no link."""
    return (found for found in _CODE_OR_LINK.finditer(text) if found["name"]) if "[[" in text else iter(())


@lru_cache(maxsize=4096)
def _linked_keys(text: str) -> frozenset[str]:
    names = [link["name"] for link in links_in(text)]
    return frozenset(link_key(one) for name in names for one in (name, name.partition("#")[0]))


def link_label(link: re.Match[str]) -> str:
    return (link["label"] or link["name"]).strip()


def with_changed_notes(session: Session, change: Callable[[Noted], str]) -> Session:
    """Records and lists in which nothing changes stay the very same."""
    for name in _NOTED:
        records = list(_records(session, name))
        edits = {one.id: replace(one, notes=new) for one in records if (new := change(one)) != one.notes}
        if edits:
            edited = (
                {**session.people, **edits}
                if name == "people"
                else tuple(edits.get(one.id, one) for one in records)
            )
            session = replace(session, **{name: edited})
    return session


def _renamed(before: Session, after: Session) -> dict[str, str]:
    """New names, by id."""
    names: dict[str, str] = {}
    for name in _LISTS:
        if getattr(before, name) is not getattr(after, name):
            old = {one.id: one.name for one in _records(before, name)}
            names |= {
                one.id: one.name for one in _records(after, name) if old.get(one.id, one.name) != one.name
            }
    return {record_id: name for record_id, name in names.items() if can_be_linked(name)}


def following_renames(before: Session, after: Session) -> Session:
    """`after`, with each link naming what it named before."""
    if not (names := _renamed(before, after)):
        return after
    links = Links(before)

    def rewritten(found: re.Match[str]) -> str:
        target = links.target(found["name"]) if found["name"] else None
        if target is None or target.record.id not in names:
            return found[0]
        is_whole = link_key(found["name"]) == link_key(target.record.name)
        heading = "" if is_whole else "#" + found["name"].partition("#")[2]
        return f"[[{names[target.record.id]}{heading}{found.string[found.end('name') : found.end()]}"

    for at, scene in enumerate(after.scenes):
        if scene.map:
            pins = tuple(
                replace(pin, notes=_CODE_OR_LINK.sub(rewritten, pin.notes)) for pin in scene.map.pins
            )
            if pins != scene.map.pins:
                pinned = replace(scene, map=replace(scene.map, pins=pins))
                after = replace(after, scenes=(*after.scenes[:at], pinned, *after.scenes[at + 1 :]))
    return with_changed_notes(after, lambda record: _CODE_OR_LINK.sub(rewritten, record.notes))
