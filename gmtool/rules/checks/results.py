"""What each roll of a check achieved. All of it is derived, so a push changes it by itself."""

from typing import NamedTuple

from msgspec.structs import replace

from gmtool.model.check import Aim, Check, Roll
from gmtool.model.ruleset import Benefit, Ruleset


class Result(NamedTuple):
    successes: int
    need: int | None
    # Support: successes received from others, or (if negative) given to them.
    shared: int = 0

    @property
    def passed(self) -> bool | None:
        return None if self.need is None else self.successes + self.shared >= self.need

    @property
    def extra(self) -> int:
        return 0 if self.need is None else max(0, self.successes + self.shared - self.need)


def initiator_of(check: Check, index: int) -> int | None:
    for at, roll in enumerate(check.rolls):
        if roll.against == index or (roll.aims and index in roll.opponents):
            return at
    return None


def to_beat(check: Check, opposing: int, initiating: bool) -> int:
    """The successes that win against this many."""
    if check.stalemates:
        return opposing + 1
    if (
        check.rolls[0].against == 1
        and check.rolls[0].side.fixed is not None
        and check.rolls[1].side.fixed is None
    ):
        # Whoever rolls against a fixed number only has to meet it, even as the responder.
        return opposing + initiating
    if check.responder_wins_ties:
        return opposing + initiating
    if initiating:
        return max(opposing, check.least_to_win)
    return opposing + 1 if opposing >= check.least_to_win else 0


def aim_need(check: Check, aim: Aim) -> int:
    return (
        aim.need
        if aim.against is None
        else max(aim.need, to_beat(check, check.rolls[aim.against].successes, True))
    )


def need_of(check: Check, index: int) -> int | None:
    roll = check.rolls[index]
    if roll.aims:
        return min(aim_need(check, aim) for aim in roll.aims)
    if roll.against is not None:
        return to_beat(check, check.rolls[roll.against].successes, initiating=True)
    initiator = initiator_of(check, index)
    if initiator is not None:
        return to_beat(check, check.rolls[initiator].successes, initiating=False)
    return roll.need


def _supported(check: Check, own: list[Result], helped_first: tuple[int, ...]) -> list[Result]:
    """Surplus goes to those whom it gets over the line, nearest first, so that the most pass."""
    surplus = [max(0, result.extra - len(roll.spent)) for result, roll in zip(own, check.rolls, strict=True)]
    short = {at: (result.need or 0) - result.successes for at, result in enumerate(own) if not result.passed}
    shared = [0] * len(own)
    for taker in dict.fromkeys([*helped_first, *sorted(short, key=short.__getitem__)]):
        if not 0 < short.get(taker, 0) <= sum(surplus):
            continue
        for _ in range(short[taker]):
            giver = surplus.index(max(surplus))
            surplus[giver] -= 1
            shared[giver] -= 1
            shared[taker] += 1
    return [result._replace(shared=amount) for result, amount in zip(own, shared, strict=True)]


def results(check: Check) -> list[Result]:
    own = [Result(roll.successes, need_of(check, at)) for at, roll in enumerate(check.rolls)]
    return own if check.support is None else _supported(check, own, check.support)


def result_of(check: Check, index: int) -> Result:
    """Without working out the others, unless they can help."""
    if check.support is None:
        return Result(check.rolls[index].successes, need_of(check, index))
    return results(check)[index]


def with_roll(check: Check, index: int, roll: Roll) -> Check:
    return replace(check, rolls=(*check.rolls[:index], roll, *check.rolls[index + 1 :]))


def spare_successes(ruleset: Ruleset, check: Check, index: int) -> int:
    """Extra successes not spent yet. Where every success already has an effect, there are none."""
    roll = check.rolls[index]
    if not ruleset.benefits or roll.all_count or roll.side.fixed is not None:
        return 0
    return max(0, result_of(check, index).extra - len(roll.spent))


def damage_benefit(ruleset: Ruleset) -> Benefit | None:
    return next((benefit for benefit in ruleset.benefits if benefit.effect == "damage"), None)
