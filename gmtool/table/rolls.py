"""The public check, as far as the players may follow it."""

from collections.abc import Iterator

from msgspec.structs import replace

from gmtool.dice.pushing import reroll_count
from gmtool.dice.shown import shown
from gmtool.model.check import Check, PushCost, Roll
from gmtool.model.creature import Character, Foe
from gmtool.model.session import Session
from gmtool.rules.checks import narration
from gmtool.rules.checks.benefits import damage_benefit
from gmtool.rules.checks.plan import with_roll
from gmtool.rules.checks.push import push_obstacle
from gmtool.rules.checks.results import initiator_of, results
from gmtool.rules.engine.visibility import is_between_known, is_seen
from gmtool.rules.engine.wording import Sentence, for_players, series
from gmtool.rules.procedures.listing import command_of
from gmtool.table.view import CheckView, RollView


def _dice_to_push(session: Session, check: Check, index: int) -> int:
    """Nothing that an unseen side does or suffers may take the offer away."""
    for at, roll in enumerate(check.rolls):
        if roll.against is not None and not is_seen(session, check.rolls[roll.against]):
            roll = replace(roll, against=None)
        if not is_between_known(session, roll):
            roll = replace(roll, dealt=None)
        check = check if roll is check.rolls[at] else with_roll(check, at, roll)
    return 0 if push_obstacle(session, check, index) else reroll_count(check.rolls[index].pool)


def _stands_for_a_foe(check: Check, index: int) -> bool:
    """Loose dice in a contest are the numbers of someone whom the GM plays, unless both sides are loose."""
    roll = check.rolls[index]
    other = initiator_of(check, index) if roll.against is None else roll.against
    return roll.side.loose is not None and other is not None and check.rolls[other].side.loose is None


def _roll(session: Session, check: Check, index: int) -> RollView:
    roll, result = check.rolls[index], results(check)[index]
    creature = session.find(roll.side.actor)
    verdict = (for_players([narration.verdict(session, check, index)]) or "").removeprefix(", ")
    view = RollView(
        for_players([narration.roller(session, roll)]) or "",
        (for_players([command_of(check).deed(session, check, index)]) or "").strip(),
        roll.successes,
        color=creature.color if isinstance(creature, Character) else None,
        need=result.need if verdict else None,
        passed=result.passed if verdict else None,
        verdict=verdict,
        pushed=roll.pushed,
    )
    if isinstance(creature, Foe) or _stands_for_a_foe(check, index):
        return view
    can_push = _dice_to_push(session, check, index)
    pool = tuple(replace(group, label=group.public_label or group.label) for group in roll.pool)
    return replace(
        view,
        dice=shown(pool, can_push > 0),
        can_push=can_push,
        cost=narration.cost_words(session.ruleset, roll.cost or PushCost()).instead or "",
    )


def _aftermath(session: Session, check: Check, roll: Roll) -> Iterator[Sentence]:
    """Benefits and damage. Damage to a foe counts the extra successes, so its amount goes with the need."""
    damage = damage_benefit(session.ruleset)
    bought = [name for name in dict.fromkeys(roll.spent) if damage is None or name != damage.name]
    if bought and is_seen(session, roll):
        yield (narration.roller(session, roll), f" buys {series(bought)}")
    target = session.find(roll.target)
    victim = session.find(roll.side.actor) if roll.attacker else target
    if roll.dealt is not None and victim and is_between_known(session, roll):
        counted = check.show_need or isinstance(victim, Character)
        yield (victim, f" takes {roll.dealt} damage" if counted else " is hit")


def check_view(session: Session, check: Check) -> CheckView | None:
    seen = [at for at, roll in enumerate(check.rolls) if is_seen(session, roll)]
    rolls = tuple(_roll(session, check, at) for at in seen)
    sentences = command_of(check).consequences(session, check)
    sentences += [sentence for roll in check.rolls for sentence in _aftermath(session, check, roll)]
    outcome = tuple(filter(None, map(for_players, sentences)))
    if not rolls:
        return CheckView(outcome=outcome) if outcome else None
    opposed = len(seen) == 2 and check.rolls[seen[0]].against == seen[1]
    return CheckView(rolls[0].successes, rolls[0].passed, rolls, opposed, outcome)
