"""From a deed and its targets to the command."""

from collections.abc import Callable

from msgspec.structs import replace

from gmtool.errors import Refusal
from gmtool.model.ability import Ability
from gmtool.model.check import Side
from gmtool.model.creature import Creature
from gmtool.model.session import Session
from gmtool.rules.checks.effects import UseAbility
from gmtool.rules.checks.pools import is_fixed, skill_of
from gmtool.rules.procedures.abilities import RollAbility, in_zone, using
from gmtool.rules.procedures.check import RollCheck, RollMob, is_attack
from gmtool.rules.procedures.healing import RollHealing
from gmtool.rules.procedures.listing import claimed
from gmtool.ui.play.tray.deeds import Deed, does_good
from gmtool.ui.play.tray.forms.form import TrayCommand


def zone_around(
    session: Session, user: Creature, ability: Ability, target: str = "", zone: str = ""
) -> tuple[str, ...]:
    """Those whom it reaches in a zone, or in that of a target."""
    place = session.fight.combatant(target) if session.fight else None
    zone = place.zone if place else zone
    return in_zone(session, user, ability.effect, zone, does_good(ability)) if zone else (target,)


def suited(session: Session, deed: Deed, targets: tuple[str, ...], spent: bool) -> tuple[str, ...]:
    """The targets that go along to another deed. A ward never goes to the foe of the last blow."""
    user, ability = session.creature(deed.side.actor), deed.ability
    if ability is None and skill_of(session.ruleset, deed.side).role == "other":
        return ()
    good = does_good(ability)
    kept = tuple(
        one.id
        for one in filter(None, map(session.find, targets))
        if (one.is_enemy == user.is_enemy) == good or not (good or spent)
    )
    if ability and ability.targets == "zone" and len(kept) == 1:
        return zone_around(session, user, ability, kept[0])
    return kept if ability and ability.targets != "one" else kept[-1:]


def _is_spell_on_friend(session: Session, side: Side, target_id: str) -> bool:
    user, target = session.find(side.actor), session.find(target_id)
    if not (user and target and user.is_enemy == target.is_enemy and is_attack(session.ruleset, side)):
        return False
    skill = session.ruleset.skill(side.skill)
    return bool(skill.requires or skill.attribute_per_character)


def is_meant_as_help(command: Callable[[], TrayCommand]) -> bool:
    try:
        made = command()
    except Refusal:
        return False
    return (
        made.helps
        if isinstance(made, RollCheck | RollAbility | UseAbility)
        else isinstance(made, RollHealing)
    )


def command_for(
    session: Session,
    deed: Deed,
    side: Side,
    targets: tuple[str, ...],
    helps: bool | None = None,
    need: int | None = None,
    open_ended: bool = False,
) -> TrayCommand:
    if deed.ability:
        return using(session, side, deed.ability.id, targets, helps, need)
    if len(targets) > 1:
        raise Refusal("This has one target. Pick an ability that reaches several, or split the pool.")
    target = targets[0] if targets else ""
    if deed.mob:
        if not target:
            raise Refusal("Choose whom they attack.")
        return RollMob(deed.mob, target, side.modifier)
    # All that a foe with fixed values does here is attack, whichever skill was chosen before it.
    if is_fixed(session.find(side.actor)):
        return RollCheck(replace(side, skill="", focus="", attribute=""), need, target)
    helps = _is_spell_on_friend(session, side, target) if helps is None else helps
    return claimed(session.ruleset, RollCheck(side, need, target, open_ended, helps))
