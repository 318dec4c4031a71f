"""The kinds of roll that a game has beyond a check."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, get_type_hints

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from gmtool.model import procedure_tables as tables
from gmtool.model.ruleset import Ruleset
from gmtool.model.tracker import HEALTH
from gmtool.rules.engine.wording import successes_text
from gmtool.rules.game.places import KeyPath
from gmtool.rules.game.references import value_at
from gmtool.rules.procedures.groups import GROUP_MODES
from gmtool.rules.procedures.listing import PROCEDURES
from gmtool.rules.procedures.opposed import TIES
from gmtool.ui.prepare.game.fields import (
    Options,
    chips,
    choice,
    fixed,
    named,
    number,
    part,
    parted,
    text,
    tick,
)
from gmtool.ui.prepare.game.form import GameForm, Lens, lens_of
from gmtool.ui.prepare.game.things import ThingList, things

_CONTESTS = fixed(
    ("Are not rolled", ""),
    ("Any skill against any", "contests"),
    ("Any skill, and foes roll their defense", "opposed"),
)


def _one_of(*names: str) -> Lens:
    """Which of these the game lists among its `procedures`."""

    def put(game: Ruleset, value: Any) -> Ruleset:
        name = names[0] if value is True else value
        return replace(
            game, procedures=(*(one for one in game.procedures if one not in names), *filter(None, [name]))
        )

    return Lens(("procedures",), lambda game: next((one for one in names if one in game.procedures), ""), put)


def _skill(form: GameForm, table: str, caption: str = "Rolled with", key: str = "skill") -> None:
    form.line(
        caption, choice(form, (table, key), f"{table.capitalize()}: {caption.lower()}", named("skills"))
    )


def _focuses(table: str, none: str = "") -> Options:
    def options(game: Ruleset) -> Iterator[tuple[str, str]]:
        yield from [(none, "")] * bool(none)
        for skill in game.skills:
            if skill.name == value_at(game, (table, "skill")):
                yield from ((one.name, one.name) for one in skill.specializations)

    return options


def _harmed(game: Ruleset) -> list[tuple[str, str]]:
    return [(one.name, one.key) for one in game.trackers if one.whose == "everyone"]


def _treated(game: Ruleset) -> list[tuple[str, str]]:
    return [*_harmed(game), ("An affliction", tables.AFFLICTION)]


def _cure_text(game: Ruleset, cure: tables.Cure) -> str:
    what = (
        "an affliction"
        if cure.treats == tables.AFFLICTION
        else f"{cure.amount} {game.tracker(cure.treats).name}"
    )
    return f"{cure.specialization or 'The skill'} heals {what} for {successes_text(cure.successes)}"


def _cure(form: GameForm, path: KeyPath) -> None:
    form.line(
        "Takes", choice(form, (*path, "specialization"), "The cure takes", _focuses("healing", "The skill"))
    )
    form.line(
        "Heals",
        number(form, (*path, "amount"), "Amount healed", 1),
        choice(form, (*path, "treats"), "The cure treats", _treated),
    )
    form.line("For every", number(form, (*path, "successes"), "Successes for the cure", 1), "successes")


def _healing(form: GameForm) -> None:
    _skill(form, "healing")
    once = choice(
        form, ("healing", "once_a"), "Healing works once a", fixed(("shift", "shift"), ("day", "day"))
    )
    form.line("Works once a", once, tick(form, ("healing", "per_healer"), "Each healer gets a try"))
    things(
        form,
        ("healing", "cures"),
        ThingList("cure", lambda game, _: tables.Cure(HEALTH), None, _cure_text, _cure, name="", least=1),
    )
    form.line(
        "Afflictions",
        text(form, parted(("afflictions",), ","), "Afflictions", "Kinds of ailment, with commas"),
    )


def _dose(form: GameForm, path: KeyPath, called: str) -> list[QWidget | str]:
    harm = choice(
        form, (*path, "condition"), f"{called} harms", lambda game: [("Damage", ""), *_harmed(game)]
    )
    return [harm, "every", number(form, (*path, "every"), f"{called} rounds", 1, 99), "rounds"]


def _poison(form: GameForm) -> None:
    _skill(form, "poison", "Resisted with", "resisted_with")
    things(
        form, ("poison", "poisons"), ThingList("poison", lambda _, name: tables.Poison(name), _dose, least=1)
    )


def _mending(form: GameForm) -> None:
    def blank(game: Ruleset, name: str) -> tables.Material:
        return tables.Material(name, next((one for one, _ in _focuses("mending")(game)), "A specialization"))

    def craft(form: GameForm, path: KeyPath, called: str) -> list[QWidget | str]:
        return ["takes", choice(form, (*path, "specialization"), f"{called} takes", _focuses("mending"))]

    _skill(form, "mending")
    things(form, ("mending", "materials"), ThingList("material", blank, craft))


def _disguise(form: GameForm) -> None:
    def need(form: GameForm, path: KeyPath, called: str) -> list[QWidget | str]:
        return ["needs", number(form, (*path, "need"), f"{called} needs", most=99)]

    _skill(form, "disguise")
    form.line(
        "Specialization",
        choice(form, ("disguise", "specialization"), "Disguise takes", _focuses("disguise", "None")),
    )
    _skill(form, "disguise", "Seen through with", "seen_with")
    things(
        form,
        ("disguise", "tiers"),
        ThingList("disguise", lambda _, name: tables.DisguiseTier(name, 1), need, least=1),
    )


def _stealth(form: GameForm) -> None:
    _skill(form, "stealth")
    _skill(form, "stealth", "Noticed with", "seen_with")


def _negotiation(form: GameForm) -> None:
    _skill(form, "negotiation")
    form.line(
        "A success is worth",
        number(form, ("negotiation", "percent_per_success"), "Percent a success", most=100),
        "% of the price",
    )
    form.line(
        "A con is resisted by",
        choice(form, ("negotiation", "resisted_by"), "A con is resisted by", named("attributes")),
    )


def _languages(form: GameForm) -> None:
    _skill(form, "languages")
    weeks = number(form, ("languages", "learn_weeks"), "Weeks to learn")
    form.line(
        "Learning takes",
        weeks,
        "weeks, and needs",
        number(form, ("languages", "learn_need"), "Learning needs"),
    )
    form.line("Deciphering needs", number(form, ("languages", "decipher_need"), "Deciphering needs"))


# By table: its tick, how it starts from a game and one of its skills, and its lines.
_TABLES: dict[str, tuple[str, Callable[[Ruleset, str], object], Callable[[GameForm], None]]] = {
    "healing": ("Healing", lambda _, skill: tables.Healing(skill, (tables.Cure(HEALTH),), "day"), _healing),
    "poison": ("Poison", lambda _, skill: tables.Poisoning(skill, (tables.Poison("Venom"),)), _poison),
    "mending": ("Mending gear", lambda _, skill: tables.Mending(skill, ()), _mending),
    "disguise": (
        "Disguise",
        lambda _, skill: tables.Disguising(skill, skill, (tables.DisguiseTier("A stranger", 1),)),
        _disguise,
    ),
    "stealth": ("Sneaking", lambda _, skill: tables.Stealth(skill, skill), _stealth),
    "negotiation": (
        "Haggling and cons",
        lambda game, skill: tables.Negotiation(skill, 10, game.attributes[-1].name),
        _negotiation,
    ),
    "languages": ("Learning languages", lambda _, skill: tables.Languages(skill, 4, 2, 3), _languages),
} | {
    # A table that names only a skill needs no entry above.
    key: (key.capitalize(), lambda _, skill: tables.SkillTable(skill), partial(_skill, table=key))
    for key, kind in get_type_hints(Ruleset).items()
    if kind == tables.SkillTable | None
}
_ABOUT = {one.subject: one.about for one in PROCEDURES}
PROCEDURE_KEYS = ("procedures", "ties", "group_modes", "most_helpers", "afflictions", *_TABLES)


def _started(start: Callable[[Ruleset, str], object], game: Ruleset) -> object:
    return start(game, game.skills[-1].name)


def procedures(form: GameForm) -> None:
    form.card("More than one roller")
    form.line("Contests", choice(form, _one_of("opposed", "contests"), "Contests", _CONTESTS))
    usual = Lens(("ties",), lambda game: game.tie_winner, lens_of(("ties",)).put)
    form.line("A tie", choice(form, usual, "A tie", fixed(*((words, who) for who, words in TIES.items()))))
    form.line(
        "Group rolls",
        chips(
            form,
            ("group_modes",),
            "Group rolls",
            fixed(*((words, mode) for mode, words in GROUP_MODES.items())),
        ),
    )
    if form.shaped_by(lambda game: "helping_hand" in game.group_modes):
        form.line("Most helpers", number(form, ("most_helpers",), "Most helpers", 1, 99))
    form.line("", tick(form, _one_of("split"), "A pool can be split between two tasks"))
    for table, (words, start, lines) in _TABLES.items():
        form.card("")
        if part(form, (table,), words, partial(_started, start), _ABOUT.get(table, "")):
            lines(form)
