"""What a creature can do: its weapons, its abilities and its best skills, each with its chance."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from gmtool.errors import Refusal
from gmtool.model.ability import Ability, Expense
from gmtool.model.check import Side
from gmtool.model.creature import Creature, Foe
from gmtool.model.ruleset import Ruleset
from gmtool.model.session import Session
from gmtool.rules.checks.chances import roll_chance
from gmtool.rules.checks.plan import Plan
from gmtool.rules.checks.pools import attack_with, is_fixed, matching_item, usual_attack
from gmtool.rules.checks.rolling import RollCommand
from gmtool.rules.creatures.costs import cost_name, cost_source, left_in, shortfall
from gmtool.rules.creatures.describing import ability_details, item_details
from gmtool.rules.creatures.standing import lineup, out_word
from gmtool.rules.engine.play import Command
from gmtool.rules.engine.wording import percent
from gmtool.rules.procedures.abilities import RollAbility, weapons_of
from gmtool.ui.play.tray.chip_row import ChipNote, ChipWords

MOST_SKILLS = 9


class Deed(NamedTuple):
    name: str
    # The skill, the attribute and the weapon. A foe with fixed values attacks with no skill.
    side: Side
    about: str = ""
    ability: Ability | None = None
    costs: tuple[Expense, ...] = ()
    # All who attack together.
    mob: tuple[str, ...] = ()

    @property
    def key(self) -> Side | str:
        return self.ability.id if self.ability else self.name if self.mob else self.side

    @property
    def is_rolled(self) -> bool:
        return self.ability is None or self.ability.is_rolled

    def details(self, ruleset: Ruleset) -> str:
        return ability_details(ruleset, self.ability) if self.ability else self.about

    def cost(self, session: Session, user: Creature) -> ChipNote:
        """For a weapon, the shots that it has left. It warns if it cannot be paid."""
        words = [
            f"{cost.amount} {cost_name(session.ruleset, cost)}"
            if self.ability
            else f"{left_in(session, cost_source(session, user, cost.of))} left"
            for cost in self.costs
        ]
        if self.ability and self.ability.uses_per_rest:
            words.append(f"{max(0, self.ability.uses_per_rest - self.ability.used)} left")
        used_up = self.ability and 0 < (self.ability.uses_per_rest or 0) <= self.ability.used
        falls_short = bool(used_up) or any(shortfall(session, user, cost) for cost in self.costs)
        return ChipNote(", ".join(words), falls_short)


def mob_of(session: Session, foe: Creature) -> tuple[str, ...]:
    """Those of its kind that can attack with it. The hidden do not join the seen."""
    return tuple(
        one.id
        for one, place, _ in (lineup(session) if isinstance(foe, Foe) else ())
        if (one.name, one.is_enemy, one.public_label is None)
        == (foe.name, foe.is_enemy, foe.public_label is None)
        and isinstance(one, Foe)
        and not (place.reserve or out_word(session, one))
    )


def mob_deeds(session: Session, foe: Creature) -> list[Deed]:
    """One, or none."""
    mob = mob_of(session, foe)
    if len(mob) < 2 or all(skill.role != "attack" for skill in session.ruleset.skills):
        return []
    about = f"Each {foe.name} makes its usual attack on one target"
    return [Deed(f"All {len(mob)} attack", usual_attack(session.ruleset, foe), about, mob=mob)]


def _attacks(ruleset: Ruleset, creature: Creature) -> Iterator[Deed]:
    weapons = weapons_of(ruleset, creature)
    for item in weapons:
        costs = (Expense(item.ammunition),) * bool(item.ammunition)
        side = attack_with(ruleset, creature, (item.id,))
        yield Deed(item.name, side, " · ".join(item_details(item)), costs=costs)
    if not weapons and is_fixed(creature) and any(skill.role == "attack" for skill in ruleset.skills):
        yield Deed("Attack", usual_attack(ruleset, creature), f"damage {creature.damage}")


def _best_skills(ruleset: Ruleset, creature: Creature) -> Iterator[Deed]:
    for skill in sorted(ruleset.skills, key=lambda skill: -creature.training(skill.name).rank):
        training = creature.training(skill.name)
        if training.rank or training.expert:
            known = [one for one in skill.specializations if one.name in training.specializations]
            yield from [
                Deed(one.name, Side(creature.id, skill.name, one.name), one.summary) for one in known
            ] or [Deed(skill.name, Side(creature.id, skill.name), skill.summary)]


def own_deeds(ruleset: Ruleset, creature: Creature) -> list[Deed]:
    deeds = list(_attacks(ruleset, creature))
    armed = {(deed.side.skill, deed.side.focus) for deed in deeds}
    deeds += [
        Deed(one.name, Side(creature.id, one.skill, one.focus, one.attribute), one.text, one, one.costs)
        for one in creature.abilities
    ]
    skills = () if is_fixed(creature) else _best_skills(ruleset, creature)
    return deeds + [deed for deed in skills if (deed.side.skill, deed.side.focus) not in armed][:MOST_SKILLS]


def usual_spell(session: Session, creature: Creature, side: Side) -> str:
    """The id of the first harmful ability that it can pay for and that rolls this, unless a weapon does."""
    if is_fixed(creature) or matching_item(creature, side.skill, side.focus):
        return ""
    spells = (
        one.id
        for one in creature.abilities
        if (one.skill, one.focus, one.attribute) == (side.skill, side.focus, "")
        and one.effect.harms
        and not (one.uses_per_rest or any(shortfall(session, creature, cost) for cost in one.costs))
    )
    return next(spells, "")


def does_good(ability: Ability | None) -> bool:
    """Whether it is plainly meant for friends."""
    if ability is None or ability.effect.harms:
        return False
    status = ability.effect.status
    boon = status and (
        status.armor or status.expert or status.modifier > 0 or (status.tick and status.tick.harm < 0)
    )
    return bool(ability.effect.healing or boon)


def chance_of(plan: Plan, doer: str) -> str:
    """Where it is the target who rolls, that of the defense failing."""
    roll = plan.check.rolls[0]
    chance = roll_chance(plan.check, roll)
    used = plan.inputs.used if isinstance(plan.inputs, RollAbility) else None
    return percent(chance if roll.side.actor in (doer, used and used.crew) else 1 - chance)


def deed_words(session: Session, deed: Deed, plan: Plan | None) -> ChipWords:
    chance, pool = (chance_of(plan, deed.side.actor), plan.explanations[0]) if plan else ("", "")
    lines = dict.fromkeys((deed.name, deed.details(session.ruleset), pool, deed.about))
    return ChipWords(chance, "\n".join(filter(None, lines)))


class DeedOdds:
    """Chances and costs are worked out when a chip comes into sight, and kept until their grounds change."""

    def __init__(self) -> None:
        self._grounds: object = None
        self._known: dict[Side | str, ChipWords] = {}
        self._costs: dict[Side | str, ChipNote] = {}

    def rest_on(self, *grounds: object) -> None:
        if grounds != self._grounds:
            self._grounds, self._known, self._costs = grounds, {}, {}

    def cost(self, session: Session, user: Creature, deed: Deed) -> ChipNote:
        if deed.key not in self._costs:
            self._costs[deed.key] = deed.cost(session, user)
        return self._costs[deed.key]

    def words(self, session: Session, deed: Deed, command: Callable[[], Command]) -> ChipWords:
        if (key := deed.key) not in self._known:
            try:
                made = None if deed.mob else command()
                plan = made.plan(session) if isinstance(made, RollCommand) else None
                self._known[key] = deed_words(session, deed, plan)
            except Refusal:
                self._known[key] = deed_words(session, deed, None)._replace(figure="–")
        return self._known[key]
