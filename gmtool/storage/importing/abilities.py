"""The Abilities cell, like `Firebolt (rolls Azure, need 2, damage 3, costs 1 Mana): A dart of flame`.

Its words are those of the command bar's `ability` line.
"""

import re
from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from gmtool.dice.amounts import Amount, parse_amount
from gmtool.errors import Refusal
from gmtool.model.ability import Ability, Dose, Expense
from gmtool.model.creature import Creature
from gmtool.model.ruleset import Ruleset
from gmtool.model.session import Session
from gmtool.model.status import Status
from gmtool.record import MOST_DICE
from gmtool.rules.creatures.abilities import roll_fault
from gmtool.rules.creatures.costs import cost_key, cost_name, cost_source
from gmtool.rules.creatures.statuses import known_statuses
from gmtool.storage.importing.cells import matching, name_key, pick_name, quote, unguarded, whole_number
from gmtool.storage.importing.entries import (
    ListEntry,
    about,
    entry_text,
    plain,
    read_entries,
    read_entry,
    said,
)
from gmtool.storage.importing.talents import MODIFIER, NO_EFFECT, modifier_of, read_status, status_words

_TARGETS = {"one": "one target", "several": "several(?: targets)?", "zone": "(?:a )?zone"}


def _amount(text: str) -> int | Amount:
    try:
        return parse_amount(text, 0)
    except Refusal as refusal:
        raise Refusal(str(refusal).removesuffix(".")) from refusal


def _known(session: Session, name: str) -> Status | None:
    return next((one for one in known_statuses(session) if name_key(one.name) == name_key(name)), None)


def _given(session: Session, entry: ListEntry) -> Status:
    """A bare name is the status that the campaign knows by it."""
    known = None if entry.details or entry.text else _known(session, entry.name)
    return known or read_status(session.ruleset, entry)


def _effect(session: Session, text: str) -> dict[str, Any]:
    ruleset = session.ruleset
    if found := said(r"(?:gives|status):? (.+)", text):
        return {"status": _given(session, read_entry(found[1]))}
    if found := said(r"(?:damage|dmg):? ?(.+)|(\d.*?|d\d.*?) ?(?:damage|dmg)", text):
        return {"damage": _amount(found[1] or found[2])}
    if found := said(r"heal(?:s|ing)?:? (d?\d.*?)( per success)?", text):
        return {"healing": _amount(found[1]), "per_success": bool(found[2])}
    if found := said(r"poison (.+) (\d+)", text) or said(r"(.+) poison (\d+)", text):
        poison = pick_name(found[1], (one.name for one in ruleset.poisons), f"a poison of {ruleset.name}")
        return {"poison": Dose(poison, whole_number(found[2], 0, MOST_DICE))}
    return {"status": known} if (known := _known(session, text)) else {}


def _roll(ruleset: Ruleset, text: str, what: str) -> dict[str, Any]:
    changes: dict[str, Any] = {}
    if found := said(rf"(.+?) ?{MODIFIER}", text):
        text, changes = found[1], {"modifier": modifier_of(found[2], found[3])}
    entry, attributes = read_entry(text), [one.name for one in ruleset.attributes]
    foci = {
        skill.name: [*(one.name for one in skill.specializations), *(one.name for one in skill.uses)]
        for skill in ruleset.skills
    }
    name = pick_name(entry.name, [*foci, *attributes, *(one for each in foci.values() for one in each)], what)
    if name in foci:
        focus = pick_name(", ".join(entry.details), foci[name], f"a part of {name}") if entry.details else ""
        return {**changes, "skill": name, "focus": focus}
    skills = [skill for skill, each in foci.items() if name in each]
    if entry.details or (name not in attributes and len(skills) > 1):
        raise Refusal(f"{quote(text)} is not like Skill (Specialization)")
    return changes | ({"attribute": name} if name in attributes else {"skill": skills[0], "focus": name})


