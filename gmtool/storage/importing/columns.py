"""The columns that a game's roster can have."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from msgspec.structs import replace

from gmtool.errors import Refusal
from gmtool.model.creature import Character, Training
from gmtool.model.ruleset import Ruleset, Skill
from gmtool.model.session import Session
from gmtool.model.tracker import HEALTH, MONEY, XP, Tracker
from gmtool.record import MOST_DICE
from gmtool.rules.creatures.sheets import within_range
from gmtool.rules.creatures.standing import highest
from gmtool.rules.creatures.trackers import with_health, with_level
from gmtool.storage.importing import cells
from gmtool.storage.importing.cells import is_blank, joined, one_line, pick_name, split_list, whole_number
from gmtool.storage.importing.column import RosterColumn, Warn
from gmtool.storage.importing.list_columns import list_columns, traits_are_talents

NOTES = "Notes"
_RANK = re.compile(r"([^()]*)(?:\((.*)\))?", re.DOTALL)
_ALIASES = {XP: ("Experience", "Exp"), MONEY: ("Money", "Coins", "Credits", "Gold")}


def _field(
    title: str, name: str, parse: Callable[[str], Any], show: Callable[[Any], str] = str
) -> RosterColumn:
    """An empty cell stands for the field's default."""
    default = getattr(Character("", "", {}), name)

    def read(character: Character, text: str, warn: Warn) -> Character:
        old = getattr(character, name)
        if text and text == show(old).strip():
            return character
        empty = not text or (is_blank(text) and not isinstance(default, str))
        return replace(character, **{name: default if empty else parse(text)})

    return RosterColumn(
        title, read, lambda one: "" if (value := getattr(one, name)) == default else show(value)
    )


def _attribute(ruleset: Ruleset, name: str) -> RosterColumn:
    def read(character: Character, text: str, warn: Warn) -> Character:
        score, (lowest, highest) = whole_number(text, 0, MOST_DICE), ruleset.attribute_range
        if not lowest <= score <= highest:
            warn(f"{score} is outside the usual {lowest} to {highest}")
        return replace(character, attributes={**character.attributes, name: score})

    return RosterColumn(name, read, lambda character: str(character.attributes.get(name, 0)), "required")


def _health_titles(ruleset: Ruleset, *forms: str) -> tuple[str, ...]:
    return tuple(form.format(name) for form in forms for name in (ruleset.health_name, "Health", "HP"))


def _health(ruleset: Ruleset) -> RosterColumn:
    def read(character: Character, text: str, warn: Warn) -> Character:
        now, _, full = text.rpartition("/")
        most, lost = whole_number(full.strip(), 1), character.max_health - character.health
        # Lost health stays lost, but a lower maximum brings nobody down.
        kept = max(1, most - lost) if character.health else 0
        health = whole_number(now.strip(), 0, most) if now else kept
        return with_health(character, health, most)

    aliases = _health_titles(ruleset, "{}", "Max {}", "{} max", "Maximum {}", "{} maximum")
    column = RosterColumn(ruleset.health_name, read, lambda one: str(one.max_health), "required", aliases)
    return column._replace(use="usual") if ruleset.tracker(HEALTH).most else column


def _trained(character: Character, skill: str, **changes: Any) -> Character:
    training = replace(character.training(skill), **changes)
    if training == character.training(skill):
        return character
    skills = {**character.skills, skill: training}
    return replace(character, skills={name: one for name, one in skills.items() if one != Training()})


def _skill(ruleset: Ruleset, skill: Skill) -> RosterColumn:
    focuses = [focus.name for focus in skill.specializations]
    attributes = list(skill.attributes) if len(skill.attributes) > 1 else []

    def read(character: Character, text: str, warn: Warn) -> Character:
        if not (found := _RANK.fullmatch(text)):
            raise Refusal(f"{cells.quote(text)} is not a rank, like 2{f' ({focuses[0]})' if focuses else ''}")
        rank = 0 if is_blank(text) else whole_number(found[1].strip(), 0, MOST_DICE)
        if rank > ruleset.highest_rank:
            warn(f"{rank} is above the highest rank, {ruleset.highest_rank}")
        what = f"{'a specialization' if focuses or not attributes else 'an attribute'} of {skill.name}"
        named = dict.fromkeys(
            pick_name(part, focuses + attributes, what) for part in split_list(found[2] or "")
        )
        chosen = tuple(name for name in named if name in focuses)
        attribute = next(
            (name for name in named if name not in focuses), character.training(skill.name).attribute
        )
        return _trained(character, skill.name, rank=rank, specializations=chosen, attribute=attribute)

    def write(character: Character) -> str:
        training = character.training(skill.name)
        named = joined(
            [*training.specializations, *(name for name in attributes if name == training.attribute)]
        )
        return f"{training.rank} ({named})" if named else str(training.rank or "")

    return RosterColumn(skill.name, read, write, "usual")


