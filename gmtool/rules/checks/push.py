"""Pushing a roll, and what it costs."""

from collections.abc import Collection

from msgspec.structs import replace

from gmtool.dice import pushing
from gmtool.dice.pushing import Place
from gmtool.errors import Refusal
from gmtool.model.check import Check, PushCost, Resist, Roll
from gmtool.model.creature import STRESS, Foe
from gmtool.model.session import Session
from gmtool.record import Index
from gmtool.rules.checks.basic import current_check, roll_at
from gmtool.rules.checks.benefits import refund_lost_extras
from gmtool.rules.checks.effects import settle
from gmtool.rules.checks.narration import roll_sentence
from gmtool.rules.checks.results import initiator_of, results
from gmtool.rules.checks.rolling import log_check, with_roll
from gmtool.rules.creatures.trackers import adjust
from gmtool.rules.engine.play import Command, Play, offered


def push_obstacle(session: Session, check: Check, index: int, held: Collection[Place] = ()) -> str:
    """The rule that forbids this push, or nothing."""
    roll = roll_at(check, index)
    if session.ruleset.push is None:
        return f"{session.ruleset.name} has no push."
    if roll.pushed:
        return "One push per roll: this one has been pushed."
    if check.closed:
        return "A push comes straight after its roll, and play has moved on: undo that to push."
    if isinstance(check.purpose, Resist) and index == 0:
        return "A poison's potency is never pushed."
    if roll.against is not None and check.rolls[roll.against].pushed:
        return "Opposed rolls: the initiator pushes first, and the other side has already pushed."
    initiator = initiator_of(check, index)
    if roll.dealt is not None or (initiator is not None and check.rolls[initiator].dealt is not None):
        return "A push comes before the damage: undo that to push."
    if roll.side.actor and session.find(roll.side.actor) is None:
        return f"{roll.side.name} is no longer in play."
    if not pushing.reroll_count(roll.pool, held):
        return "Pushing keeps 1s and successes, which leaves no dice to reroll."
    return ""


def likeliest_push(session: Session, check: Check) -> int:
    """The roll that a bare "push" means: one that can be pushed, a player's first, a failed one first."""
    outcome = results(check)
    with_dice = [at for at, roll in enumerate(check.rolls) if roll.pool] or [0]
    if isinstance(check.purpose, Resist):
        return 1
    return min(
        with_dice,
        key=lambda at: (
            bool(push_obstacle(session, check, at)),
            isinstance(session.find(check.rolls[at].side.actor), Foe),
            bool(outcome[at].passed),
        ),
    )


def levels_for(session: Session, banes: int) -> int:
    return min(banes, 1) if session.house_rules.one_level_per_push else banes


def _pay(play: Play, roll: Roll, secret: bool) -> PushCost:
    session, actor = play.session, roll.side.actor
    stress = offered(play.ruleset, play.ruleset.push, "push").stress
    every_one = session.house_rules.every_one_is_a_bane
    banes = [(group, len(pushing.banes(group, every_one))) for group in roll.pool]
    levels = levels_for(session, sum(count for group, count in banes if group.kind == "attribute"))
    worn = [(group, count) for group, count in banes if group.kind == "gear" and count]
    if not actor:
        return PushCost(stress, "", levels, damaged=tuple((g.label, g.count - count) for g, count in worn))

    adjust(play, actor, STRESS, stress, secret)
    condition = play.ruleset.condition_of(roll.side.attribute)
    taken = adjust(play, actor, condition, levels, secret) if condition else 0
    damaged = []
    for group, count in worn:
        if item := session.creature(actor).item(group.item):
            bonus = max(0, item.bonus - count)
            play.set_item(actor, item.id, bonus=bonus)
            damaged.append((item.name, bonus))
    return PushCost(stress, condition, levels if condition else 0, taken, tuple(damaged))


class Push(Command, frozen=True):
    roll: Index | None = None
    held: tuple[Place, ...] = ()

    def apply(self, play: Play) -> str:
        offered(play.ruleset, play.ruleset.push, "push")
        check = current_check(play.session)
        index = likeliest_push(play.session, check) if self.roll is None else self.roll
        if obstacle := push_obstacle(play.session, check, index, self.held):
            raise Refusal(obstacle)
        roll = check.rolls[index]
        roll = replace(roll, pool=pushing.push(roll.pool, self.held, play.dice))
        check = with_roll(check, index, replace(roll, cost=_pay(play, roll, check.secret)))
        check = settle(play, refund_lost_extras(play, check))
        log_check(play, check, [roll_sentence(play.session, check, index, pushing=True)], pushing=True)
        return f"{roll.side.name} pushes" if roll.side.name else "Push"


class RedirectCondition(Command, frozen=True):
    """Move the levels that a push gave to another condition."""

    condition: str
    roll: Index | None = None

    def apply(self, play: Play) -> str:
        check = current_check(play.session)
        harmed = [
            at for at, roll in enumerate(check.rolls) if roll.cost and roll.cost.levels and roll.side.actor
        ]
        index = harmed[-1] if harmed and self.roll is None else self.roll
        if index is None or index not in harmed or (cost := check.rolls[index].cost) is None:
            raise Refusal("Only a condition that a push has just given can be redirected.")
        known = any(condition.name == self.condition for condition in play.ruleset.conditions)
        offered(play.ruleset, known, f"condition called {self.condition}")
        roll = check.rolls[index]
        actor = roll.side.actor
        adjust(play, actor, cost.condition, -cost.levels_taken, check.secret)
        taken = adjust(play, actor, self.condition, cost.levels, check.secret)
        moved = replace(cost, condition=self.condition, levels_taken=taken)
        play.set_check(with_roll(check, index, replace(roll, cost=moved)))
        words = f" takes {self.condition} in place of {cost.condition}"
        return play.log("push", play.session.creature(actor), words, secret=check.secret, first=True)
