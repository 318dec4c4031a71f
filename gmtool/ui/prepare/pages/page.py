"""What the pages share: a name over a text, beside a column that ends in what mentions the page."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, Generic, TypeVar

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from gmtool.rules.engine.links import Linkable, Links, kind_of
from gmtool.rules.engine.play import Command
from gmtool.ui.context import Context
from gmtool.ui.prepare.editor.source import TEXT_MARGIN
from gmtool.ui.prepare.following import Following
from gmtool.ui.prepare.pages.fields import LineField
from gmtool.ui.prepare.pages.side import SideList, SideRow
from gmtool.ui.prepare.sheet_parts.portrait import Portrait
from gmtool.ui.widgets.controls import STRETCH, column, framed, row
from gmtool.ui.widgets.tab_order import TabbingArea

Prepared = TypeVar("Prepared", bound=Linkable)
# Longer lines are hard to read.
_WIDEST_TEXT = 860
_GAP = 8


class RecordPage(QWidget, Generic[Prepared]):
    """Fill `head`, `body` and `side`, and say where the record is, how it is saved and how it is shown."""

    def __init__(self, context: Context, key: str) -> None:
        super().__init__()
        self.context, self.key = context, key
        self.name = self.field("Name", "name")
        self.name.setObjectName("pageName")
        self.name.returnPressed.connect(self.setFocus)
        self.head, self.side = row(self.name, spacing=8), column(spacing=6)
        self.body = column(self.head, spacing=4)
        self._mentions = SideList("Mentioned in", context.page_wanted.emit)
        self.aside = TabbingArea()
        self.aside.setWidget(framed(column(self.side, self._mentions, STRETCH, spacing=6, margin=10)))
        self.aside.setWidgetResizable(True)
        self.aside.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        # A click beside a field leaves it, and so saves it.
        self.aside.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self._surfaces = framed(self.body, "surface"), framed(column(self.aside), "surface")
        self._surfaces[0].setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setLayout(row(*self._surfaces, spacing=_GAP))
        self._is_wide = False
        Following(context, self, self.refresh)

    def records(self) -> Iterable[Prepared]:
        """All of its kind."""
        raise NotImplementedError

    def saving(self, record: Prepared, images: dict[str, bytes]) -> Command:
        raise NotImplementedError

    def show_record(self, record: Prepared) -> None:
        raise NotImplementedError

    def record(self) -> Prepared | None:
        return next((one for one in self.records() if one.id == self.key), None)

    def change(self, edit: Callable[[Prepared], Prepared], images: dict[str, bytes] | None = None) -> bool:
        record = self.record()
        return record is not None and self.context.dispatch(self.saving(edit(record), images or {}))

    def set(self, field: str, value: Any, images: dict[str, bytes] | None = None) -> bool:
        return self.change(partial(replace, **{field: value}), images)

    def field(self, name: str, field: str, placeholder: str = "") -> LineField:
        return LineField(self.context, self.key, name, partial(self.set, field), placeholder)

    def keep_picture(self, picture: Portrait, field: str) -> None:
        def answer(fault: str) -> None:
            if fault:
                self.context.notify(fault, "bad")
            elif not self.set(field, picture.image, picture.images):
                self.refresh()

        picture.answered.connect(answer)

    def refresh(self) -> None:
        if record := self.record():
            self.name.show_text(record.name)
            self.show_record(record)
            session = self.context.session
            holders = [
                one for one in session.scenes if self.key in (*one.people, *one.handouts, one.encounter)
            ]
            mentions = (*holders, *Links(session).mentions(record))
            self._mentions.show_rows({one.id: SideRow(one.name, kind_of(session, one)) for one in mentions})

    def ask_for_name(self) -> None:
        self.name.setFocus()
        self.name.selectAll()

    def regions(self) -> list[QWidget]:
        return [*self._surfaces]

    def widen(self, is_wide: bool) -> None:
        """For what needs all the room, such as a map."""
        self._is_wide = is_wide
        self._surfaces[1].setVisible(not is_wide)
        self._share_out()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._share_out()

    def _share_out(self) -> None:
        self._surfaces[1].setFixedWidth(beside := max(326, min(440, self.width() * 35 // 100)))
        usual = max(12, (self.width() - beside - _WIDEST_TEXT) // 2)
        margin = 12 if self._is_wide else usual
        self.body.setContentsMargins(margin, 12, margin, 8)
        self.inset_controls(usual - margin, usual - margin + (beside + _GAP) * self._is_wide)

    def inset_controls(self, left: int, right: int) -> None:
        """They stay under the mouse when the page widens."""
        self.head.setContentsMargins(TEXT_MARGIN - 9 + left, 0, right, 0)
