"""What a procedure asks for. The tray makes a control of each, and fills the command's `field` from it."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from gmtool.model.creature import Creature, Foe
from gmtool.model.session import Session
from gmtool.rules.creatures.standing import is_away


class Roller(NamedTuple):
    """Who rolls this skill, and with which gear and modifier. The first one leads the form."""

    field: str
    label: str
    skill: str
    # Each with its wording. The first is preset, and with more the GM chooses.
    focuses: tuple[tuple[str, str], ...] = ()
    # Loose dice, a fixed value or a foe of the library may stand in.
    stand_ins: bool = False


class Pick(NamedTuple):
    """One of a list. Each option is its wording, and a value for each of the fields."""

    fields: tuple[str, ...]
    label: str
    # Given the id of whoever leads the form.
    options: Callable[[Session, str], Iterable[tuple[str, tuple[Any, ...]]]]
    # The option that a command comes to, where its fields can say more than any one option.
    option_of: Callable[[Any], tuple[Any, ...]] | None = None


class DiceNumber(NamedTuple):
    field: str
    label: str
    usual: int
    # It is asked for only while this other field is empty.
    unless: str = ""
    # What a foe of the library would give.
    of_foe: Callable[[Foe], int] | None = None


class Price(NamedTuple):
    field: str
    label: str


class Switch(NamedTuple):
    """It starts on."""

    field: str
    label: str


Input = Roller | Pick | DiceNumber | Price | Switch
# Lines of inputs, with the words between them.
Inputs = tuple[tuple[Input | str, ...], ...]


def others(session: Session, creature_id: str) -> list[Creature]:
    """Everyone else in play, the other side first."""
    lead = session.find(creature_id)
    rest = [creature for creature in session.creatures if creature is not lead and not is_away(creature)]
    return sorted(rest, key=lambda creature: lead is not None and creature.is_enemy == lead.is_enemy)
