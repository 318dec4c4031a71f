"""Characters, foes and encounters on their way from one session to another."""

from collections.abc import Collection, Sequence
from itertools import chain
from pathlib import Path
from typing import Annotated, Literal, TypeVar

from msgspec import Meta
from msgspec.json import decode, encode, format
from msgspec.structs import replace

from gmtool.errors import Refusal
from gmtool.model.creature import Character, Creature, Foe
from gmtool.model.fight import Encounter
from gmtool.model.session import Clock, Session
from gmtool.record import Record
from gmtool.rules.campaign.game_time import studies_moved
from gmtool.rules.creatures.library import SaveToLibrary
from gmtool.rules.creatures.roster import SaveCharacters
from gmtool.rules.creatures.sheets import everyone_of
from gmtool.rules.engine.play import Command, Play
from gmtool.rules.engine.wording import counted, series
from gmtool.storage.json_faults import explaining
from gmtool.storage.migrations import current_version
from gmtool.storage.session_faults import creature_faults, encounter_faults, id_faults
from gmtool.storage.session_file import (
    TRANSFER_FORMAT,
    read_content,
    read_label,
    read_session,
    up_to_date,
    without_mark,
)

Named = TypeVar("Named", Character, Foe, Encounter)
_KINDS = ("characters", "library", "encounters")
_MOST = Meta(max_length=2000)


class Receive(Command, frozen=True):
    """A part of a session. Whatever has a namesake here takes its place; the rest is added."""

    characters: Annotated[tuple[Character, ...], _MOST] = ()
    library: Annotated[tuple[Foe, ...], _MOST] = ()
    encounters: Annotated[tuple[Encounter, ...], _MOST] = ()
    images: dict[str, bytes] = {}
    clock: Clock = Clock()

    @property
    def description(self) -> str:
        kinds = {"character": self.characters, "foe": self.library, "encounter": self.encounters}
        return series([counted(len(records), kind) for kind, records in kinds.items() if records])

    def namesakes(self, session: Session) -> str:
        """What it would replace."""
        names = []
        for kind in _KINDS:
            arriving = {one.name.casefold() for one in getattr(self, kind)}
            names += [one.name for one in getattr(session, kind) if one.name.casefold() in arriving]
        return series(names)

    def apply(self, play: Play) -> str:
        session = play.session
        if self.characters:
            arrived = _settled(play, self.characters, session.characters).values()
            days = session.clock.day - self.clock.day
            SaveCharacters(tuple(studies_moved(one, days) for one in arrived), self.images).apply(play)
        if self.library or self.encounters:
            foes = _settled(play, self.library, session.library)
            encounters = tuple(
                replace(one, squads=tuple(replace(squad, foe=foes[squad.foe].id) for squad in one.squads))
                for one in _settled(play, self.encounters, session.encounters).values()
            )
            SaveToLibrary(tuple(foes.values()), encounters, self.images).apply(play)
        return f"Import {self.description}"


class _TransferFile(Record, frozen=True):
    format: Literal["gmtool transfer"]
    version: Annotated[int, Meta(ge=1)]
    session: Receive


def _settled(play: Play, arriving: Sequence[Named], present: Sequence[Named]) -> dict[str, Named]:
    """By the id that each one came with, under the id that it has here."""
    ids = {one.name.casefold(): one.id for one in reversed(present)}
    return {one.id: replace(one, id=ids.pop(one.name.casefold(), "") or play.new_id()) for one in arriving}


def transfer_json(session: Session, chosen: Collection[Character | Foe | Encounter]) -> bytes:
    """With their images, and the foes that the encounters need."""
    encounters = tuple(one for one in session.encounters if one in chosen)
    needed = {squad.foe for encounter in encounters for squad in encounter.squads}
    characters = tuple(one for one in session.characters if one in chosen)
    foes = tuple(one for one in session.library if one in chosen or one.id in needed)
    portraits = {one.portrait for one in chain(characters, foes)}
    images = {key: bytes(image) for key, image in session.images.items() if key in portraits}
    part = Receive(characters, foes, encounters, images, session.clock)
    return format(encode(_TransferFile("gmtool transfer", current_version(), part)), indent=2)


def is_transfer(path: Path) -> bool:
    try:
        return read_label(without_mark(read_content(path))).format == TRANSFER_FORMAT
    except Refusal:
        return False


def read_sheets(path: Path, session: Session) -> tuple[Creature, ...]:
    """Everyone in a transfer file or in another campaign's own file, to copy abilities and items from."""
    if is_transfer(path):
        part = read_transfer(path, session)
        return (*part.characters, *part.library)
    return everyone_of(read_session(path))


def read_transfer(path: Path, session: Session) -> Receive:
    content = without_mark(read_content(path))
    try:
        content = up_to_date(content, TRANSFER_FORMAT, session.ruleset)
        with explaining(content):
            part = decode(content, type=_TransferFile).session
        for place, cause in chain(
            *(id_faults(name, getattr(part, name)) for name in _KINDS),
            creature_faults(session.ruleset, "characters", part.characters),
            creature_faults(session.ruleset, "library", part.library),
            encounter_faults(part.encounters, part.library),
        ):
            raise Refusal(f"{place}: {cause}.")
        if not part.description:
            raise Refusal("it holds nothing.")
    except Refusal as refusal:
        raise Refusal(f"{path.name} cannot be imported: {refusal}") from refusal
    return part
