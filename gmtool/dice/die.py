"""What a die scores, and what a push does to each kind of die."""

from functools import cache, lru_cache

from gmtool.record import Count, Face, Record

# After a push, this face is a bane, unless it scores.
BANE_FACE = 1

# The kinds of dice that every pool is made of.
ATTRIBUTE, SKILL, GEAR, RARE = "attribute", "skill", "gear", "rare"
# What a bane can cost, apart from a tracker: the attribute's own condition, and the item that gave the die.
CONDITION, ITEM = "condition", "item"


class Die(Record, frozen=True):
    """One success from `success_from` up, or the `successes` of each face in turn.

    With neither, it is only added up.
    """

    sides: Face
    success_from: Face | None = None
    successes: tuple[Count, ...] = ()

    def score(self, face: int) -> int:
        if self.success_from is not None:
            return int(face >= self.success_from)
        return self.successes[face - 1] if self.successes else 0

    def total(self, faces: tuple[int, ...]) -> int:
        """The successes of these faces."""
        return _total(self, faces)

    @property
    def scores(self) -> tuple[int, ...]:
        return _scores(self)

    @property
    def mean(self) -> float:
        return sum(self.scores) / self.sides


@cache
def _scores(die: Die) -> tuple[int, ...]:
    return tuple(map(die.score, range(1, die.sides + 1)))


@lru_cache(maxsize=8192)
def _total(die: Die, faces: tuple[int, ...]) -> int:
    return sum(map(die.score, faces))


class DieKind(Record, frozen=True):
    name: str
    # A push keeps these faces, and every success.
    locks: tuple[Face, ...] = (BANE_FACE,)
    # Each bane costs one of each: CONDITION, ITEM or a tracker's name.
    bane_costs: tuple[str, ...] = ()
    # Every pool gets one such die for each level of this tracker. A push that raises it adds one.
    dice_from: str = ""
    # Each bane gives a point of each of these trackers.
    bane_gives: tuple[str, ...] = ()
    # Rolled once, however many banes there are.
    bane_table: str = ""
    # A 1 on the first throw rolls that table too, and there is no push.
    bars_push: bool = False


USUAL_KINDS = (
    DieKind(ATTRIBUTE, bane_costs=(CONDITION,)),
    DieKind(SKILL),
    DieKind(GEAR, bane_costs=(ITEM,)),
    DieKind(RARE, locks=()),
)