def _detail(session: Session, owner: Creature, ability: Ability, text: str) -> dict[str, Any]:
    ruleset = session.ruleset
    if found := said(r"rolls?:? (.+)", text):
        return _roll(ruleset, found[1], f"a skill or attribute of {ruleset.name}")
    if found := said(r"using (.+)", text):
        attributes = (one.name for one in ruleset.attributes)
        return {"attribute": pick_name(found[1], attributes, f"an attribute of {ruleset.name}")}
    if found := said(MODIFIER, text):
        return {"modifier": modifier_of(found[1], found[2])}
    if found := said(rf"(?:needs?|dt|{re.escape(ruleset.need_name)}):? ?(\d.*)", text):
        return {"need": whole_number(found[1])}
    if found := said(r"(\d+|once) ?(?:x |times |uses? )?(?:per |/ ?)rest", text):
        return {"uses_per_rest": 1 if found[1].isalpha() else whole_number(found[1], 1)}
    if found := said(r"used (\d+)", text):
        return {"used": whole_number(found[1])}
    if targets := [key for key, words in _TARGETS.items() if said(words, text)]:
        return {"targets": targets[0]}
    found = said(r"(costs?:? )?(?:(\d+) )?(.+)", text)
    if found and (found[1] or (found[2] and cost_source(session, owner, found[3]))):
        cost = Expense(cost_key(ruleset, unguarded(found[3])), whole_number(found[2] or "1", 1))
        return {"costs": (*ability.costs, cost)}
    if effect := _effect(session, text):
        return {"effect": replace(ability.effect, **effect)}
    return _roll(ruleset, text, "a skill, nor like need 2, damage 3, heals 2, costs 1 Mana or gives Burning")


def read_abilities(session: Session, owner: Creature, text: str) -> tuple[Ability, ...]:
    """A bare name leaves an ability that is already owned as it is."""
    known, abilities = {name_key(ability.name): ability for ability in owner.abilities}, []
    for entry in read_entries(text):
        old = known.get(name_key(entry.name))
        ability = Ability(old.id if old else "", entry.name, entry.text, used=old.used if old else 0)
        with about(entry.name):
            for detail in entry.details:
                ability = replace(ability, **_detail(session, owner, ability, detail))
            if fault := roll_fault(ability):
                raise Refusal(fault)
        abilities.append(old if old and not (entry.details or entry.text) else ability)
    return tuple(abilities)


def _words(session: Session, ability: Ability) -> Iterator[str]:
    ruleset, effect = session.ruleset, ability.effect
    if ability.skill:
        yield entry_text(f"rolls {plain(ability.skill, MODIFIER)}", [ability.focus and plain(ability.focus)])
    if ability.attribute:
        is_clear = not ability.skill and not matching(ability.attribute, (one.name for one in ruleset.skills))
        yield f"{'rolls' if is_clear else 'using'} {plain(ability.attribute, MODIFIER)}"
    yield f"{ability.modifier:+d}" * bool(ability.modifier)
    yield f"need {ability.need}" * (ability.need is not None)
    yield {"one": "one target", "zone": "zone"}.get(ability.targets, "")
    yield f"damage {effect.damage}" * bool(effect.damage)
    if effect.healing or effect.per_success:
        yield f"heals {effect.healing}{' per success' * effect.per_success}"
    if status := effect.status:
        details = list(status_words(ruleset, status)) or [NO_EFFECT] * (not status.text)
        yield f"gives {entry_text(plain(status.name), details, status.text)}"
    if poison := effect.poison:
        yield f"poison {plain(poison.poison)} {poison.potency}"
    yield from (f"costs {cost.amount} {plain(cost_name(ruleset, cost))}" for cost in ability.costs)
    yield f"{ability.uses_per_rest} per rest" * bool(ability.uses_per_rest)
    yield f"used {ability.used}" * bool(ability.used)


def ability_text(session: Session, ability: Ability) -> str:
    return entry_text(plain(ability.name), _words(session, ability), ability.text)
