"""The fields of an item."""

from collections.abc import Callable

from msgspec.structs import replace

from gmtool.model.creature import Creature, Item
from gmtool.model.ruleset import Ruleset
from gmtool.record import MOST_DICE
from gmtool.rules.engine.wording import single_spaced
from gmtool.ui.prepare.sheet_parts.editor import Editor, NameBox, choice_of, number
from gmtool.ui.prepare.sheet_parts.level_and_maximum import LevelAndMaximum
from gmtool.ui.widgets.controls import check_box


def _uses(ruleset: Ruleset) -> list[tuple[str, str]]:
    """Each begins with its own name, so that typing finds it."""
    uses = [("No skill", "")]
    for skill in ruleset.skills:
        uses.append((skill.name, skill.name))
        uses += [(f"{known.name} ({skill.name})", known.name) for known in skill.specializations]
    return uses


class ItemEditor(Editor[Item]):
    """An item has one bonus: its armor if it is armor, and otherwise its gear dice."""

    def __init__(self, ruleset: Ruleset, item: Item, owner: Callable[[], Creature]) -> None:
        super().__init__(item, "Item")
        self._ruleset = ruleset
        self._quantity = number("Quantity", item.quantity)
        self._used_for = choice_of("Used for", _uses(ruleset), item.used_for)
        self._damage = number("Item damage", item.damage)
        self._ammunition = NameBox(
            "Ammunition",
            item.ammunition,
            "No ammunition",
            lambda: (one.name for one in owner().gear if one.id != item.id),
        )
        self._is_armor = check_box(
            "It is armor", item.is_armor, "Its bonus comes off each hit while it is worn"
        )
        self._worn = check_box("Worn", item.worn or not item.is_armor)
        self._bonus = LevelAndMaximum(
            ("Bonus now", "Original bonus"), item.bonus, item.max_bonus, (0, MOST_DICE)
        )
        hint = f"Its gear dice are d{ruleset.special_die.sides}" if ruleset.special_die else ""
        self._special = check_box("Special", item.special, hint)
        rare = [(f"d{sides}", str(sides)) for sides in ruleset.rare_dice]
        self._rare_die = choice_of("Rare die", [("None", ""), *rare], str(item.rare_die or ""))
        materials = (
            [(known.name, known.name) for known in ruleset.mending.materials] if ruleset.mending else []
        )
        self._material = choice_of("Material", [("Other", ""), *materials], item.material)

        self.line("Name", self.name)
        self.line("Quantity", self._quantity)
        self.line("Used for", self._used_for, "Damage", self._damage)
        self.line("Uses up", self._ammunition, "one with each attack")
        self.line("Armor", self._is_armor, self._worn)
        self._bonus_line = self.line(
            "Bonus",
            self._bonus.most,
            "when whole, now",
            self._bonus.level,
            *[self._special] * bool(ruleset.special_die),
        )
        if ruleset.rare_dice:
            self.line("Rare die", self._rare_die)
        if ruleset.mending:
            self.line("Material", self._material)
        self._is_armor.toggled.connect(self._follow_armor)
        self._follow_armor()

    def _follow_armor(self) -> None:
        is_armor = self._is_armor.isChecked()
        self._worn.setVisible(is_armor)
        self.form.setRowVisible(self._bonus_line, is_armor or bool(self._ruleset.gear))
        self.form.labelForField(self._bonus_line).setProperty("text", "Stops" if is_armor else "Gear dice")

    def shown(self) -> Item:
        is_armor = self._is_armor.isChecked()
        has_bonus = is_armor or bool(self._ruleset.gear)
        return replace(
            self.thing,
            name=single_spaced(self.name.text()),
            quantity=self._quantity.value(),
            bonus=self._bonus.level.value() * has_bonus,
            max_bonus=self._bonus.most.value() * has_bonus,
            special=self._special.isChecked(),
            rare_die=int(self._rare_die.value() or 0) or None,
            used_for=self._used_for.value(),
            damage=self._damage.value(),
            ammunition=self._ammunition.value(),
            is_armor=is_armor,
            worn=is_armor and self._worn.isChecked(),
            material=self._material.value(),
        )
