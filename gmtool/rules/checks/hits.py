"""From a hit to lost health. Until it is dealt or dismissed, a hit is worked out afresh."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from gmtool.dice.amounts import Amount, Rolled, added_up, dice_of, plus
from gmtool.dice.die import SKILL
from gmtool.dice.pool import Group, Pool, checked
from gmtool.errors import Refusal
from gmtool.model.ability import Effect
from gmtool.model.check import Check, Roll
from gmtool.model.creature import Creature, Foe, Item
from gmtool.model.ruleset import Ruleset
from gmtool.model.session import Session
from gmtool.model.tracker import HEALTH
from gmtool.record import MOST_DICE, Count, Index
from gmtool.rules.checks.pools import matching_item, usual_attack
from gmtool.rules.checks.results import damage_benefit, spare_successes, with_roll
from gmtool.rules.checks.tray import current_check
from gmtool.rules.checks.waiting import drop_finished_checks, has_hits, undealt_hits
from gmtool.rules.creatures.describing import effect_text
from gmtool.rules.creatures.statuses import give_status, put_status
from gmtool.rules.creatures.trackers import adjust, reading
from gmtool.rules.engine.play import Command, Play
from gmtool.rules.engine.records import by_id
from gmtool.rules.engine.wording import Private, dice_text, listed, optional
from gmtool.rules.procedures.poison import exposure


class Hit(NamedTuple):
    attacker: Creature
    victim: Creature
    effect: Effect
    weapons: tuple[Item, ...] = ()
    # Damage from extra successes.
    extra: int = 0
    # The house rules roll the armor.
    rolls_armor: bool = False
    # Where it waits.
    check: str = ""
    roll: int = 0
    # An amount of the GM's, in place of the sum.
    by_hand: int | Amount | None = None

    @property
    def armor(self) -> int:
        return self.victim.armor if self.by_hand is None and (self.effect.damage or self.extra) else 0

    @property
    def proposal(self) -> int | Amount:
        """Armor that is rolled is still to come off."""
        if self.by_hand is not None:
            return self.by_hand
        return plus(self.effect.damage, self.extra - (0 if self.rolls_armor else self.armor))

    @property
    def damage_text(self) -> str:
        """How its damage comes about."""
        damage = f"{self.effect.damage}{f' + {self.extra} extra' * bool(self.extra)}"
        if self.armor:
            damage += f" − {dice_text(self.armor)} of armor" if self.rolls_armor else f" − {self.armor} armor"
        return damage

    @property
    def sum_text(self) -> str:
        """With what comes with the damage."""
        damage = self.damage_text
        coatings = [f"{item.coating.poison} poison" for item in self.weapons if item.coating]
        rest = effect_text(replace(self.effect, damage=0, healing=0))
        return ", ".join(filter(None, [damage * bool(self.effect.damage or not rest), rest, *coatings]))


def usual_weapons(ruleset: Ruleset, attacker: Creature) -> tuple[Item, ...]:
    if not attacker.gear or all(skill.role != "attack" for skill in ruleset.skills):
        return ()
    side = usual_attack(ruleset, attacker)
    item = matching_item(attacker, side.skill, side.focus)
    return (item,) if item else ()


def _base_damage(attacker: Creature, weapons: tuple[Item, ...]) -> int:
    return max((item.damage for item in weapons), default=0) or attacker.damage


def usual_damage(ruleset: Ruleset, attacker: Creature) -> int:
    return _base_damage(attacker, usual_weapons(ruleset, attacker))


def _weapons(ruleset: Ruleset, check: Check, roll: Roll, attacker: Creature) -> tuple[Item, ...]:
    named = (roll.attacker or roll.side).items
    if named is None:
        return usual_weapons(ruleset, attacker)
    # A weapon that broke on this very push still lands its blow.
    rolled = {group.item for one in check.rolls for group in one.pool}
    return tuple(
        item for item in attacker.gear if item.id in named and (not item.broken or item.id in rolled)
    )


def hits_of(session: Session, check: Check, index: int) -> list[Hit]:
    """Those that this roll leaves waiting."""
    roll, hits = check.rolls[index], []
    for attacker_id, victim_id, extra in undealt_hits(check, index) if has_hits(roll) else ():
        if (attacker := session.find(attacker_id)) and (victim := session.find(victim_id)):
            weapons = () if roll.effect else _weapons(session.ruleset, check, roll, attacker)
            effect, benefit = (
                roll.effect or Effect(_base_damage(attacker, weapons)),
                damage_benefit(session.ruleset),
            )
            adds = benefit and roll.side.fixed is None and (effect.damage or roll.effect is None)
            # Extra successes go into damage unless they are spent otherwise.
            extra = (
                max(0, extra - len(roll.spent) + roll.spent.count(benefit.name)) if adds and benefit else 0
            )
            rolled = session.house_rules.armor_is_rolled
            hits.append(Hit(attacker, victim, effect, weapons, extra, rolled, check.id, index))
    return hits


def waiting_hits(session: Session) -> list[Hit]:
    """Those of the latest check first."""
    return [
        hit
        for check in session.checks
        for index in range(len(check.rolls))
        for hit in hits_of(session, check, index)
    ]


def _armor_dice(ruleset: Ruleset, hit: Hit) -> Pool:
    if not hit.rolls_armor:
        return ()
    count = min(MOST_DICE, hit.armor)
    return checked(
        [Group(SKILL, f"{hit.victim.label}: Armor", ruleset.die, count, by_gm=isinstance(hit.victim, Foe))]
    )


def damages(play: Play, hits: Sequence[Hit]) -> list[Rolled]:
    """What each comes to, with the dice of all of them in one throw."""
    pools = [
        (dice_of(hit.proposal, isinstance(hit.attacker, Foe)), _armor_dice(play.ruleset, hit)) for hit in hits
    ]
    fallen, results = play.throw(tuple(group for both in pools for pool in both for group in pool)), []
    for hit, (_, armor) in zip(hits, pools, strict=True):
        total, text = added_up(hit.proposal, fallen)
        if armor:
            stopped = next(fallen).successes
            total, text = (
                max(0, total - stopped),
                "; ".join(filter(None, [text, f"armor, which stops {stopped}"])),
            )
        results.append(Rolled(total, text))
    return results


def _poison(play: Play, hit: Hit, amount: int, hidden_by: str) -> None:
    """It needs a wound, unless the hit is nothing but the poison."""
    doses = [hit.effect.poison] if hit.effect.poison and (amount or not hit.effect.damage) else []
    for weapon in hit.weapons if amount else ():
        if dose := by_id(play.creature(hit.attacker.id).gear, weapon.id, "item").coating:
            play.set_item(hit.attacker.id, weapon.id, coating=None)
            doses.append(dose)
    # The poison of a hidden foe is as secret as the foe.
    hidden_by = hit.attacker.id if hit.attacker.public_label is None else hidden_by
    for dose in doses:
        put_status(play, hit.victim.id, exposure(play.new_id(), dose, hidden_by))
        unseen = bool(hidden_by) or isinstance(hit.attacker, Foe)
        play.log("affliction", hit.victim, f" must resist {dose.poison} poison", secret=unseen)


def deal(play: Play, hit: Hit, damage: Rolled, hidden_by: str, counted: bool, how: str) -> None:
    """`counted` is whether the players may learn the amount, and `how` tells the GM where it came from."""
    at, victim, status = len(play.entries), hit.victim, hit.effect.status
    adjust(play, victim.id, HEALTH, -damage.total, hidden_by)
    _poison(play, hit, damage.total, hidden_by)
    if status:
        give_status(play, victim.id, status, hidden_by)
    if not play.is_watched:
        return
    wounds = bool(damage.total or hit.effect.damage or not (status or hit.effect.poison))
    words = f" takes {damage.total} damage" if wounds else " is hit"
    play.log(
        "damage",
        victim,
        words if counted or not wounds else Private(words, " takes damage"),
        Private(f" ({how}{damage.aside})" * bool(how)),
        optional(" from ", hit.attacker),
        f", and is {status.name}" if status else "",
        Private(damage.aside * (not how)),
        reading(play.session, victim.id, HEALTH),
        secret=bool(hidden_by),
        about=[hit.attacker.id],
        at=at,
    )


def shows_damage(check: Check, victim: Creature) -> bool:
    """The amount counts the extra successes and the armor, so it would betray a foe's values."""
    return check.show_need or not isinstance(victim, Foe)


