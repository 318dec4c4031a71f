"""Spending extra successes."""

from msgspec.structs import replace

from gmtool.errors import Refusal
from gmtool.model.check import Check
from gmtool.model.ruleset import Benefit
from gmtool.model.session import Session
from gmtool.model.status import DEFENSE, Status
from gmtool.record import Index
from gmtool.rules.checks.narration import roller
from gmtool.rules.checks.results import results, spare_successes, with_roll
from gmtool.rules.checks.tray import current_check
from gmtool.rules.creatures.statuses import drop_status, put_status
from gmtool.rules.engine.play import Command, Play, offered

# What a benefit leaves on its buyer, by its effect.
CARRIED = {
    "bonus_die": Status("", "Bonus dice", ends="roll", own_dice=True, quiet=True),
    "defense": Status("", "Defense bonus", ends="roll", on=(DEFENSE,), quiet=True),
}


def _carry(play: Play, check: Check, actor: str, benefit: Benefit, change: int) -> None:
    if (model := CARRIED.get(benefit.effect)) and (creature := play.session.find(actor)):
        alike = (
            one for one in creature.statuses if (one.name, one.hidden_by) == (model.name, check.hidden_by)
        )
        status = next(alike, None) or replace(model, id=play.new_id(), hidden_by=check.hidden_by)
        if status.modifier + change > 0:
            put_status(play, actor, replace(status, modifier=status.modifier + change))
        else:
            drop_status(play, actor, status)


def _benefit_called(session: Session, name: str) -> Benefit:
    for benefit in offered(session.ruleset, session.ruleset.benefits, "benefits to buy"):
        if benefit.name == name:
            return benefit
    raise Refusal(f"{session.ruleset.name} has no benefit called {name}.")


def _without_last(spent: tuple[str, ...], name: str) -> tuple[str, ...]:
    at = len(spent) - 1 - spent[::-1].index(name)
    return spent[:at] + spent[at + 1 :]


def refund_lost_extras(play: Play, check: Check) -> Check:
    """An opponent's push can take away extra successes that were already spent."""
    for index, result in enumerate(results(check)):
        roll = check.rolls[index]
        for name in roll.spent[result.extra :]:
            _carry(play, check, roll.side.actor, _benefit_called(play.session, name), -1)
        check = with_roll(check, index, replace(roll, spent=roll.spent[: result.extra]))
    return check


class SpendSuccess(Command, frozen=True):
    benefit: str
    roll: Index | None = None
    refund: bool = False
    check: str = ""

    def apply(self, play: Play) -> str:
        benefit, check = _benefit_called(play.session, self.benefit), current_check(play.session, self.check)
        able = [
            at
            for at, roll in enumerate(check.rolls)
            if (benefit.name in roll.spent if self.refund else spare_successes(play.ruleset, check, at))
        ]
        index = able[0] if able and self.roll is None else self.roll
        if index is None or index not in able:
            raise Refusal(
                f"No success was spent on {benefit.name}."
                if self.refund
                else "Each benefit costs one success beyond those needed, and none is left."
            )
        roll = check.rolls[index]
        if benefit.effect == "damage" and roll.has_dealt:
            raise Refusal("The damage has been applied: undo that to change it.")
        spent = _without_last(roll.spent, benefit.name) if self.refund else (*roll.spent, benefit.name)
        _carry(play, check, roll.side.actor, benefit, -1 if self.refund else 1)
        play.set_check(with_roll(check, index, replace(roll, spent=spent)))
        words = f" {'gives up' if self.refund else 'buys'} {benefit.name}"
        return play.log("roll", roller(play.session, roll), words, secret=check.secret)
