"""Statuses, talents, abilities and items in words."""

from gmtool.model.ability import Ability, Effect
from gmtool.model.check import Side
from gmtool.model.creature import Item
from gmtool.model.ruleset import Ruleset
from gmtool.model.status import Ending, Status
from gmtool.rules.creatures.costs import cost_name
from gmtool.rules.creatures.trackers import change_text
from gmtool.rules.engine.wording import counted, series, signed, skill_label

ENDINGS: dict[Ending, str] = {
    "roll": "for one roll",
    "fight": "until the fight ends",
    "scene": "until the scene ends",
    "stretch": "until the next stretch",
    "shift": "until the next shift",
    "day": "until the next day",
    "rest": "until a rest",
}


def endings_of(ruleset: Ruleset) -> list[tuple[str, Ending]]:
    """How a status may end in this game, each after its words."""
    return [
        (words, ending)
        for ending, words in ENDINGS.items()
        if ending not in ("stretch", "shift") or ending in ruleset.time
    ]


def status_text(status: Status) -> str:
    """Its name, and whatever the GM needs to know of it at a glance."""
    words = [status.subject]
    if status.strength is not None:
        words.append("holds" if status.settled else str(status.strength))
    if status.rounds:
        words.append(counted(status.rounds, "round"))
    elif status.tick and status.is_affliction:
        words.append("next round" if status.tick.wait == 1 else f"in {status.tick.wait} rounds")
    name = f"{status.name} {signed(status.modifier)}" if status.modifier else status.name
    details = " ".join(filter(None, words))
    return f"{name}{':' * (not details.isdigit())} {details}" if details else name


def status_details(ruleset: Ruleset, status: Status) -> str:
    """All that it does, and for how long: "+1 on Melee, for 3 rounds"."""
    rolls = f" on {series(list(status.on))}" if status.on else ""
    words = [f"{signed(status.modifier)}{rolls}"] * bool(status.modifier)
    words += [f"{ruleset.expertise.name.lower()}{rolls}"] if status.expert and ruleset.expertise else []
    words += ["when ticked"] * status.optional + [f"armor {status.armor}"] * bool(status.armor)
    if tick := status.tick:
        tracker, pace = ruleset.tracker(tick.tracker), "round" if tick.every == 1 else f"{tick.every} rounds"
        words.append(f"{change_text(tracker, tracker.harm(tick.harm))} every {pace}")
    words += [f"for {counted(status.rounds, 'round')}"] if status.rounds else []
    return ", ".join(filter(None, [*words, ENDINGS.get(status.ends, "")]))


def effect_text(effect: Effect) -> str:
    words = [f"{effect.damage} damage"] * bool(effect.damage)
    words += [f"heals {effect.healing}{' per success' * effect.per_success}"] * bool(effect.healing)
    words += [effect.status.name] if effect.status else []
    return ", ".join(
        [*words, f"{effect.poison.poison} poison {effect.poison.potency}"] if effect.poison else words
    )


def costs_text(ruleset: Ruleset, ability: Ability) -> str:
    return ", ".join(f"{cost.amount} {cost_name(ruleset, cost)}" for cost in ability.costs)


def ability_details(ruleset: Ruleset, ability: Ability) -> str:
    """All but its text, and how often it has been used."""
    roll = skill_label(Side("", ability.skill, ability.focus, ability.attribute))
    words = [f"{roll} {signed(ability.modifier)}" if ability.modifier else roll]
    words += [f"{ruleset.need_name} {ability.need}"] * (ability.need is not None)
    words += [{"one": "one target", "zone": "a zone"}.get(ability.targets, ""), effect_text(ability.effect)]
    words += [f"costs {costs_text(ruleset, ability)}"] * bool(ability.costs)
    words += [f"{ability.uses_per_rest} per rest"] * bool(ability.uses_per_rest)
    return " · ".join(filter(None, words))


def item_details(item: Item) -> list[str]:
    """All but its quantity and its bonus."""
    words = [
        item.used_for,
        f"damage {item.damage}" * bool(item.damage),
        f"uses {item.ammunition}" * bool(item.ammunition),
    ]
    words += [
        ("armor, worn" if item.worn else "armor") * item.is_armor,
        "special" * item.special,
        f"rare d{item.rare_die}" * bool(item.rare_die),
        item.material,
    ]
    return list(filter(None, [*words, "broken" * item.broken]))
