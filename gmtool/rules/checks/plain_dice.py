"""Dice that are added up, for whatever the GM has in mind."""

from msgspec.structs import replace

from gmtool.dice.amounts import Amount
from gmtool.model.scene import Total
from gmtool.record import Change
from gmtool.rules.engine.play import Command, Play


def take_roll_off_table(play: Play) -> None:
    """It would cover what comes next. The GM's tray keeps it."""
    if check := play.session.public_check:
        play.set(public_check=replace(check, shown_at=0))
    play.set_scene(shown_total=None)


def _words(total: Total) -> str:
    return f"Total {total.total}" + f", rolled {total.dice}" * bool(total.dice)


def show_total(play: Play, total: Total) -> str:
    take_roll_off_table(play)
    play.set(total=replace(total, shown_at=play.now))
    play.set_scene(shown_total=play.session.total)
    return play.log("roll", _words(total))


class RollAmount(Command, frozen=True):
    """It leaves the check in the tray alone."""

    dice: Change | Amount
    secret: bool = False

    def apply(self, play: Play) -> str:
        total = Total(*play.add_up(self.dice)[0])
        play.set(total=total)
        return play.log("roll", _words(total), secret=True) if self.secret else show_total(play, total)
