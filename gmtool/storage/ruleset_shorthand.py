"""Where a ruleset file differs from its records: no ids, dice as text, a status by its name, and `was`."""

from collections.abc import Iterator
from typing import Any

import msgspec

from gmtool.dice.amounts import Amount, parse_amount
from gmtool.errors import Refusal
from gmtool.model.revision import Rename, Revision
from gmtool.rules.engine.faults import nearest
from gmtool.rules.game.references import LISTS, things

Document = dict[str, Any]
_AMOUNTS = ("damage", "healing")


class PlacedFault(Refusal):
    def __init__(self, place: str, cause: str) -> None:
        super().__init__(f"{place}: {cause}")
        self.place, self.cause = place, cause


def take_renames(document: Document) -> tuple[Rename, ...]:
    """Takes each `was` out of the document."""
    renames = []
    for kind, keys in LISTS.items():
        for _, within, thing in things(document, keys):
            if isinstance(thing, dict) and isinstance(name := thing.get("name"), str) and "was" in thing:
                if not isinstance(old := thing.pop("was"), str):
                    place = f'{keys[0]} "{within}", {keys[1]}' if within else ", ".join(keys)
                    raise PlacedFault(f'{place} "{name}"', "was needs the old name, in quotes")
                renames.append(Rename(kind, old, name, str(within)))
    return (*renames, *_scores_renamed(document, renames))


def _scores_renamed(document: Document, renames: list[Rename]) -> Iterator[Rename]:
    """As in the editor, the tracker that is an attribute's score and has its name takes the new one too."""
    trackers = [one for _, _, one in things(document, LISTS["tracker"]) if isinstance(one, dict)]
    for rename in (one for one in renames if one.kind == "attribute"):
        if all(one.get("name") != rename.new for one in trackers):
            for tracker in trackers:
                if tracker.get("name") == rename.old and tracker.get("score_of") in (rename.old, rename.new):
                    tracker["name"] = rename.new
                    yield Rename("tracker", rename.old, rename.new)


def _effect_in_full(place: str, effect: Document, statuses: dict[str, Document]) -> Document:
    effect = dict(effect)
    for key in _AMOUNTS:
        if isinstance(effect.get(key), str):
            try:
                effect[key] = msgspec.to_builtins(parse_amount(effect[key], least=0))
            except Refusal as refusal:
                raise PlacedFault(f"{place}, {key}", str(refusal).rstrip(".")) from refusal
    if isinstance(name := effect.get("status"), str):
        if name not in statuses:
            raise PlacedFault(place, f'there is no status called "{name}"{nearest(name, statuses)}')
        effect["status"] = statuses[name]
    elif isinstance(name, dict):
        effect["status"] = {"id": "", **name}
    return effect


def write_in_full(document: Document, renames: tuple[Rename, ...]) -> None:
    statuses = {str(status.get("name")): status for status in document["statuses"]}
    statuses = {one.old: statuses[one.new] for one in renames if one.kind == "status"} | statuses
    for _, _, ability in things(document, LISTS["ability"]):
        if isinstance(ability, dict):
            ability.setdefault("id", "")
            if isinstance(effect := ability.get("effect"), dict):
                ability["effect"] = _effect_in_full(
                    f'abilities "{ability.get("name")}", effect', effect, statuses
                )


def brief_document(revision: Revision) -> Document:
    ruleset = revision.ruleset
    document: Document = msgspec.json.decode(msgspec.json.encode(ruleset))
    # A file with no such key would get the common ones.
    document.setdefault("statuses", [])
    for ability, written in zip(ruleset.abilities, document.get("abilities", ()), strict=True):
        for key in _AMOUNTS:
            if isinstance(amount := getattr(ability.effect, key), Amount):
                written["effect"][key] = str(amount).replace("−", "-")
        if status := ability.effect.status:
            del written["effect"]["status"]["id"]
            if status in ruleset.statuses:
                written["effect"]["status"] = status.name
    for written in (*document["statuses"], *document.get("abilities", ())):
        del written["id"]
    was = {(one.kind, one.within, one.new): one.old for one in revision.renames}
    for kind, keys in LISTS.items():
        for _, within, thing in things(document, keys):
            if old := was.get((kind, within, thing["name"])):
                thing["was"] = old
    return document
