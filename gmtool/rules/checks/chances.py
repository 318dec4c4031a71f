"""The exact odds of a plan, and the stakes of a push, under the session's house rules."""

from collections.abc import Collection
from math import prod
from typing import NamedTuple

from msgspec.structs import replace

from gmtool.dice import odds, pushing
from gmtool.dice.pushing import Place
from gmtool.model.check import Battle, Check, Haggle, Helping, Resist, Roll, Split, Together
from gmtool.model.session import Session
from gmtool.rules.checks.pools import build_pool
from gmtool.rules.checks.push import levels_for
from gmtool.rules.checks.results import results, to_beat
from gmtool.rules.checks.rolling import Plan
from gmtool.rules.engine.wording import percent
from gmtool.rules.procedures.groups import helped


class Chance(NamedTuple):
    """Reads as "80% to pass"."""

    chance: float
    of: str

    def __str__(self) -> str:
        return f"{percent(self.chance)} {self.of}"


def _distribution(roll: Roll, pushed: bool = False) -> list[float]:
    if roll.side.fixed is not None:
        return [0.0] * roll.side.fixed + [1.0]
    return odds.distribution(roll.pool, pushed)


def _chance(check: Check, roll: Roll, pushed: bool = False, opponent_pushed: bool = False) -> float:
    """With no need, the chance of any success."""
    own = _distribution(roll, pushed)
    if roll.against is None:
        return odds.at_least(own, 1 if roll.need is None else roll.need)
    return sum(
        chance * odds.at_least(own, to_beat(check, opposing, initiating=True))
        for opposing, chance in enumerate(_distribution(check.rolls[roll.against], opponent_pushed))
        if chance
    )


def _helped(session: Session, check: Check, purpose: Helping) -> float:
    lead, need = purpose.lead, 1 if purpose.need is None else purpose.need
    passes = 0.0
    for bonus, chance in enumerate(odds.total(map(_distribution, check.rolls))):
        if chance:
            built = build_pool(session, helped(session, lead, bonus))
            passes += chance * odds.at_least(_distribution(Roll(built.side, built.pool)), need)
    return passes


def forecast(plan: Plan) -> list[Chance]:
    """The chances worth knowing before the roll, the main one first."""
    session, check, purpose = plan.session, plan.check, plan.check.purpose
    roll, can_push = check.rolls[0], session.ruleset.push is not None
    first = _chance(check, roll)
    if isinstance(purpose, Resist):
        chances = [Chance(first, "that the poison wins")]
        if can_push and check.rolls[1].pool:
            chances.append(Chance(_chance(check, roll, opponent_pushed=True), "if the victim pushes"))
        return chances
    if isinstance(purpose, Helping):
        return [Chance(_helped(session, check, purpose), "to pass with this help")]
    if isinstance(purpose, Split):
        second = _chance(check, check.rolls[1])
        return [Chance(first, "first"), Chance(second, "second"), Chance(first * second, "both")]
    if isinstance(purpose, Together) and len(check.rolls) > 1:
        each = [_chance(check, member) for member in check.rolls]
        needs = [member.need for member in check.rolls if member.need is not None]
        if purpose.mode == "support" and len(needs) == len(each):
            everyone = odds.at_least(odds.total(map(_distribution, check.rolls)), sum(needs))
        else:
            everyone = prod(each)
        return [
            Chance(everyone, "that all pass" if needs else "that all succeed"),
            Chance(1 - prod(1 - one for one in each), "that anyone does"),
        ]
    if isinstance(purpose, Battle):
        tie = sum(a * b for a, b in zip(_distribution(roll), _distribution(check.rolls[1]), strict=False))
        return [Chance(first, "to win"), Chance(tie, "stalemate")]
    if isinstance(purpose, Haggle):
        return [Chance(first, "of a discount")]
    goal = "to win" if roll.against is not None else "of any success" if roll.need is None else "to pass"
    chances = [Chance(first, goal)]
    if can_push and roll.pool:
        chances.append(Chance(_chance(check, roll, pushed=True), "with a push"))
        if roll.against is not None and check.rolls[roll.against].pool:
            chances.append(Chance(_chance(check, roll, pushed=True, opponent_pushed=True), "if both push"))
    return chances


class Stakes(NamedTuple):
    """What a push of the dice now showing may bring. Dangers that cannot happen are left out."""

    dice: int
    gain: Chance
    risks: list[Chance]
    ruin: list[Chance]


def push_stakes(session: Session, check: Check, index: int, held: Collection[Place] = ()) -> Stakes:
    roll, result = check.rolls[index], results(check)[index]
    actor, house = session.find(roll.side.actor), session.house_rules
    places = pushing.rerollable(roll.pool, held)
    rerolled = tuple(replace(group, count=len(at)) for group, at in zip(roll.pool, places, strict=True))
    if result.need is not None and result.successes < result.need:
        gain = Chance(odds.pass_chance(rerolled, result.need - result.successes), "to pass")
    else:
        gain = Chance(odds.pass_chance(rerolled, 1), "of more successes")

    risks, ruin = [], []
    for group in rerolled:
        if group.kind == "skill":
            continue
        showing = group.faces.count(1) * house.every_one_is_a_bane
        banes = [0.0] * showing + odds.bane_chances(group.count, group.die)
        if group.kind == "gear":
            item = actor.item(group.item) if actor else None
            bonus = item.bonus if item else len(group.faces)
            if bonus:
                risks.append(Chance(odds.at_least(banes, 1), f"{group.label} damaged"))
                ruin.append(Chance(odds.at_least(banes, bonus), f"{group.label} breaks for good"))
            continue
        name = session.ruleset.condition_of(roll.side.attribute)
        if name or actor is None:
            risks.append(Chance(odds.at_least(banes, 1), name or "of a condition"))
        for condition in session.ruleset.conditions:
            if actor and condition.name == name and (room := house.out_at_level - actor.level(name)) > 0:
                out = sum(chance for count, chance in enumerate(banes) if levels_for(session, count) >= room)
                ruin.append(Chance(out, condition.out))
    return Stakes(
        sum(map(len, places)),
        gain,
        [risk for risk in risks if risk.chance],
        [danger for danger in ruin if danger.chance],
    )
