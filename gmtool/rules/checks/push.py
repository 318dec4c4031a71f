"""Pushing a roll, and what it costs."""

from collections import Counter
from collections.abc import Collection

from msgspec.structs import replace

from gmtool.dice import pushing
from gmtool.dice.die import ATTRIBUTE, CONDITION, ITEM
from gmtool.dice.pool import most_successes
from gmtool.dice.pushing import Place
from gmtool.errors import Refusal
from gmtool.model.ability import Expense
from gmtool.model.check import Check, Harm, PushCost, Roll, Wear
from gmtool.model.creature import Foe
from gmtool.model.ruleset import Ruleset
from gmtool.model.session import Session
from gmtool.record import Count, DiceCount, Index
from gmtool.rules.checks.benefits import refund_lost_extras
from gmtool.rules.checks.called_out import CountsWanted, called_push
from gmtool.rules.checks.narration import cost_words, roller, score
from gmtool.rules.checks.results import initiator_of, results, with_roll
from gmtool.rules.checks.throwing import call_for_tables, is_gms
from gmtool.rules.checks.tray import current_check, roll_at
from gmtool.rules.checks.waiting import drop_finished_checks
from gmtool.rules.creatures.costs import shortfall
from gmtool.rules.creatures.items import adjust_bonus
from gmtool.rules.creatures.standing import bearer_of
from gmtool.rules.creatures.trackers import harm
from gmtool.rules.engine.play import Command, Play, offered
from gmtool.rules.engine.visibility import is_seen
from gmtool.rules.engine.wording import Private, Sentence, skill_label
from gmtool.rules.procedures.listing import command_of


def push_obstacle(session: Session, check: Check, index: int, held: Collection[Place] = ()) -> str:
    """The rule that forbids this push, or nothing."""
    roll = roll_at(check, index)
    if session.ruleset.push is None:
        return f"{session.ruleset.name} has no push."
    if roll.pushed:
        return "One push per roll: this one has been pushed."
    if check.closed:
        return "A push comes straight after its roll, and play has moved on: undo that to push."
    if roll.no_push:
        return roll.no_push
    if any(check.rolls[at].pushed for at in roll.opponents):
        return "Opposed rolls: the initiator pushes first, and the other side has already pushed."
    initiator = initiator_of(check, index)
    dealt_to_them = initiator is not None and check.rolls[initiator].dealt.get(roll.side.actor) is not None
    if roll.has_dealt or dealt_to_them:
        return "A push comes before the damage: undo that to push."
    if roll.side.actor and session.find(roll.side.actor) is None:
        return f"{roll.side.name} is no longer in play."
    if not roll.joining and not (
        pushing.reroll_count(roll.pool, held) if roll.got is None else roll.got < most_successes(roll.pool)
    ):
        ones = "1s and " * any(kind.locks for kind in session.ruleset.kinds if kind.name == ATTRIBUTE)
        return f"Pushing keeps {ones}successes, which leaves no dice to reroll."
    return ""


def likeliest_push(session: Session, check: Check) -> int:
    """The roll that a bare "push" means: one that can be pushed, a player's first, a failed one first."""
    outcome = results(check)
    with_dice = [at for at, roll in enumerate(check.rolls) if roll.pool and not roll.no_push]
    with_dice = with_dice or [at for at, roll in enumerate(check.rolls) if not roll.no_push][:1] or [0]
    return min(
        with_dice,
        key=lambda at: (
            bool(push_obstacle(session, check, at)),
            isinstance(session.find(check.rolls[at].side.actor), Foe),
            bool(outcome[at].passed),
        ),
    )


def push_shortfall(session: Session, roll: Roll) -> str:
    """The warning, if it is paid from a supply that has too little. As with an ability, that is no bar."""
    rules, payer = session.ruleset.push, session.find(roll.side.actor)
    if not (rules and rules.stress and session.ruleset.tracker(rules.tracker).drains):
        return ""
    has_one = payer and bearer_of(session, payer, rules.tracker)
    return shortfall(session, payer, Expense(rules.tracker, rules.stress)) if payer and has_one else ""


def harm_of(session: Session, cost: str, banes: int) -> int:
    return min(banes, 1) if cost == CONDITION and session.house_rules.one_level_per_push else banes


def tracker_for(ruleset: Ruleset, roll: Roll, cost: str) -> str:
    return ruleset.condition_of(roll.side.attribute) if cost == CONDITION else cost


def push_sentence(session: Session, check: Check, index: int) -> Sentence:
    roll = check.rolls[index]
    words = (
        roller(session, roll),
        f" pushes {skill_label(roll.side)}".rstrip(),
        *score(session, check, index),
    )
    real, seen = cost_words(session.ruleset, roll.cost or PushCost())
    seen = "" if isinstance(session.find(roll.side.actor), Foe) else seen
    return (*words, Private(real and f"; {real}", seen and f"; {seen}"))


