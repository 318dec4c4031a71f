"""The Talents cell, like `Duelist (+1 on Blades, optional): One on one; Arcane talent`, and a status."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from msgspec.structs import replace

from gmtool.errors import Refusal
from gmtool.model.ruleset import Ruleset
from gmtool.model.status import Status, Tick
from gmtool.model.tracker import HEALTH
from gmtool.rules.creatures.describing import ENDINGS
from gmtool.rules.creatures.sheets import roll_names, status_faults
from gmtool.storage.importing.cells import matching, name_key, pick_name, quote, whole_number, word_key
from gmtool.storage.importing.entries import ListEntry, about, entry_text, plain, read_entries, said

MODIFIER = r"([+\-−–]) ?(\d+)"
NO_EFFECT = "no effect"
_ENDINGS = {**ENDINGS, "worst": "until the worst"}


def modifier_of(sign: str, number: str) -> int:
    return whole_number(number) * (1 if sign == "+" else -1)


def _rolls(ruleset: Ruleset, text: str) -> tuple[str, ...]:
    names = roll_names(ruleset)
    parts = [text] if matching(text, names) else re.split(" and | or |/", text)
    return tuple(pick_name(part, names, f"a skill or attribute of {ruleset.name}") for part in parts)


def _tick(ruleset: Ruleset, found: re.Match[str]) -> Tick:
    keys = {tracker.name: tracker.key for tracker in ruleset.trackers}
    key = keys[pick_name(found[3], keys, f"a tracker of {ruleset.name}")] if found[3] else HEALTH
    harm = whole_number(found[2]) * (-1 if found[1].lower() == "heals" else 1)
    return Tick(key, harm, whole_number(found[4] or "1", 1), whole_number(found[5] or "1", 1))


def _detail(ruleset: Ruleset, status: Status, text: str) -> dict[str, Any]:
    expertise = re.escape(ruleset.expertise.name) if ruleset.expertise else "expert"
    if found := said(
        rf"(?:{MODIFIER}|(expert|expertise|mastery|{expertise}))(?: (?:on |to |in )?(.+))?", text
    ):
        on = (*status.on, *(_rolls(ruleset, found[4]) if found[4] else ()))
        effect = {"expert": True} if found[3] else {"modifier": modifier_of(found[1], found[2])}
        return {**effect, "on": tuple(dict.fromkeys(on))}
    if found := said(r"armou?r:? ?\+?(\d+)|(\d+) armou?r", text):
        return {"armor": whole_number(found[1] or found[2])}
    if found := said(
        r"(damage|heals) (\d+)(?: to (.+?))?(?: every (?:(\d+) )?rounds?)?(?: first in (\d+))?", text
    ):
        return {"tick": _tick(ruleset, found)}
    if found := said(r"(?:for )?(\d+) rounds?", text):
        return {"rounds": whole_number(found[1], 1)}
    if said("optional|when ticked", text):
        return {"optional": True}
    for ending, words in _ENDINGS.items():
        if word_key(text) in (word_key(words), f"until{ending}", f"untilnext{ending}"):
            return {"ends": ending}
    if said("on .+", text) or matching(text, roll_names(ruleset)):
        return {"on": tuple(dict.fromkeys((*status.on, *_rolls(ruleset, re.sub("(?i)^on ", "", text)))))}
    if said(NO_EFFECT, text):
        return {}
    raise Refusal(f"{quote(text)} is not like +1 on {ruleset.skills[0].name}, armor 1 or for 3 rounds")


def read_status(ruleset: Ruleset, entry: ListEntry) -> Status:
    status = Status("", entry.name, text=entry.text)
    with about(entry.name):
        for detail in entry.details:
            status = replace(status, **_detail(ruleset, status, detail))
        for thing in status_faults(ruleset, status):
            raise Refusal(f"{ruleset.name} has no {thing}")
    return status


def status_words(ruleset: Ruleset, status: Status) -> Iterator[str]:
    effects = [f"{status.modifier:+d}"] * bool(status.modifier) + ["expert"] * status.expert
    rolls = [f"on {plain(name)}" for name in status.on]
    if effects and rolls:
        effects[-1] += f" {rolls.pop(0)}"
    yield from (*effects, *rolls, *["optional"] * status.optional)
    if status.armor:
        yield f"armor {status.armor}"
    if tick := status.tick:
        yield (
            f"{'heals' if tick.harm < 0 else 'damage'} {abs(tick.harm)}"
            + f" to {plain(ruleset.tracker(tick.tracker).name)}" * (tick.tracker != HEALTH)
            + f" every {tick.every} rounds" * (tick.every != 1)
            + f" first in {tick.wait}" * (tick.wait != 1)
        )
    if status.rounds:
        yield f"for {status.rounds} round{'s' * (status.rounds != 1)}"
    if status.ends:
        yield _ENDINGS[status.ends]


def read_talents(ruleset: Ruleset, text: str, owned: Sequence[Status] = ()) -> tuple[Status, ...]:
    """A bare name leaves a talent that is already owned as it is, and may be the start of a trait."""
    known, talents = {name_key(talent.name): talent for talent in owned}, []
    for entry in read_entries(text):
        is_bare = not (entry.details or entry.text)
        if is_bare and not entry.literal and name_key(entry.name) not in known:
            traits = matching(entry.name, ruleset.traits)
            entry = entry._replace(name=traits[0]) if len(traits) == 1 else entry
        old = known.get(name_key(entry.name))
        talents.append(
            old if old and is_bare else replace(read_status(ruleset, entry), id=old.id if old else "")
        )
    return tuple(talents)


def talent_text(ruleset: Ruleset, talent: Status) -> str:
    starts_a_trait = talent.name not in ruleset.traits and matching(talent.name, ruleset.traits)
    return entry_text(
        plain(talent.name, "." if starts_a_trait else ""), status_words(ruleset, talent), talent.text
    )
