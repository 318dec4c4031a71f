"""The controls for dice that belong to no creature."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from gmtool.model.check import LooseDice
from gmtool.model.ruleset import Ruleset
from gmtool.record import MOST_DICE
from gmtool.ui.widgets.controls import Button, Choice
from gmtool.ui.widgets.stepper import Stepper
from gmtool.ui.widgets.text import shortened


class LooseDiceControls:
    def __init__(self, ruleset: Ruleset, on_change: Callable[[], object]) -> None:
        names = (["Attribute", "Skill"] if ruleset.push else ["Dice"]) + ["Gear"] * bool(ruleset.gear)
        self._counts = {
            name: Stepper(name, 0, MOST_DICE, {"Gear": 0, "Skill": 2}.get(name, 3)) for name in names
        }
        sources = [ruleset.tracker(kind.dice_from) for kind in ruleset.die_kinds if kind.dice_from]
        self._levels = {one.key: Stepper(shortened(one.name, 14), 0, MOST_DICE) for one in sources}
        rare = [(f"Rare d{sides}", (sides,)) for sides in ruleset.rare_dice]
        self._rare = Choice[tuple[int, ...]]("Rare die", [("No rare die", ()), *rare])
        self._expert = Button(ruleset.expertise.name if ruleset.expertise else "", on_change, checkable=True)
        steppers = [*self._counts.values(), *self._levels.values()]
        for signal in (self._rare.picked, *(stepper.stepped for stepper in steppers)):
            signal.connect(lambda: on_change())
        # Those that this game has a use for.
        self.widgets: list[QWidget] = [
            *steppers,
            *[self._rare] * bool(rare),
            *[self._expert] * bool(ruleset.expertise),
        ]

    def read(self) -> LooseDice:
        counts = {name: stepper.value() for name, stepper in self._counts.items()}
        return LooseDice(
            counts.get("Attribute", counts.get("Dice", 0)),
            counts.get("Skill", 0),
            counts.get("Gear", 0),
            self._expert.isChecked(),
            self._rare.value(),
            {key: stepper.value() for key, stepper in self._levels.items() if stepper.value()},
        )

    def load(self, loose: LooseDice) -> None:
        counts = {"Attribute": loose.attribute, "Skill": loose.skill, "Gear": loose.gear}
        for name, stepper in self._counts.items():
            stepper.set_value(counts.get(name, loose.attribute + loose.skill))
        for key, stepper in self._levels.items():
            stepper.set_value(loose.levels.get(key, 0))
        self._rare.choose(loose.rare)
        self._expert.setChecked(loose.expert)
