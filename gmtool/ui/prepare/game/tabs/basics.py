"""The game as a whole: its name, fights, time, rest, and the house rules that a campaign starts with."""

from collections.abc import Iterator

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from gmtool.model.ruleset import Benefit, Ruleset
from gmtool.rules.campaign.house_rules import house_rules_of
from gmtool.rules.game.places import KeyPath
from gmtool.ui.prepare.game.fields import chips, choice, fixed, named, number, text, tick
from gmtool.ui.prepare.game.form import GameForm, Lens
from gmtool.ui.prepare.game.things import ThingList, things

_EFFECTS = fixed(
    ("Is only told", "narrative"),
    ("+1 damage", "damage"),
    ("+1 next roll", "bonus_die"),
    ("+1 next defense", "defense"),
)
_UNITS = fixed(("Stretches", "stretch"), ("Shifts", "shift"), ("Weeks", "week"))


def _rest_times(game: Ruleset) -> Iterator[tuple[str, str]]:
    yield "A shift" if "shift" in game.time else "A day", ""
    yield "No time", "no time"
    yield from [("A stretch", "stretch")] * ("stretch" in game.time) + [("A day", "day")] * (
        "shift" in game.time
    )


def _benefit(form: GameForm, path: KeyPath, called: str) -> list[QWidget | str]:
    effect = choice(form, (*path, "effect"), f"{called} effect", _EFFECTS)
    effect.setFixedWidth(140)
    return [effect, text(form, (*path, "summary"), f"{called} summary", "In your words")]


def basics(form: GameForm) -> None:
    form.card("The game")
    form.line("Name", text(form, ("name",), "Name of the game"))
    form.line("In one line", text(form, ("summary",), "Summary of the game", "What sets it apart"))
    form.card("Fights")
    form.line("Actions a round", number(form, ("actions",), "Actions a round", 1))
    form.line("Defend with", choice(form, ("defense_skill",), "Defend with", named("skills", "No roll")))
    form.card("Time and rest", "Every game has rounds and days.")
    units = Lens(
        ("time",),
        lambda game: tuple(unit for unit in game.time if unit not in ("round", "day")),
        lambda game, more: replace(game, time=("round", *more)),
    )
    form.line("Time also has", chips(form, units, "Time", _UNITS))
    if form.shaped_by(lambda game: "shift" in game.time):
        form.line("Shifts a day", number(form, ("shifts_per_day",), "Shifts a day", 1))
    ends = tick(form, ("rest", "ends_statuses"), "It ends statuses that last until a rest")
    form.line("A rest takes", choice(form, ("rest", "takes"), "A rest takes", _rest_times), ends)
    form.card("Extra successes", "What a success beyond the need can buy.")
    things(form, ("benefits",), ThingList("benefit", lambda _, name: Benefit(name), _benefit))
    form.card("House rules", "What a campaign starts with. Its settings can choose otherwise.")
    for rule in form.shaped_by(house_rules_of):
        options = fixed(*((words, value) for value, words in rule.choices))
        form.line(rule.label, choice(form, ("house_rules", rule.key), rule.label, options))
