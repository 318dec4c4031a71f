"""The exact odds of a plan."""

from typing import NamedTuple

from gmtool.dice import odds
from gmtool.model.check import Aim, Check, Roll
from gmtool.rules.checks.plan import Plan
from gmtool.rules.checks.results import to_beat
from gmtool.rules.engine.wording import percent


class Chance(NamedTuple):
    """Reads as "80% to pass"."""

    chance: float
    of: str

    def __str__(self) -> str:
        return f"{percent(self.chance)} {self.of}"


def roll_distribution(roll: Roll, pushed: bool = False) -> list[float]:
    if roll.side.fixed is not None:
        return [0.0] * roll.side.fixed + [1.0]
    return odds.distribution(roll.pool, pushed, joining=roll.joining)


def aim_chance(
    check: Check, roll: Roll, aim: Aim, pushed: bool = False, opponent_pushed: bool = False
) -> float:
    own = roll_distribution(roll, pushed)
    if aim.against is None:
        return odds.at_least(own, aim.need)
    return sum(
        chance * odds.at_least(own, max(aim.need, to_beat(check, opposing, initiating=True)))
        for opposing, chance in enumerate(roll_distribution(check.rolls[aim.against], opponent_pushed))
        if chance
    )


def roll_chance(check: Check, roll: Roll, pushed: bool = False, opponent_pushed: bool = False) -> float:
    """With no need, the chance of any success. With several targets, that of the easiest."""
    need = 0 if roll.against is not None else 1 if roll.need is None else roll.need
    aims = roll.aims or (Aim("", "", need, roll.against),)
    return max(aim_chance(check, roll, aim, pushed, opponent_pushed) for aim in aims)


def usual_chances(plan: Plan) -> list[Chance]:
    check, roll = plan.check, plan.check.rolls[0]
    goal = "to win" if roll.against is not None else "of any success" if roll.need is None else "to pass"
    goal = "to hit" if roll.aims else goal
    chances = [Chance(roll_chance(check, roll), goal)]
    if check.stalemates and roll.against is not None:
        both = zip(roll_distribution(roll), roll_distribution(check.rolls[roll.against]), strict=False)
        chances.append(Chance(sum(ours * theirs for ours, theirs in both), "stalemate"))
    if plan.session.ruleset.push and roll.pool:
        chances.append(Chance(roll_chance(check, roll, pushed=True), "with a push"))
        if roll.against is not None and check.rolls[roll.against].pool:
            chances.append(
                Chance(roll_chance(check, roll, pushed=True, opponent_pushed=True), "if both push")
            )
    for table in dict.fromkeys(group.bane_table for group in roll.pool if group.bars_push):
        chances.append(Chance(odds.barred_chance(roll.pool, table), table or "that no push is allowed"))
    return chances
