"""The public check, as far as the players may follow it."""

from collections.abc import Iterator

from msgspec.structs import replace

from gmtool.dice.pool import size
from gmtool.dice.pushing import reroll_count
from gmtool.dice.shown import shown
from gmtool.model.check import Check, PushCost, Roll
from gmtool.model.creature import Character, Foe
from gmtool.model.session import Session
from gmtool.rules.checks import narration
from gmtool.rules.checks.hits import shows_damage
from gmtool.rules.checks.push import push_obstacle
from gmtool.rules.checks.results import damage_benefit, initiator_of, results, with_roll
from gmtool.rules.engine.visibility import is_between_known, is_known, is_seen
from gmtool.rules.engine.wording import Sentence, for_players, series
from gmtool.rules.procedures.listing import command_of
from gmtool.table.view import CheckView, RollView


def _may_push(session: Session, check: Check, index: int) -> bool:
    """Nothing that an unseen side does or suffers may take the offer away."""
    for at, roll in enumerate(check.rolls):
        unseen = {other for other in roll.opponents if not is_seen(session, check.rolls[other])}
        if unseen or roll.dealt:
            aims = tuple(aim for aim in roll.aims if aim.against not in unseen)
            against = None if roll.against in unseen else roll.against
            check = with_roll(
                check, at, replace(roll, against=against, aims=aims, dealt=_dealt(session, roll))
            )
    return not push_obstacle(session, check, index)


def _dealt(session: Session, roll: Roll) -> dict[str, int | None]:
    """Between those whom the players know."""
    if not is_between_known(session, roll):
        return {}
    return {victim: amount for victim, amount in roll.dealt.items() if is_known(session, victim)}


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
    may_push = _may_push(session, check, index)
    pool = tuple(replace(group, label=group.public_label or group.label) for group in roll.pool)
    return replace(
        view,
        dice=shown(pool, may_push) if roll.got is None else (),
        called_out=roll.got is not None,
        may_push=may_push,
        can_push=reroll_count(pool) + size(roll.joining) if may_push else 0,
        cost=narration.cost_words(session.ruleset, roll.cost or PushCost()).instead or "",
    )


def _aftermath(session: Session, check: Check, roll: Roll) -> Iterator[Sentence]:
    """Benefits and damage. Damage to a foe counts the extra successes, so its amount goes with the need."""
    damage = damage_benefit(session.ruleset)
    bought = [name for name in dict.fromkeys(roll.spent) if damage is None or name != damage.name]
    if bought and is_seen(session, roll):
        yield (narration.roller(session, roll), f" buys {series(bought)}")
    for victim, amount in _dealt(session, roll).items():
        if amount is not None:
            creature, is_wound = session.creature(victim), amount or roll.effect is None or roll.effect.damage
            yield (
                creature,
                f" takes {amount} damage" if is_wound and shows_damage(check, creature) else " is hit",
            )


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
