"""Scenes, characters, foes and encounters on their way from one session to another."""

from collections.abc import Collection
from itertools import chain
from pathlib import Path
from typing import Annotated, Any, Literal

from msgspec import Meta
from msgspec.json import decode, encode, format
from msgspec.structs import replace

from gmtool.errors import Refusal
from gmtool.model.creature import Creature
from gmtool.model.session import Session
from gmtool.record import Record
from gmtool.rules.creatures.sheets import everyone_of
from gmtool.rules.engine.links import Linkable
from gmtool.rules.engine.pictures import image_uses
from gmtool.storage.json_faults import explaining
from gmtool.storage.migrations import current_version
from gmtool.storage.packing import with_all_they_use
from gmtool.storage.receiving import MOST_OF_A_KIND, ImportRecords
from gmtool.storage.session_faults import creature_faults, encounter_faults, id_faults, map_faults
from gmtool.storage.session_file import (
    TRANSFER_FORMAT,
    read_content,
    read_label,
    read_session,
    up_to_date,
    without_mark,
)

_LISTS = ("characters", "library", "encounters", "scenes", "people", "pages", "handouts", "countdowns")


class _TransferFile(Record, frozen=True):
    format: Literal["gmtool transfer"]
    version: Annotated[int, Meta(ge=1)]
    session: ImportRecords


def packed(session: Session, chosen: Collection[Linkable]) -> ImportRecords:
    """With all that they use, and the pictures of all that."""
    records = {name: getattr(session, name) for name in _LISTS} | {"people": session.people.values()}
    own = [one for name in _LISTS for one in records[name] if one in chosen]
    wanted = {id(one) for one in with_all_they_use(session, own)}
    lists: dict[str, Any] = {
        name: tuple(one for one in records[name] if id(one) in wanted) for name in _LISTS
    }
    if max(map(len, lists.values())) > MOST_OF_A_KIND:
        raise Refusal(f"A transfer file holds at most {MOST_OF_A_KIND:,} of a kind. Choose fewer.")
    part = ImportRecords(clock=session.clock, **lists)
    used = {image for image, _ in image_uses(part.as_session(session))}
    return replace(part, images={key: bytes(image) for key, image in session.images.items() if key in used})


def transfer_file(part: ImportRecords) -> bytes:
    return format(encode(_TransferFile("gmtool transfer", current_version(), part)), indent=2)


def transfer_json(session: Session, chosen: Collection[Linkable]) -> bytes:
    return transfer_file(packed(session, chosen))


def is_transfer(path: Path) -> bool:
    try:
        return read_label(without_mark(read_content(path))).format == TRANSFER_FORMAT
    except Refusal:
        return False


def read_sheets(path: Path, session: Session) -> tuple[Creature, ...]:
    """Everyone in a transfer file or in another campaign's own file, to copy abilities and items from."""
    if is_transfer(path):
        part = read_transfer(path, session)
        return (*part.characters, *part.people, *part.library)
    return everyone_of(read_session(path))


def read_transfer(path: Path, session: Session) -> ImportRecords:
    content = without_mark(read_content(path))
    try:
        content = up_to_date(content, TRANSFER_FORMAT, session.ruleset)
        with explaining(content):
            part = decode(content, type=_TransferFile).session
        for place, cause in chain(
            *(id_faults(name, getattr(part, name)) for name in _LISTS),
            creature_faults(session.ruleset, "characters", part.characters),
            creature_faults(session.ruleset, "library", part.library),
            creature_faults(session.ruleset, "people", part.people),
            map_faults(part.scenes),
            encounter_faults(part.encounters, (*part.library, *part.people)),
        ):
            raise Refusal(f"{place}: {cause}.")
        if not part.description:
            raise Refusal("it holds nothing.")
    except Refusal as refusal:
        raise Refusal(f"{path.name} cannot be imported: {refusal}") from refusal
    return part
