"""Whom a roll is at, or on: chips that can be removed, and a list of everyone and of the zones."""

from collections.abc import Iterable
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from gmtool.model.creature import Creature
from gmtool.model.session import Session
from gmtool.remembering import each_remembered
from gmtool.rules.checks.inputs import others
from gmtool.ui.play.creatures.briefing import short_label
from gmtool.ui.play.tray.chip_row import ChipRow, RowChip
from gmtool.ui.widgets.controls import Button, Choice, row

_CREATURE, _ZONE, _NOBODY = "creature", "zone", "nobody"


@each_remembered
def _options(most: int, creature: Creature) -> tuple[str, tuple[str, str]]:
    return short_label(creature, most), (_CREATURE, creature.id)


class Targets(QWidget):
    changed = Signal()
    creature_picked = Signal(str)
    zone_picked = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.ids: tuple[str, ...] = ()
        # The GM's word on whether it is help. With none, the rules decide.
        self.helps: bool | None = None
        self._shows_help = False
        self.word = Button("", self._switch, "tab", "“at” is an attack, and “on” is help. Click to switch")
        self.word.setFixedWidth(30)
        self.list = Choice[tuple[str, str]]("Target")
        self.list.picked.connect(self._pick)
        self.chips = ChipRow("More targets", "x", self.list)
        layout = row(self.word, self.chips, spacing=2)
        layout.setStretch(1, 1)
        self.setLayout(layout)

    def set_ids(self, ids: Iterable[str], helps: bool | None = None) -> None:
        self.ids, self.helps = tuple(dict.fromkeys(filter(None, ids))), helps

    def _switch(self) -> None:
        self.helps = not self._shows_help
        self.changed.emit()

    def _remove(self, *ids: str) -> None:
        self.set_ids((one for one in self.ids if one not in ids), self.helps)
        self.changed.emit()

    def _pick(self) -> None:
        kind, which = self.list.value()
        self.list.setCurrentIndex(0)
        if kind == _NOBODY:
            self._remove(*self.ids)
        elif kind:
            (self.zone_picked if kind == _ZONE else self.creature_picked).emit(which)

    def creatures(self, session: Session) -> list[Creature]:
        return list(filter(None, map(session.find, self.ids)))

    def refresh(self, session: Session, lead: Creature, several: bool, helps: bool) -> None:
        """With `several`, a zone may be chosen, and the lead may be among them."""
        targets = self.creatures(session)
        self.ids, self._shows_help = tuple(one.id for one in targets), helps
        everyone = [*others(session, lead.id), *[lead] * several]
        zones = session.fight.zones if session.fight and several else ()
        self.list.set_options(
            [
                ("+" if targets else "Target", ("", "")),
                *_options(22, zip(everyone)),
                *((f"{zone} (zone)", (_ZONE, zone)) for zone in zones),
                *[("No target", (_NOBODY, ""))] * bool(targets),
            ]
        )
        self.word.set_text("on" if helps else "at")
        self.word.setAccessibleName("As help" if helps else "As an attack")
        self.word.setVisible(bool(targets))
        removals = [(short_label(one, 16), partial(self._remove, one.id)) for one in targets]
        self.chips.show_chips([RowChip(name, remove, remove, "Remove") for name, remove in removals])
