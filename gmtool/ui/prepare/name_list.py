"""Names to pick from by typing: for a link, or for what goes into a scene."""

from collections.abc import Callable, Iterable, Sequence
from heapq import nsmallest
from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from gmtool.rules.engine.links import link_key
from gmtool.rules.engine.wording import single_spaced
from gmtool.ui.widgets import theme
from gmtool.ui.widgets.card import SMALL, Card
from gmtool.ui.widgets.card_list import CardList
from gmtool.ui.widgets.controls import ENTER_KEYS, column, line_edit
from gmtool.ui.widgets.painting import RIGHT, text_width
from gmtool.ui.widgets.popover import Popup

LIST_WIDTH = 280
MOST_NAMES, _LINE = 7, 26
_STEPS: dict[int, int] = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}


class OfferedName(NamedTuple):
    name: str
    kind: str
    id: str = ""


def best_names(names: Iterable[OfferedName], typed: str) -> list[OfferedName]:
    """Those that start with it, then those with a word that does, and then any that hold it."""
    wanted = link_key(typed)

    def rank(one: OfferedName) -> tuple[bool, ...]:
        key = link_key(one.name)
        return key != wanted, not key.startswith(wanted), f" {wanted}" not in key

    return nsmallest(MOST_NAMES, (one for one in names if wanted in link_key(one.name)), key=rank)


def _draw(card: Card, one: OfferedName) -> None:
    colors, right = theme.colors(), card.width - 8
    card.height, card.fill, card.summary = _LINE, "", f"{one.name}, {one.kind}"
    card.text(QRectF(8, 0, right - 14 - text_width(one.kind, SMALL), _LINE), one.name, colors.text)
    card.text(QRectF(8, 0, right - 8, _LINE), one.kind, colors.muted, SMALL, theme.REGULAR, RIGHT)


class NameList(CardList):
    """It never has the focus: the field that is typed in hands it the keys."""

    def __init__(self, take: Callable[[OfferedName], object]) -> None:
        super().__init__("Names", _draw, gap=0)
        self.names: Sequence[OfferedName] = ()
        self._take = take
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFixedWidth(LIST_WIDTH)
        self.picked.connect(self._take_current)

    def offer(self, names: Sequence[OfferedName]) -> None:
        self.names = names
        self.setFixedHeight(_LINE * len(names))
        self.set_rows({str(at): one for at, one in enumerate(names)})
        self.select(["0"])

    def _take_current(self) -> None:
        self._take(self.names[self.currentRow()])

    def answers(self, event: QKeyEvent) -> bool:
        if self.names and event.key() in _STEPS:
            self.select([str((self.currentRow() + _STEPS[event.key()]) % len(self.names))])
        elif self.names and event.key() in (*ENTER_KEYS, Qt.Key.Key_Tab):
            self._take_current()
        else:
            return False
        return True


class NamePicker(Popup):
    """A name that is not among `names` is offered as a new one, with no id."""

    def __init__(
        self, parent: QWidget, what: str, names: Sequence[OfferedName], take: Callable[[OfferedName], object]
    ) -> None:
        super().__init__(parent)
        self._what, self._names, self._take = what, names, take
        self._field = line_edit("Name", placeholder=f"Pick one, or name a new {what}")
        self._list = NameList(self._finish)
        self.setAccessibleName(f"Add {what}")
        self.setLayout(column(self._field, self._list, spacing=4, margin=6))
        self._field.textChanged.connect(self._offer)
        self._offer("")
        self._field.setFocus()

    def _offer(self, typed: str) -> None:
        names = best_names(self._names, typed)
        if typed.strip() and all(link_key(one.name) != link_key(typed) for one in names):
            names.append(OfferedName(single_spaced(typed), f"new {self._what}"))
        self._list.offer(names)
        self.adjustSize()

    def _finish(self, picked: OfferedName) -> None:
        self.close()
        self._take(picked)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not self._list.answers(event):
            super().keyPressEvent(event)
