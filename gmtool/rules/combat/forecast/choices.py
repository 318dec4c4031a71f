"""The choices that players and the GM would make: whom to attack, with what, and when to heal or push."""

from collections.abc import Iterator
from typing import NamedTuple

from gmtool.dice.die import ITEM
from gmtool.model.ability import Expense
from gmtool.model.check import Check, Roll, Side
from gmtool.model.creature import Character, Creature
from gmtool.model.fight import Combatant
from gmtool.model.procedure_tables import AFFLICTION, Cure
from gmtool.model.session import Session
from gmtool.model.tracker import HEALTH
from gmtool.rules.checks.effects import cautions
from gmtool.rules.checks.hits import hits_of
from gmtool.rules.checks.pools import is_fixed
from gmtool.rules.checks.push import push_obstacle, push_shortfall, tracker_for
from gmtool.rules.checks.results import initiator_of, result_of
from gmtool.rules.checks.stakes import sure_banes
from gmtool.rules.combat.forecast.moves import Move, Playbook, benefit, command_for, harm_in
from gmtool.rules.combat.turns import is_repeat
from gmtool.rules.creatures.costs import cost_source, left_in
from gmtool.rules.creatures.standing import find_tracker, out_word, room_for_harm
from gmtool.rules.engine.play import Command
from gmtool.rules.procedures.abilities import in_zone
from gmtool.rules.procedures.healing import RollHealing, can_heal
from gmtool.rules.procedures.split import RollSplit

# How many an ability takes that may have several targets.
SEVERAL = 2


class Turn(NamedTuple):
    """One creature about to act."""

    session: Session
    actor: Creature
    place: Combatant
    playbook: Playbook


class Option(NamedTuple):
    worth: float
    move: Move
    targets: tuple[str, ...]
    helps: bool = False
    split: bool = False

    def command(self, session: Session) -> Command:
        if self.split:
            return RollSplit(self.move.side, targets=(self.targets[0], self.targets[-1]))
        return command_for(session, self.move, self.targets, self.helps)


def can_pay(session: Session, payer: Creature, cost: Expense, times: int = 1) -> bool:
    """Nobody pays with the last of what keeps them up."""
    source = cost_source(session, payer, cost.of)
    spare = bool(source and source.tracker and source.tracker.out)
    return left_in(session, source) >= cost.amount * times + spare


def _has_means(turn: Turn, move: Move) -> bool:
    session, actor = turn.session, turn.actor
    if move.side.actor != actor.id and out_word(session, actor := session.creature(move.side.actor)):
        return False
    if move.weapon and not ((item := actor.item(move.weapon)) and item.quantity and not item.broken):
        return False
    if move.ability and move.ability.uses_per_rest:
        ability = next(one for one in actor.abilities if one.id == move.ability.id)
        if any(cautions(session, actor, ability, ())):
            return False
    return not move.costs or all(can_pay(session, actor, cost) for cost in move.costs)


def _is_fresh(turn: Turn, skill: str) -> bool:
    return is_fixed(turn.actor) or not is_repeat(turn.session.ruleset, turn.place, skill)


def _lacks(creature: Creature, move: Move) -> bool:
    status = move.ability and move.ability.effect.status
    return bool(status and all(one.name != status.name for one in creature.statuses))


def _reached(turn: Turn, move: Move, wanted: list[Creature], helps: bool) -> list[Creature]:
    """Whom it touches, if it is meant for the first of `wanted`."""
    session, ability = turn.session, move.ability
    if ability and ability.targets == "zone" and session.fight:
        place = session.fight.combatant(wanted[0].id) or turn.place
        return list(map(session.creature, in_zone(session, turn.actor, ability.effect, place.zone, helps)))
    return wanted[: SEVERAL if ability and ability.targets == "several" else 1]


def _in_care(turn: Turn, move: Move, friends: list[Creature]) -> list[Creature]:
    """A ship's station helps only the ship."""
    return [one for one in friends if move.side.actor in (turn.actor.id, one.id)]


def _attack(turn: Turn, index: int, move: Move, enemies: list[Creature]) -> Option:
    actor, total, targets = turn.actor, 0.0, []
    for target in _reached(turn, move, enemies, helps=False) if move.ability else enemies[:1]:
        if target.health:
            worth = turn.playbook.worths(actor.id, target.id)[index]
            harm = worth.damage + (worth.status if worth.status and _lacks(target, move) else 0)
            total += harm if target.is_enemy != actor.is_enemy else -harm
            targets.append(target.id)
    return Option(total, move, tuple(targets))