def _skill_list(ruleset: Ruleset, title: str, field: str) -> RosterColumn:
    """Names skills. Where the field is a count, a skill is named that many times."""
    names, kind = [skill.name for skill in ruleset.skills], type(getattr(Training(), field))

    def read(character: Character, text: str, warn: Warn) -> Character:
        chosen = [pick_name(part, names, f"a skill of {ruleset.name}") for part in split_list(text)]
        for name in dict.fromkeys([*character.skills, *chosen]):
            character = _trained(character, name, **{field: kind(min(chosen.count(name), MOST_DICE))})
        return character

    def write(character: Character) -> str:
        return joined(name for name in names for _ in range(getattr(character.training(name), field)))

    return RosterColumn(title, read, write)


def _tracker(session: Session, tracker: Tracker) -> RosterColumn:
    """The level is apart from the maximum, because a spreadsheet would turn 9/14 into a date."""

    has_maximum = tracker.drains and (tracker.key == HEALTH or bool(tracker.most or tracker.score_of))

    def usual(character: Character) -> int:
        return highest(session, character, tracker) if has_maximum else tracker.start

    def read(character: Character, text: str, warn: Warn) -> Character:
        character = within_range(session, character)
        if tracker.score_of and tracker.key not in character.maxima:
            return character
        empty = not text or (is_blank(text) and not has_maximum)
        level = usual(character) if empty else whole_number(text, 0, highest(session, character, tracker))
        return with_level(character, tracker, level)

    def write(character: Character) -> str:
        level = character.level(tracker.key)
        lacks = tracker.score_of and tracker.key not in character.maxima
        return "" if lacks or level == usual(character) else str(level)

    title = f"Current {tracker.name}" if has_maximum else tracker.name
    aliases = _ALIASES.get(tracker.key, ())
    if tracker.key == HEALTH:
        return RosterColumn(
            title, read, write, aliases=_health_titles(session.ruleset, "Current {}", "{} current")
        )
    return RosterColumn(title, read, write, "usual" if aliases else "rare", aliases)


def _background(ruleset: Ruleset) -> Iterator[RosterColumn]:
    building = ruleset.building
    if building and building.ages:
        ages = [age.name for age in building.ages]
        yield _field("Age", "age", lambda text: (cells.matching(text, ages) or [one_line(text)])[0])
    yield _field("Archetype", "archetype", one_line)
    if building and building.starting_rank_outside_archetype is not None:
        yield _skill_list(ruleset, "Archetype skills", "archetype")
    if building and building.granted_ranks:
        yield _skill_list(ruleset, "Granted ranks", "granted_ranks")
        if ruleset.expertise:
            yield _skill_list(ruleset, f"Granted {ruleset.expertise.name}", "granted_expert")
    if ruleset.traits and not traits_are_talents(ruleset):
        what = f"among the {ruleset.traits_name}"
        yield _field(
            ruleset.traits_name,
            "traits",
            lambda text: tuple(pick_name(part, ruleset.traits, what) for part in split_list(text)),
            joined,
        )
    if ruleset.languages:
        # Not "Languages", which a game may well have as a skill.
        yield _field(
            "Speaks", "languages", lambda text: tuple(map(cells.unguarded, split_list(text))), joined
        )


def _all_columns(session: Session) -> Iterator[RosterColumn]:
    ruleset = session.ruleset
    yield from (_attribute(ruleset, attribute.name) for attribute in ruleset.attributes)
    yield _health(ruleset)
    yield from (_skill(ruleset, skill) for skill in ruleset.skills)
    if ruleset.expertise:
        name = ruleset.expertise.name
        plurals = (f"{name}s", re.sub("y$", "ies", name))
        yield _skill_list(ruleset, name, "expert")._replace(use="usual", aliases=plurals)
    yield _field(NOTES, "notes", partial(unicodedata.normalize, "NFC"))._replace(
        use="usual", aliases=("Note",)
    )
    yield from _background(ruleset)
    yield from list_columns(session)
    yield _field("Damage", "damage", whole_number)
    yield _field("Actions", "actions", lambda text: whole_number(text, 1))
    yield from (_tracker(session, tracker) for tracker in ruleset.trackers if tracker.whose != "party")
    for flag in ("advanced", "retired", "dead"):
        yield _field(flag.title(), flag, cells.yes_or_no, lambda value: "yes" if value else "no")


def columns_of(session: Session) -> list[RosterColumn]:
    """All but Name, in the order that they are read. An attribute or skill wins its name from the rest."""
    columns: dict[str, RosterColumn] = {}
    for column in _all_columns(session):
        columns.setdefault(column.title.casefold(), column)
    return list(columns.values())
