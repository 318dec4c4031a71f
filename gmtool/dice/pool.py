"""Groups of like dice, before and after they are rolled."""

from collections.abc import Iterable
from typing import Literal

from gmtool.errors import Refusal
from gmtool.record import MOST_DICE, DiceCount, Face, Index, Record

Kind = Literal["attribute", "skill", "gear"]


class Die(Record, frozen=True):
    sides: Face
    success_from: Face

    @property
    def chance(self) -> float:
        return (self.sides - self.success_from + 1) / self.sides


class Group(Record, frozen=True):
    """Dice from one source. `faces` is empty until they are rolled."""

    kind: Kind
    label: str
    die: Die
    count: DiceCount
    item: str = ""
    faces: tuple[Face, ...] = ()
    first_faces: tuple[Face, ...] = ()
    rerolled: tuple[Index, ...] = ()

    @property
    def successes(self) -> int:
        return sum(face >= self.die.success_from for face in self.faces)

    @property
    def first_successes(self) -> int:
        return sum(face >= self.die.success_from for face in self.first_faces or self.faces)

    @property
    def notation(self) -> str:
        return f"{self.count}d{self.die.sides} {self.label}".rstrip()


Pool = tuple[Group, ...]


def size(pool: Iterable[Group]) -> int:
    return sum(group.count for group in pool)


def successes(pool: Iterable[Group]) -> int:
    return sum(group.successes for group in pool)


def notation(pool: Iterable[Group]) -> str:
    return " + ".join(group.notation for group in pool) or "No dice"


def modified(attribute: int, skill: int, modifier: int) -> tuple[int, int]:
    """Attribute and skill dice after a modifier: it adds skill dice, and removes those first."""
    skill += modifier
    return max(0, attribute + min(0, skill)), max(0, skill)


def checked(groups: Iterable[Group]) -> Pool:
    """The groups that hold dice, unless there are too many."""
    pool = tuple(group for group in groups if group.count)
    if size(pool) > MOST_DICE:
        raise Refusal(f"A pool holds at most {MOST_DICE} dice, and this one has {size(pool)}.")
    return pool
