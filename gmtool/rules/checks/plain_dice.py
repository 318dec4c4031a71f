"""Dice that are added up, for whatever the GM has in mind."""

from gmtool.dice.amounts import Amount
from gmtool.record import Change
from gmtool.rules.engine.play import Command, Play


class RollAmount(Command, frozen=True):
    """It leaves the roll in the tray alone."""

    dice: Change | Amount
    secret: bool = False

    def apply(self, play: Play) -> str:
        [rolled] = play.add_up(self.dice)
        return play.log("roll", f"Total {rolled.total}{rolled.aside}", secret=self.secret)
