"""Groups of like dice, before and after they are rolled."""

from collections.abc import Iterable

from gmtool.dice.die import BANE_FACE, Die, DieKind
from gmtool.errors import Refusal
from gmtool.record import MOST_DICE, DiceCount, Face, Index, Record


class Group(Record, frozen=True):
    """Dice from one source. `faces` is empty until they are rolled.

    It keeps what its kind says of a push, so that an old roll reads as it was rolled.
    """

    kind: str
    label: str
    die: Die
    count: DiceCount
    item: str = ""
    faces: tuple[Face, ...] = ()
    first_faces: tuple[Face, ...] = ()
    rerolled: tuple[Index, ...] = ()
    # The positions of the banes that a push left.
    banes: tuple[Index, ...] = ()
    locks: tuple[Face, ...] = (BANE_FACE,)
    bane_costs: tuple[str, ...] = ()
    # What the players are told in place of a label that would name a secret.
    public_label: str = ""
    # Only as dice are asked for: no player throws these.
    by_gm: bool = False
    bane_gives: tuple[str, ...] = ()
    bane_table: str = ""
    bars_push: bool = False

    @property
    def has_banes(self) -> bool:
        return bool(self.bane_costs or self.bane_gives or self.bane_table or self.bars_push)

    @property
    def successes(self) -> int:
        return self.die.total(self.faces)

    @property
    def first_successes(self) -> int:
        return self.die.total(self.first_faces or self.faces)

    def is_locked(self, face: int) -> bool:
        return face in self.locks or self.die.score(face) > 0

    def is_bane(self, face: int) -> bool:
        """Whether this face is a bane, where the house rules count it."""
        return face == BANE_FACE and self.has_banes and not self.die.score(face)

    @property
    def notation(self) -> str:
        return f"{self.count}d{self.die.sides} {self.label}".rstrip()


Pool = tuple[Group, ...]


def group_of(kind: DieKind, label: str, die: Die, count: int, item: str = "") -> Group:
    return Group(
        kind.name,
        label,
        die,
        count,
        item,
        locks=kind.locks,
        bane_costs=kind.bane_costs,
        bane_gives=kind.bane_gives,
        bane_table=kind.bane_table,
        bars_push=kind.bars_push,
    )


def size(pool: Iterable[Group]) -> int:
    return sum(group.count for group in pool)


def successes(pool: Iterable[Group]) -> int:
    return sum([group.die.total(group.faces) for group in pool])


def most_successes(pool: Iterable[Group]) -> int:
    return sum(group.count * max(group.die.scores) for group in pool)


def notation(pool: Iterable[Group]) -> str:
    return " + ".join(group.notation for group in pool) or "No dice"


def modified(attribute: int, skill: int, modifier: int) -> tuple[int, int]:
    """Attribute and skill dice after a modifier: it adds skill dice, and removes those first."""
    skill += modifier
    return max(0, attribute + min(0, skill)), max(0, skill)


def stepped(attribute: int, skill: int, modifier: int, highest: int) -> tuple[int, int]:
    """Two ratings after a modifier: each step raises the lower, or lowers the higher. One die always stays.

    Ratings 3 and 1 become 3 and 2 with +1, and 2 and 1 with -1.
    """
    attribute, skill = min(attribute, highest), min(skill, highest)
    for _ in range(min(modifier, 2 * highest - attribute - skill)):
        attribute, skill = (attribute + 1, skill) if attribute < skill else (attribute, skill + 1)
    for _ in range(min(-modifier, attribute + skill - 1)):
        attribute, skill = (attribute - 1, skill) if attribute > skill else (attribute, skill - 1)
    return attribute, skill


def checked(groups: Iterable[Group]) -> Pool:
    """The groups that hold dice, unless there are too many."""
    pool = tuple(group for group in groups if group.count)
    if size(pool) > MOST_DICE:
        raise Refusal(f"A pool holds at most {MOST_DICE} dice, and this one has {size(pool)}.")
    return pool
