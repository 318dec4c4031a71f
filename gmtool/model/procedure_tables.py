"""The tables of a ruleset that give a game a procedure, with the numbers that it needs."""

from typing import Annotated, Literal

from msgspec import Meta

from gmtool.record import Count, Positive, Record, Title

AFFLICTION = "affliction"


class SkillTable(Record, frozen=True):
    """For a procedure that needs to know nothing but its skill."""

    skill: Title


class Poison(Record, frozen=True):
    """A dose is one level of `condition`, or one damage if there is none."""

    name: Title
    condition: str = ""
    every: Positive = 1

    @property
    def label(self) -> str:
        return f"{self.name} poison"


class Material(Record, frozen=True):
    name: Title
    specialization: Title


class Mending(Record, frozen=True):
    skill: Title
    materials: tuple[Material, ...]


class Cure(Record, frozen=True):
    """Every `successes` rolled take `amount` off what it treats."""

    # A tracker, or AFFLICTION.
    treats: Title
    # With none, it is the skill itself.
    specialization: str = ""
    successes: Positive = 1
    amount: Positive = 1

    def amount_for(self, successes: int) -> int:
        return successes // self.successes * self.amount


class Healing(Record, frozen=True):
    skill: Title
    cures: tuple[Cure, ...]
    once_a: Literal["shift", "day"] = "shift"
    # Otherwise one try is all that a patient gets, whoever makes it.
    per_healer: bool = True


class Poisoning(Record, frozen=True):
    resisted_with: Title
    poisons: tuple[Poison, ...]


class DisguiseTier(Record, frozen=True):
    name: Title
    need: Count


class Disguising(Record, frozen=True):
    skill: Title
    seen_with: Title
    tiers: Annotated[tuple[DisguiseTier, ...], Meta(min_length=1)]
    specialization: str = ""


class Stealth(Record, frozen=True):
    skill: Title
    seen_with: Title


class Negotiation(Record, frozen=True):
    skill: Title
    percent_per_success: Count
    resisted_by: Title


class Languages(Record, frozen=True):
    skill: Title
    learn_weeks: Count
    learn_need: Count
    decipher_need: Count
