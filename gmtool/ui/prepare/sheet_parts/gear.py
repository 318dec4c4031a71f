"""A creature's items."""

from msgspec.structs import replace

from gmtool.model.creature import Creature, Item
from gmtool.model.ruleset import Ruleset
from gmtool.record import LARGEST, MOST_DICE
from gmtool.rules.engine.play import random_id
from gmtool.ui.prepare.sheet_parts.level_and_maximum import LevelAndMaximum
from gmtool.ui.prepare.sheet_parts.pips_and_chips import TickBox
from gmtool.ui.prepare.sheet_parts.rows import RemovableRow, RowList
from gmtool.ui.widgets.controls import Choice, line_edit
from gmtool.ui.widgets.stepper import Stepper

_COLUMNS = (("Original bonus", 84), ("Bonus now", 76), ("Special", 44), ("Used for", 176), ("Damage", 88))
_MATERIAL = ("Material", 96)


def _choice(name: str, options: list[tuple[str, str]], value: str) -> Choice[str]:
    """A value that the game does not list, from an imported sheet, is offered too."""
    listed = any(value == known for _, known in options)
    choice = Choice(name, options if listed else [*options, (value, value)])
    choice.choose(value)
    return choice


def _uses(ruleset: Ruleset) -> list[tuple[str, str]]:
    """Each begins with its own name, so that typing finds it."""
    uses = [("No skill", "")]
    for skill in ruleset.skills:
        uses.append((skill.name, skill.name))
        uses += [(f"{known.name} ({skill.name})", known.name) for known in skill.specializations]
    return uses


class _ItemRow(RemovableRow):
    def __init__(self, ruleset: Ruleset, item: Item) -> None:
        super().__init__()
        assert ruleset.gear is not None
        self.item = item
        self._name = line_edit("Item name", item.name)
        self._name.setCursorPosition(0)
        self.bonus = LevelAndMaximum(
            ("Bonus now", "Original bonus"), item.bonus, item.max_bonus, (0, MOST_DICE)
        )
        hint = f"Its gear dice are d{ruleset.gear.special_die.sides}"
        self._special = TickBox("Special", item.special, hint, "star", 0)
        self._used_for = _choice("Used for", _uses(ruleset), item.used_for)
        self._damage = Stepper("Item damage", 0, LARGEST, item.damage, caption=False)
        self.fields = [
            self._name,
            self.bonus.most,
            self.bonus.level,
            self._special,
            self._used_for,
            self._damage,
        ]
        self._material = None
        if ruleset.mending:
            materials = [("Other", ""), *((known.name, known.name) for known in ruleset.mending.materials)]
            self._material = _choice("Material", materials, item.material)
            self.fields.append(self._material)

    def read(self) -> Item:
        return replace(
            self.item,
            name=self._name.text().strip(),
            bonus=self.bonus.level.value(),
            max_bonus=self.bonus.most.value(),
            special=self._special.isChecked(),
            used_for=self._used_for.value(),
            damage=self._damage.value(),
            material=self._material.value() if self._material else self.item.material,
        )


class GearList(RowList[_ItemRow]):
    def __init__(self, ruleset: Ruleset, gear: tuple[Item, ...]) -> None:
        super().__init__(
            "Gear",
            "item",
            (*_COLUMNS, _MATERIAL) if ruleset.mending else _COLUMNS,
            (_ItemRow(ruleset, item) for item in gear),
            lambda: _ItemRow(ruleset, Item(random_id(), "")),
        )

    def read(self) -> tuple[Item, ...]:
        """Without the rows that were left blank."""
        items = (one.read() for one in self.rows)
        return tuple(item for item in items if item != Item(item.id, ""))

    def follow(self, creature: Creature) -> None:
        for one in self.rows:
            if item := creature.item(one.item.id):
                one.bonus.follow(item.bonus)
