"""A named thing that a creature does: a spell, a bite, a breath."""

from typing import Literal

from gmtool.dice.amounts import Amount
from gmtool.model.status import Status
from gmtool.record import Change, Count, DiceCount, Positive, Record


class Dose(Record, frozen=True):
    poison: str
    potency: DiceCount


class Expense(Record, frozen=True):
    """So much of a tracker, by its key, or of an item, by its name."""

    of: str
    amount: Positive = 1


class Effect(Record, frozen=True):
    """Damage and poison come with a hit, healing with help, and a status with either."""

    damage: Count | Amount = 0
    healing: Count | Amount = 0
    # The healing is for each success.
    per_success: bool = False
    status: Status | None = None
    poison: Dose | None = None

    @property
    def harms(self) -> bool:
        return bool(self.damage or self.poison)


class Ability(Record, frozen=True):
    """With neither a skill nor an attribute it has no roll, and just happens."""

    id: str
    name: str
    text: str = ""
    skill: str = ""
    focus: str = ""
    attribute: str = ""
    modifier: Change = 0
    need: Count | None = None
    targets: Literal["one", "several", "zone"] = "several"
    costs: tuple[Expense, ...] = ()
    uses_per_rest: Positive | None = None
    used: Count = 0
    effect: Effect = Effect()
    # The id of whoever is at this station of a ship, and rolls for it.
    crew: str = ""

    @property
    def is_rolled(self) -> bool:
        return bool(self.skill or self.attribute)