def _pay(play: Play, roll: Roll, hidden_by: str) -> PushCost:
    actor, rules = roll.side.actor, offered(play.ruleset, play.ruleset.push, "push")
    due, worn = Counter({rules.tracker: rules.stress}), []
    for group in roll.pool:
        due.update({cost: len(group.banes) for cost in group.bane_costs if cost != ITEM})
        due.subtract(dict.fromkeys(group.bane_gives, len(group.banes)))
        if ITEM in group.bane_costs and (banes := len(group.banes)):
            if not actor:
                worn.append(Wear(group.label, group.count - banes, group.count - banes))
            elif play.creature(actor).item(group.item):
                worn.append(adjust_bonus(play, actor, group.item, -banes, hidden_by))
    harms = []
    for cost, banes in due.items():
        key, amount = tracker_for(play.ruleset, roll, cost), harm_of(play.session, cost, banes)
        bearer = bearer_of(play.session, play.creature(actor), key) if actor else None
        if amount and (bearer or not actor):
            taken = harm(play, bearer.id, key, amount, hidden_by) if bearer else 0
            harms.append(Harm(key, amount, taken, cost == CONDITION and bool(play.ruleset.conditions)))
    return PushCost(tuple(harms), tuple(worn))


class Push(Command, frozen=True):
    roll: Index | None = None
    held: tuple[Place, ...] = ()
    check: str = ""
    # Real dice, by their successes in all, and the banes of each group that harms the roller or an item.
    got: Count | None = None
    banes: tuple[DiceCount, ...] = ()
    wear: tuple[DiceCount, ...] = ()

    def _rerolled(self, play: Play, check: Check, roll: Roll) -> Roll:
        every_one = play.session.house_rules.every_one_is_a_bane
        if self.got is not None:
            return called_push(roll, self.got, self.banes, self.wear, every_one)
        if roll.got is not None:
            raise CountsWanted(roll)
        by_gm = is_gms(play.session, check, roll)
        return replace(
            roll, pool=pushing.push(roll.pool, self.held, play.dice, every_one, by_gm, roll.joining)
        )

    def apply(self, play: Play) -> str:
        offered(play.ruleset, play.ruleset.push, "push")
        check = current_check(play.session, self.check)
        index = likeliest_push(play.session, check) if self.roll is None else self.roll
        if obstacle := push_obstacle(play.session, check, index, self.held):
            raise Refusal(obstacle)
        roll, command = self._rerolled(play, check, check.rolls[index]), command_of(check)
        play.warnings += filter(None, [push_shortfall(play.session, roll)])
        check = with_roll(check, index, replace(roll, cost=_pay(play, roll, check.hidden_by)))
        check = command.settle(play, refund_lost_extras(play, check))
        # What the players cannot see must not bring a roll back onto their screen.
        (play.show_check if is_seen(play.session, roll) else play.set_check)(check)
        drop_finished_checks(play)
        if play.is_watched:
            command.log(play, "push", check, [push_sentence(play.session, check, index)])
        call_for_tables(play, check, [index])
        return f"{roll.side.name} pushes" if roll.side.name else "Push"


class RedirectCondition(Command, frozen=True):
    """Move the levels that a push gave to another condition."""

    condition: str
    roll: Index | None = None
    check: str = ""

    def apply(self, play: Play) -> str:
        check = current_check(play.session, self.check)
        harmed = [
            at for at, roll in enumerate(check.rolls) if roll.cost and roll.cost.condition and roll.side.actor
        ]
        index = harmed[-1] if harmed and self.roll is None else self.roll
        cost = check.rolls[index].cost if index in harmed else None
        if index is None or cost is None or (given := cost.condition) is None:
            raise Refusal("Only a condition that a push has just given can be redirected.")
        known = any(condition.key == self.condition for condition in play.ruleset.conditions)
        offered(play.ruleset, known, f"condition called {self.condition}")
        roll = check.rolls[index]
        actor = roll.side.actor
        harm(play, actor, given.tracker, -given.taken, check.hidden_by)
        moved = Harm(
            self.condition,
            given.amount,
            harm(play, actor, self.condition, given.amount, check.hidden_by),
            True,
        )
        cost = replace(cost, harms=tuple(moved if one is given else one for one in cost.harms))
        play.set_check(with_roll(check, index, replace(roll, cost=cost)))
        new, old = (play.ruleset.tracker(key).name for key in (self.condition, given.tracker))
        return play.log(
            "push", play.session.creature(actor), f" takes {new} in place of {old}", secret=check.secret, at=0
        )
