"""The optional talents and statuses that could count in a roll."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QCheckBox, QMenu, QWidget

from gmtool.model.check import Side
from gmtool.model.creature import Creature
from gmtool.model.ruleset import Ruleset
from gmtool.model.status import Status
from gmtool.rules.creatures.describing import status_details, status_text
from gmtool.rules.creatures.statuses import applies_to
from gmtool.ui.widgets.controls import add_item, check_box, menu_button
from gmtool.ui.widgets.text import literal, shortened, tip

# The rest are in a menu.
MOST_BOXES = 2


class OptionalTalents:
    def __init__(self, on_change: Callable[[], object]) -> None:
        self._on_change = on_change
        self.ticked: tuple[str, ...] = ()
        self._offered: list[Status] = []
        self._boxes: list[QCheckBox] = [check_box("") for _ in range(MOST_BOXES)]
        self._rest = menu_button(
            "Talents", self._fill_menu, "More that could count in this roll", role="picker"
        )
        self.widgets: list[QWidget] = [*self._boxes, self._rest]
        for at, box in enumerate(self._boxes):
            box.clicked.connect(partial(self._toggle, at))

    def _toggle(self, at: int, checked: bool = False) -> None:
        self.ticked = tuple(sorted({*self.ticked} ^ {self._offered[at].name}))
        self._on_change()

    def _fill_menu(self, menu: QMenu) -> None:
        for at, status in list(enumerate(self._offered))[MOST_BOXES:]:
            add_item(menu, status_text(status), partial(self._toggle, at), status.name in self.ticked)

    def offer(self, ruleset: Ruleset, creature: Creature | None, side: Side, defending: bool) -> None:
        known = (*creature.talents, *creature.statuses) if creature else ()
        self._offered = [
            one
            for one in known
            if one.optional and applies_to(one, replace(side, ticked=(one.name,)), defending)
        ]
        for box, status in zip(self._boxes, self._offered, strict=False):
            box.setText(literal(shortened(status_text(status), 24)))
            box.setToolTip(tip(f"{status.name}: {status_details(ruleset, status)}\n{status.text}".strip()))
            box.setChecked(status.name in self.ticked)
        for at, widget in enumerate(self.widgets):
            widget.setVisible(at < len(self._offered))
