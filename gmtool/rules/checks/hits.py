"""From a hit to lost health."""

from typing import NamedTuple

from msgspec.structs import replace

from gmtool.dice.amounts import Amount
from gmtool.errors import Refusal
from gmtool.model.check import Check
from gmtool.model.creature import Creature, Foe, Item
from gmtool.model.ruleset import Ruleset
from gmtool.model.session import Session
from gmtool.model.tracker import HEALTH
from gmtool.record import LARGEST, Count, Index
from gmtool.rules.checks.benefits import damage_benefit, spare_successes
from gmtool.rules.checks.plan import with_roll
from gmtool.rules.checks.pools import matching_item, usual_attack
from gmtool.rules.checks.results import results
from gmtool.rules.checks.tray import current_check
from gmtool.rules.creatures.statuses import put_status
from gmtool.rules.creatures.trackers import adjust, reading
from gmtool.rules.engine.play import Command, Play
from gmtool.rules.engine.wording import Private, optional
from gmtool.rules.procedures.poison import exposure


class Blow(NamedTuple):
    attacker: Creature
    victim: Creature
    weapons: tuple[Item, ...]
    # The benefit for each extra success that goes into damage because it was not spent otherwise.
    unspent: tuple[str, ...]
    proposal: int


def blow(session: Session, check: Check, index: int) -> Blow | None:
    """The hit that this roll leaves to apply, if any."""
    roll, passed = check.rolls[index], results(check)[index].passed
    roller, target = session.find(roll.side.actor), session.find(roll.target)
    if roller is None or target is None or roll.dealt is not None:
        return None
    if roll.attacker:
        named = tuple(
            item for item in target.gear if item.id in (roll.attacker.items or ()) and not item.broken
        )
        weapons = usual_weapons(session.ruleset, target) if roll.attacker.items is None else named
        return None if passed else _blow(target, roller, weapons, (), 0)
    # With no need to reach, any success hits.
    if not roll.attack or passed is False or (passed is None and not roll.successes):
        return None
    weapons = tuple(item for item in roller.gear if item.id in (roll.side.items or ()))
    # A weapon that broke on this very push still lands its blow.
    weapons = tuple(item for item in weapons if not item.broken or _was_rolled(check, item))
    benefit = damage_benefit(session.ruleset)
    if benefit is None:
        return _blow(roller, target, weapons, (), 0)
    unspent = (benefit.name,) * spare_successes(session.ruleset, check, index)
    return _blow(roller, target, weapons, unspent, roll.spent.count(benefit.name) + len(unspent))


def _was_rolled(check: Check, item: Item) -> bool:
    return any(group.item == item.id for roll in check.rolls for group in roll.pool)


def _blow(
    attacker: Creature, victim: Creature, weapons: tuple[Item, ...], unspent: tuple[str, ...], extra: int
) -> Blow:
    return Blow(attacker, victim, weapons, unspent, min(LARGEST, _base_damage(attacker, weapons) + extra))


def _base_damage(attacker: Creature, weapons: tuple[Item, ...]) -> int:
    return max((item.damage for item in weapons), default=0) or attacker.damage


def usual_weapons(ruleset: Ruleset, attacker: Creature) -> tuple[Item, ...]:
    if not attacker.gear or all(skill.role != "attack" for skill in ruleset.skills):
        return ()
    side = usual_attack(ruleset, attacker)
    item = matching_item(attacker, side.skill, side.focus)
    return (item,) if item else ()


def usual_damage(ruleset: Ruleset, attacker: Creature) -> int:
    return _base_damage(attacker, usual_weapons(ruleset, attacker))


def _spend_coatings(play: Play, hit: Blow, check: Check) -> None:
    # The poison of a hidden foe is as secret as the foe.
    hidden_by = hit.attacker.id if hit.attacker.public_label is None else check.hidden_by
    for weapon in hit.weapons:
        if dose := weapon.coating:
            play.set_item(hit.attacker.id, weapon.id, coating=None)
            put_status(play, hit.victim.id, exposure(play.new_id(), dose, hidden_by))
            unseen = check.secret or isinstance(hit.attacker, Foe)
            play.log("affliction", hit.victim, f" must resist {dose.poison} poison", secret=unseen)


class ApplyDamage(Command, frozen=True):
    """With no amount, the proposal; with no roll, the first hit that is still to apply."""

    amount: Count | Amount | None = None
    roll: Index | None = None

    def apply(self, play: Play) -> str:
        check = current_check(play.session)
        for index, roll in enumerate(check.rolls):
            if self.roll in (None, index) and (hit := blow(play.session, check, index)):
                [rolled] = play.add_up(hit.proposal if self.amount is None else self.amount)
                amount = rolled.total
                play.set_check(
                    with_roll(check, index, replace(roll, dealt=amount, spent=roll.spent + hit.unspent))
                )
                adjust(play, hit.victim.id, HEALTH, -amount, check.hidden_by)
                if amount:
                    _spend_coatings(play, hit, check)
                # The amount counts the extra successes, so it would betray a foe's defense.
                counted = check.show_need or not isinstance(hit.victim, Foe)
                words = f" takes {amount} damage"
                play.log(
                    "damage",
                    hit.victim,
                    words if counted else Private(words, " takes damage"),
                    optional(" from ", hit.attacker),
                    reading(play.session, hit.victim.id, HEALTH),
                    Private(rolled.aside),
                    secret=check.secret,
                    about=[hit.attacker.id],
                    at=0,
                )
                return f"{amount} damage to {hit.victim.label}"
        raise Refusal("The tray holds no hit whose damage is still to apply.")
