"""What the GM wants to recall about a creature without opening its sheet."""

from gmtool.model.creature import Creature, Foe
from gmtool.model.ruleset import Ruleset
from gmtool.rules.checks.hits import usual_damage
from gmtool.rules.creatures.foe_values import values_in_use
from gmtool.rules.engine.wording import unbroken
from gmtool.ui.widgets.text import shortened


def short_label(creature: Creature, most: int = 28) -> str:
    """A foe's number is never what gives way."""
    if len(label := creature.label) <= most:
        return label
    number = label.removeprefix(creature.name)
    return shortened(creature.name, most - len(number)) + number


def foe_values(ruleset: Ruleset, foe: Foe) -> str:
    values = [f"{key.title()} {getattr(foe, key)}" for key in values_in_use(ruleset, foe.rolls_dice)]
    if foe.rolls_dice:
        values[:0] = [f"{name} {training.rank}" for name, training in foe.skills.items() if training.rank]
    values.append(f"Damage {usual_damage(ruleset, foe)}")
    return " · ".join(map(unbroken, values))


def briefing(ruleset: Ruleset, creature: Creature) -> list[str]:
    lines = [creature.notes.strip()]
    if isinstance(creature, Foe):
        lines.insert(0, foe_values(ruleset, creature))
        if creature.alias:
            lines.append(f"The players know it as {creature.public_label or creature.alias}")
    return list(filter(None, lines))
