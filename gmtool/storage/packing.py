"""All that a scene uses, and so must travel with it."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from contextlib import suppress
from functools import cache

import msgspec

from gmtool.errors import Refusal
from gmtool.model.creature import Foe
from gmtool.model.fight import Encounter
from gmtool.model.scene import Countdown, Handout, Scene
from gmtool.model.session import Session
from gmtool.phrases.buttons import button_command
from gmtool.phrases.vocabulary import Vocabulary
from gmtool.rules.engine.links import Linkable, Links, link_targets, texts_of

# A link to one of these does not take it along.
_STAYING = ("scene", "character", "journal")
_BUTTON = re.compile(r"`([^`\n]{1,200})`")


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list | tuple):
        for part in value.values() if isinstance(value, dict) else value:
            yield from _texts(part)


def _ids_held(record: Linkable) -> Iterator[tuple[str, str]]:
    """Each with its kind."""
    if isinstance(record, Scene):
        lists = {"person": record.people, "handout": record.handouts, "countdown": record.countdowns}
        yield from ((kind, one) for kind, ids in lists.items() for one in ids)
        yield "encounter", record.encounter
    elif isinstance(record, Encounter):
        yield from ((kind, squad.foe) for squad in record.squads for kind in ("foe", "person"))
    elif isinstance(record, Foe):
        yield from (("person", ability.crew) for ability in record.abilities)


def with_all_they_use(session: Session, chosen: Collection[Linkable]) -> list[Linkable]:
    """What they hold, what their notes link to and what their buttons play, and so on from there."""
    links, vocabulary, wanted = Links(session), Vocabulary(session), {id(one) for one in chosen}
    by_id: dict[str, dict[str, Linkable]] = defaultdict(dict)
    for kind, record in link_targets(session):
        if kind not in _STAYING:
            by_id[record.id][kind] = record

    @cache
    def played_by(line: str) -> list[Linkable]:
        with suppress(Refusal):
            texts = _texts(msgspec.to_builtins(button_command(line, vocabulary)))
            return [record for text in texts for record in by_id.get(text, {}).values()]
        return []

    packed = list(chosen)
    for record in packed:
        notes = "" if isinstance(record, Handout | Countdown) else "\n".join(texts_of(record))
        for used in (
            *(by_id[one][kind] for kind, one in _ids_held(record) if kind in by_id[one]),
            *(target.record for target in links.targets_in(notes) if target.kind not in _STAYING),
            *(one for line in _BUTTON.findall(notes) for one in played_by(line)),
        ):
            if id(used) not in wanted:
                wanted.add(id(used))
                packed.append(used)
    return packed
