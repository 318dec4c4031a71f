"""Taking a part of another campaign into this one. The players see none of it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Annotated, TypeVar

from msgspec import Meta
from msgspec.structs import replace

from gmtool.model.creature import Character, Foe
from gmtool.model.fight import Encounter
from gmtool.model.map import Map
from gmtool.model.page import Page
from gmtool.model.scene import Countdown, Handout, LiveScene, Scene
from gmtool.model.session import Clock, Session
from gmtool.rules.campaign.game_time import studies_moved
from gmtool.rules.campaign.people import SavePerson, is_met
from gmtool.rules.campaign.scenes import own_name, with_scenes
from gmtool.rules.creatures.library import SaveToLibrary
from gmtool.rules.creatures.roster import SaveCharacters
from gmtool.rules.engine.links import following_renames, free_name
from gmtool.rules.engine.pictures import keep_images
from gmtool.rules.engine.play import Command, Play, named
from gmtool.rules.engine.records import names_of
from gmtool.rules.engine.wording import counted, series

Arriving = TypeVar("Arriving", Character, Foe, Encounter, Scene, Page, Countdown)
MOST_OF_A_KIND = 2000
_MOST = Meta(max_length=MOST_OF_A_KIND)
# Here, by the id that each one came with.
Ids = dict[str, str]


def _ids(play: Play, arriving: Iterable[Arriving], present: Sequence[Arriving]) -> Ids:
    """That of a namesake, or a new one."""
    ids = {one.name.casefold(): one.id for one in reversed(present)}
    return {one.id: ids.pop(one.name.casefold(), "") or play.new_id() for one in arriving}


def _settled(arriving: Iterable[Arriving], ids: Ids) -> tuple[Arriving, ...]:
    return tuple(replace(one, id=ids[one.id]) for one in arriving)


def _here(old: Iterable[str], ids: Ids) -> tuple[str, ...]:
    return tuple(dict.fromkeys(ids[one] for one in old if one in ids))


class ImportRecords(Command, frozen=True):
    """A part of a session. Most of what has a namesake here takes its place; the rest is added."""

    characters: Annotated[tuple[Character, ...], _MOST] = ()
    library: Annotated[tuple[Foe, ...], _MOST] = ()
    encounters: Annotated[tuple[Encounter, ...], _MOST] = ()
    images: dict[str, bytes] = {}
    clock: Clock = Clock()
    scenes: Annotated[tuple[Scene, ...], _MOST] = ()
    people: Annotated[tuple[Foe, ...], _MOST] = ()
    pages: Annotated[tuple[Page, ...], _MOST] = ()
    handouts: Annotated[tuple[Handout, ...], _MOST] = ()
    countdowns: Annotated[tuple[Countdown, ...], _MOST] = ()

    @property
    def description(self) -> str:
        counts = {
            "scene": len(self.scenes),
            "character": len(self.characters),
            "person": len(self.people),
            "foe": len(self.library),
            "encounter": len(self.encounters),
            **Counter("table" if page.kind == "table" else "page" for page in self.pages),
            "handout": len(self.handouts),
            "countdown": len(self.countdowns),
        }
        parts = [
            counted(count, kind, "people" * (kind == "person")) for kind, count in counts.items() if count
        ]
        return series(parts, len(counts))

    def news(self, session: Session) -> str:
        """What comes in, and what it replaces."""
        strangers = [one for one in session.people.values() if not is_met(one)]
        names = []
        for kind in ("scenes", "characters", "people", "library", "encounters", "pages"):
            arriving = {one.name.casefold() for one in getattr(self, kind)}
            present = strangers if kind == "people" else getattr(session, kind)
            names += [one.name for one in present if one.name.casefold() in arriving]
        return f"Imported {self.description}{f', in place of {series(names)}' if names else ''}."

    def as_session(self, home: Session) -> Session:
        """It alone, in the game of `home`."""
        people = {one.id: one for one in self.people}
        lists = ("characters", "library", "encounters", "scenes", "pages", "handouts", "countdowns")
        empty = Session(home.id, home.title, home.ruleset, people=people, scene=LiveScene(""))
        return replace(empty, **{name: getattr(self, name) for name in lists})

    def apply(self, play: Play) -> str:
        session = play.session
        part, handouts = self._take_handouts(play)
        characters = _ids(play, self.characters, session.characters)
        people = _ids(play, self.people, list(session.people.values()))
        foes = _ids(play, self.library, session.library)
        encounters = _ids(play, self.encounters, session.encounters)
        creatures = {**characters, **foes, **people}
        if part.characters:
            days = session.clock.day - self.clock.day
            arrived = (studies_moved(one, days) for one in _settled(part.characters, characters))
            SaveCharacters(tuple(arrived), self.images).apply(play)
        for person in _settled(part.people.values(), people):
            _take_person(play, person, creatures)
        if part.library or part.encounters:
            prepared = tuple(
                replace(one, squads=tuple(replace(squad, foe=creatures[squad.foe]) for squad in one.squads))
                for one in _settled(part.encounters, encounters)
            )
            SaveToLibrary(_settled(part.library, foes), prepared, self.images).apply(play)
        _take_pages(play, part.pages)
        countdowns = _take_countdowns(play, part.countdowns)
        played = {one.id for one in session.scenes if one.played}
        scenes = (
            replace(
                one,
                name=own_name(one, (), "scene"),
                people=_here(one.people, people),
                handouts=_here(one.handouts, handouts),
                countdowns=_here(one.countdowns, countdowns),
                encounter=encounters.get(one.encounter, ""),
                played=one.id in played,
                map=_map_here(one, creatures, encounters),
            )
            for one in _settled(part.scenes, _ids(play, part.scenes, session.scenes))
        )
        play.set(scenes=with_scenes(session.scenes, scenes))
        if play.session.map != session.map:
            play.set_scene(map_hidden=bool(play.session.map and play.session.map.fog))
        keep_images(play, self.images)
        return f"Import {self.description}"

    def _take_handouts(self, play: Play) -> tuple[Session, Ids]:
        """Many are called Map, so none is replaced. Links follow one that gets another name."""
        before, handouts, ids, renamed = self.as_session(play.session), [*play.session.handouts], {}, []
        for one in self.handouts:
            twins = (
                here
                for here in handouts
                if (here.text, here.image) == (one.text, one.image) and here.name.startswith(one.name)
            )
            if (here := min(twins, key=lambda twin: len(twin.name), default=None)) is None:
                name = free_name(named(one.name, "handout"), names_of(handouts))
                handouts.append(here := replace(one, id=play.new_id(), name=name))
            ids[one.id] = here.id
            renamed.append(replace(one, name=here.name))
        play.set(handouts=tuple(handouts))
        return following_renames(before, replace(before, handouts=tuple(renamed))), ids


def _map_here(scene: Scene, creatures: Ids, encounters: Ids) -> Map | None:
    """Only those who came along keep their tokens. What other players have explored is covered again."""
    if scene.map is None:
        return None
    tokens = {}
    for key, point in scene.map.tokens.items():
        # A foe that waits in an encounter has a key of several parts.
        match key.split("/", 2):
            case [creature] if creature in creatures:
                tokens[creatures[creature]] = point
            case [encounter, foe, place] if encounter in encounters and foe in creatures:
                tokens[f"{encounters[encounter]}/{creatures[foe]}/{place}"] = point
    return replace(scene.map, tokens=tokens, fog=b"" if scene.played else scene.map.fog)


def _take_person(play: Play, person: Foe, creatures: Ids) -> None:
    """One whom the players have met here has a story of their own, and stays as they are."""
    if person.id not in play.session.people or not is_met(play.session.people[person.id]):
        known = {**{one.id: one.id for one in play.session.characters}, **creatures}
        stations = tuple(replace(one, crew=known.get(one.crew, "")) for one in person.abilities)
        SavePerson(replace(person, abilities=stations, believed={}, believed_statuses=())).apply(play)


def _take_pages(play: Play, arriving: Sequence[Page]) -> None:
    pages = play.session.pages
    settled = (
        replace(one, name=own_name(one, (), "page"))
        for one in _settled(arriving, _ids(play, arriving, pages))
    )
    play.set(pages=tuple({one.id: one for one in (*pages, *settled)}.values()))


def _take_countdowns(play: Play, arriving: Sequence[Countdown]) -> Ids:
    """One that is here keeps running. A new one is secret, or the players would see it at once."""
    countdowns = play.session.countdowns
    ids, running = _ids(play, arriving, countdowns), {one.id for one in countdowns}
    new = (
        replace(one, name=named(one.name, "countdown"), filled=min(one.filled, one.size), public=False)
        for one in _settled(arriving, ids)
        if one.id not in running
    )
    play.set(countdowns=(*countdowns, *new))
    return ids
