"""A number that goes up and down on a card: health, Stress, a condition, a counter."""

from typing import Literal

from gmtool.record import Count, Positive, Record, Tally, TallyChange, Title

# The id of the tracker that hits come off. Every game has it, under a name of its own.
HEALTH = "health"
# Those of the counters that every character has.
XP, MONEY = "xp", "money"


class Tracker(Record, frozen=True):
    """One that `drains` is worst at 0, and starts full if it has a `most`. Any other is worst at its most."""

    name: Title
    # What sheets keep it under, where that is not its name.
    id: str = ""
    drains: bool = False
    start: Count = 0
    # A sheet may have its own maximum for one that drains.
    most: Positive | None = None
    # The word for a creature at its worst.
    out: str = ""
    # The players never see it.
    secret: bool = False
    # A rest brings it back to its best.
    refills: bool = False
    # Who has one of the game's. One on a sheet is that creature's alone.
    whose: Literal["everyone", "characters", "party"] = "everyone"
    # It is this attribute as it stands: the score is its maximum, and its level gives the dice.
    score_of: str = ""
    # Rolled for a character who goes out by it.
    out_table: str = ""

    @property
    def key(self) -> str:
        return self.id or self.name

    @property
    def is_condition(self) -> bool:
        """With no `most`, the house rules say at which level it takes a creature out."""
        return bool(self.out) and not self.drains

    def harm(self, amount: int) -> int:
        """The change that makes a creature this much worse off."""
        return -amount if self.drains else amount


USUAL_HEALTH = Tracker("Health", HEALTH, drains=True, out="down", refills=True)


class Belief(Record, frozen=True):
    """What the players still think of a number that has changed in secret."""

    level: Tally
    # How far it was really moved, by what hides the change.
    unseen: dict[str, TallyChange] = {}