class HitCommand(Command, frozen=True, kw_only=True):
    """It is about the latest waiting hit that fits what is named, or with `every`, all of them."""

    check: str = ""
    roll: Index | None = None
    victim: str = ""
    every: bool = False

    def hits(self, session: Session) -> list[Hit]:
        check = self.check or (current_check(session).id if self.roll is not None else "")
        hits = [
            hit
            for hit in waiting_hits(session)
            if check in ("", hit.check)
            and self.roll in (None, hit.roll)
            and self.victim in ("", hit.victim.id)
        ]
        if not hits:
            raise Refusal("No hit is waiting.")
        return hits if self.every else hits[:1]


def _settled(play: Play, hit: Hit, amount: int | None) -> Check:
    check = current_check(play.session, hit.check)
    roll, benefit = check.rolls[hit.roll], damage_benefit(play.ruleset)
    if benefit and hit.extra and amount is not None:
        roll = replace(
            roll, spent=roll.spent + (benefit.name,) * spare_successes(play.ruleset, check, hit.roll)
        )
    play.set_check(with_roll(check, hit.roll, replace(roll, dealt={**roll.dealt, hit.victim.id: amount})))
    return check


class ApplyDamage(HitCommand, frozen=True):
    """An amount of the GM's is dealt as it is, with no armor taken off."""

    amount: Count | Amount | None = None
    # With `every`: the GM's amounts for single hits, by their place in the list.
    amounts: dict[Index, Count | Amount] = {}

    def apply(self, play: Play) -> str:
        hits = [hit._replace(by_hand=self.amounts.get(at)) for at, hit in enumerate(self.hits(play.session))]
        return self.deal_all(play, hits)

    def deal_all(self, play: Play, hits: list[Hit]) -> str:
        amounts = damages(play, hits) if self.amount is None else play.add_up(self.amount) * len(hits)
        for hit, damage in zip(hits, amounts, strict=True):
            check = _settled(play, hit, damage.total)
            how = hit.damage_text if play.is_watched and self.amount is None and hit.armor else ""
            deal(play, hit, damage, check.hidden_by, shows_damage(check, hit.victim), how)
        drop_finished_checks(play)
        return (
            f"{amounts[0].total} damage to {hits[0].victim.label}"
            if len(hits) == 1
            else f"Deal {len(hits)} hits"
        )


class DismissHit(HitCommand, frozen=True):
    def apply(self, play: Play) -> str:
        hits = self.hits(play.session)
        for hit in hits:
            _settled(play, hit, None)
        drop_finished_checks(play)
        return play.log(
            "damage", f"Dismiss the hit on {listed(hit.victim for hit in hits).text}", secret=True
        )