def attacks(turn: Turn, enemies: list[Creature]) -> list[Option]:
    """Those that can harm the first of the enemies, the best first."""
    options, splits, armed = [], [], False
    worths = turn.playbook.worths(turn.actor.id, enemies[0].id)
    for index, move in enumerate(turn.playbook.moves[turn.actor.id].attacks):
        if (move.last_resort and armed) or not _has_means(turn, move):
            continue
        armed = armed or bool(move.weapon)
        if _is_fresh(turn, move.side.skill) and (option := _attack(turn, index, move, enemies)).worth > 0:
            options.append(option)
            if worths[index].split and turn.place.actions_left > 1:
                splits.append(option._replace(worth=worths[index].split, split=True))
    if len(options) > 1:
        options.sort(key=lambda option: -option.worth)
    if splits:
        split, best = max(splits, key=lambda option: option.worth), options[0]
        second = next((one.worth for one in options if one.move.side.skill != best.move.side.skill), 0)
        if split.worth > best.worth + second and all(
            can_pay(turn.session, turn.actor, cost, times=2) for cost in split.move.costs
        ):
            options.insert(0, split)
    return options


def boons(turn: Turn, friends: list[Creature], given: set[tuple[str, str]]) -> Iterator[Option]:
    """For the weakest friends who lack it. Each is given once a fight, or nobody might ever attack."""
    for move in turn.playbook.moves[turn.actor.id].boons:
        if not move.ability or (turn.actor.id, move.ability.id) in given:
            continue
        lacking = sorted(
            (one for one in _in_care(turn, move, friends) if _lacks(one, move)), key=lambda one: one.health
        )
        if lacking and _is_fresh(turn, move.side.skill) and _has_means(turn, move):
            targets = tuple(one.id for one in _reached(turn, move, lacking, helps=True))
            yield Option(benefit(move.ability.effect.status) * len(targets), move, targets, helps=True)


def _is_hurt(creature: Creature, reckless: bool) -> bool:
    return creature.health <= (0 if reckless else creature.max_health // 2)


def is_ailing(creature: Creature, reckless: bool) -> bool:
    """Whether one who is still up is worth a healer's action."""
    return _is_hurt(creature, reckless) or (not reckless and bool(creature.afflictions))


def _needs(session: Session, patient: Creature, cure: Cure, reckless: bool) -> bool:
    if cure.treats == HEALTH:
        return _is_hurt(patient, reckless)
    if cure.treats == AFFLICTION:
        return not reckless and any(benefit(one) < 0 for one in patient.afflictions)
    tracker = find_tracker(session.ruleset, patient, cure.treats)
    return bool(tracker and tracker.out and room_for_harm(session, patient, tracker) <= 0)


def healings(turn: Turn, friends: list[Creature], reckless: bool) -> Iterator[Command]:
    """For these friends, who are out or ailing: the worst off first."""
    session, actor = turn.session, turn.actor
    known, friends = turn.playbook.moves[actor.id], sorted(friends, key=lambda one: one.health)
    for move in known.heals:
        hurt = [one for one in _in_care(turn, move, friends) if _is_hurt(one, reckless)]
        if hurt and _is_fresh(turn, move.side.skill) and _has_means(turn, move):
            targets = tuple(one.id for one in _reached(turn, move, hurt, helps=True))
            yield command_for(session, move, targets, helps=True)
    healing = session.ruleset.healing
    for patient in friends if healing and known.cures and _is_fresh(turn, healing.skill) else ():
        for cure in known.cures:
            if _needs(session, patient, cure, reckless) and can_heal(session, actor.id, patient.id):
                yield RollHealing(Side(actor.id, focus=cure.specialization), patient.id)


def _could_go_out(session: Session, roller: Creature, roll: Roll) -> bool:
    """By the push's own cost, the banes that show, and one more."""
    ruleset = session.ruleset
    due: dict[str, int] = {}
    for group in roll.pool:
        for key in (tracker_for(ruleset, roll, cost) for cost in group.bane_costs if cost != ITEM):
            due[key] = due.get(key, 1) + sure_banes(session, group)
    if ruleset.push:
        due[ruleset.push.tracker] = due.get(ruleset.push.tracker, 0) + ruleset.push.stress
    trackers = ((find_tracker(ruleset, roller, key), harm) for key, harm in due.items())
    return any(one and one.out and room_for_harm(session, roller, one) <= harm for one, harm in trackers)


def _is_worth_a_push(session: Session, check: Check, index: int, roller: Creature, reckless: bool) -> bool:
    attack = index if check.rolls[index].attacker else initiator_of(check, index)
    if attack is None:
        return reckless
    if check.patient == roller.id:
        return True
    for hit in hits_of(session, check, attack):
        if hit.victim.id == roller.id:
            harm = harm_in(session.ruleset, hit)
            grave = roller.health - harm <= roller.max_health / 2
            return bool(harm or hit.effect.status or hit.effect.poison) and (reckless or grave)
    return False


def wants_push(session: Session, check: Check, index: int, reckless: bool) -> bool:
    roll = check.rolls[index]
    if not roll.pool or (not reckless and (roll.attack or roll.aims)):
        return False
    roller = session.find(roll.side.actor)
    return (
        isinstance(roller, Character)
        and result_of(check, index).passed is False
        and _is_worth_a_push(session, check, index, roller, reckless)
        and not _could_go_out(session, roller, roll)
        and not push_shortfall(session, roll)
        and not push_obstacle(session, check, index)
    )
