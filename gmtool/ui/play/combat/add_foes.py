"""Adding copies of a foe from the library, or of a quick one."""

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from gmtool.model.creature import Foe
from gmtool.model.fight import MOST_FOES
from gmtool.record import LARGEST
from gmtool.rules.combat.foes import AddFoes, blank_foe
from gmtool.rules.creatures.foe_values import values_in_use
from gmtool.rules.engine.wording import folded
from gmtool.ui.context import Context
from gmtool.ui.widgets.controls import Choice, check_box, line_edit
from gmtool.ui.widgets.popover import Popover
from gmtool.ui.widgets.stepper import Stepper

_VALUES = ("attack", "defense", "other", "damage")


class AddFoesPopover(Popover):
    def __init__(self, context: Context, parent: QWidget) -> None:
        super().__init__(parent, "Add foes", "Add", self._add)
        self._context = context
        session, blank = context.session, blank_foe("Foe")
        library = [(foe.name, foe) for foe in sorted(session.library, key=lambda foe: folded(foe.name))]
        self.source = Choice[Foe | None]("From the library", [("A quick foe", None), *library])
        self.name = line_edit("Name", placeholder=blank.name)
        self.count = Stepper("How many", 1, MOST_FOES, 1, caption=False, dice=True)
        self.health = Stepper(context.ruleset.health_name, 1, LARGEST, blank.health, caption=False, dice=True)
        self.values = {
            key: Stepper(key.title(), 0, LARGEST, getattr(blank, key), caption=False) for key in _VALUES
        }
        zones = session.fight.zones if session.fight else ()
        self.zone = Choice("Zone", [("No zone", ""), *((zone, zone) for zone in zones)])
        self.revealed, self.reserve, self.ally = (
            check_box("Seen at once"),
            check_box("In reserve"),
            check_box("Ally"),
        )

        self.add("Who", self.source)
        self.add("Name", self.name)
        self.add("How many", self.count)
        self.add(context.ruleset.health_name, self.health)
        for key, stepper in self.values.items():
            self.add(key.title(), stepper)
        if zones:
            self.add("Zone", self.zone)
        for box in (self.revealed, self.reserve, self.ally):
            self.add("", box)
        self.source.currentIndexChanged.connect(self._show_source)
        context.controller.dice_wanted.connect(self.close)
        self.name.setFocus()

    def _show_source(self) -> None:
        foe = self.source.value() or blank_foe("")
        self.name.setText(foe.name)
        self.health.set_value(foe.max_health)
        self.ally.setChecked(foe.ally)
        in_use = (*values_in_use(self._context.ruleset, foe.rolls_dice), "damage")
        for key, stepper in self.values.items():
            stepper.set_value(getattr(foe, key))
            stepper.setEnabled(key in in_use)

    def _add(self) -> bool:
        foe = replace(
            self.source.value() or blank_foe(""),
            name=self.name.text().strip() or self.name.placeholderText(),
            ally=self.ally.isChecked(),
            **{key: stepper.value() for key, stepper in self.values.items()},
        )
        hidden = not self.revealed.isChecked()
        count, health = self.count.box.value(), self.health.box.value()
        return self._context.dispatch(
            AddFoes(foe, count, self.zone.value(), self.reserve.isChecked(), hidden, health)
        )
