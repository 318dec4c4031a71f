"""The lists and pictures in the column beside a page."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPainterPath, QPaintEvent
from PySide6.QtWidgets import QLayout, QSizePolicy, QWidget

from gmtool.model.pictures import Picture
from gmtool.ui.prepare.sheet_parts.portrait import Portrait
from gmtool.ui.widgets import theme
from gmtool.ui.widgets.card import SMALL, Card
from gmtool.ui.widgets.card_list import CardList
from gmtool.ui.widgets.controls import STRETCH, Button, column, row
from gmtool.ui.widgets.painting import draw_avatar, draw_box, draw_hint, smooth_painter, text_width
from gmtool.ui.widgets.pictures import FULL_SIDE, picture
from gmtool.ui.widgets.text import label

_LINE, _GAP = 32, 3
_MOST_LINES = 12


class SideRow(NamedTuple):
    name: str
    detail: str = ""
    # The color of its avatar, if it has one.
    ring: str = ""
    portrait: Picture | None = None


def side_heading(title: str, *tools: QWidget) -> QLayout:
    layout = row(label(title, "heading"), STRETCH, *tools)
    layout.addStrut(28)
    return layout


class SideList(QWidget):
    """A click on a line opens it. With nothing to add and nothing to list, it takes no room."""

    def __init__(
        self,
        title: str,
        open_one: Callable[[str], object],
        add: tuple[str, Callable[[], object]] | None = None,
        take_out: Callable[[str], object] | None = None,
    ) -> None:
        super().__init__()
        self._open, self._take_out = open_one, take_out
        self.adder = Button("", add[1], "quiet", add[0], "plus", once=True) if add else None
        self.cards = CardList(title, self._draw, gap=_GAP)
        self.cards.setSelectionMode(CardList.SelectionMode.NoSelection)
        self.cards.opened.connect(open_one)
        self.setLayout(column(side_heading(title, *filter(None, [self.adder])), self.cards, spacing=0))

    def show_rows(self, rows: Mapping[str, SideRow]) -> None:
        self.cards.set_rows({key: (key, one) for key, one in rows.items()})
        self.cards.setFixedHeight(min(len(rows), _MOST_LINES) * (_LINE + _GAP))
        self.cards.setVisible(bool(rows))
        self.setVisible(bool(rows or self.adder))

    def _draw(self, card: Card, keyed: tuple[str, SideRow]) -> None:
        (key, one), colors = keyed, theme.colors()
        card.height, card.summary = _LINE, ", ".join(filter(None, one[:2]))
        left, right = 38 if one.ring else 10, card.width - (28 if self._take_out else 8)
        card.spot(QRectF(0, 0, right, _LINE), f"Open {one.name}", partial(self._open, key))
        if one.ring:
            card.draw(draw_avatar, QRectF(7, 4, 24, 24), one.name, one.ring, picture(one.portrait, 128))
        weight = theme.SEMIBOLD if one.ring else theme.REGULAR
        end = min(right, left + text_width(one.name, theme.TEXT_SIZE, weight))
        card.text(QRectF(left, 0, end - left, _LINE), one.name, colors.text, theme.TEXT_SIZE, weight)
        if right - end > 30:
            card.text(QRectF(end + 7, 1, right - end - 9, _LINE - 1), one.detail, colors.muted, SMALL)
        if self._take_out:
            place = QRectF(right + 2, 4, 24, 24)
            card.icon(place, "x", f"Take {one.name} out", partial(self._take_out, key), side=12)


class PictureField(Portrait):
    """A wide picture that is chosen, dropped or pasted, as a portrait is."""

    longest_side = FULL_SIDE

    def __init__(self, what: str, shown_side: int) -> None:
        super().__init__("", None, what)
        self._hint, self._shown_side = f"Choose, drop or paste the {what.lower()}", shown_side
        self.setMaximumSize(QSize(16_000, 16_000))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def paintEvent(self, event: QPaintEvent) -> None:
        colors, whole = theme.colors(), QRectF(self.rect())
        with smooth_painter(self) as painter:
            draw_box(painter, whole, colors.hover if self.underMouse() else colors.card, 8)
            if image := picture(self.content, self._shown_side):
                place = QRectF(
                    whole.topLeft(), image.size().scaled(self.size(), Qt.AspectRatioMode.KeepAspectRatio)
                )
                place.moveCenter(whole.center())
                painter.setClipPath(_rounded(whole))
                painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
                painter.drawImage(place, image)
            else:
                draw_hint(painter, self.rect(), self._hint)
            if self.hasFocus():
                draw_box(painter, whole, "", 8, colors.text)


def _rounded(rect: QRectF) -> QPainterPath:
    path = QPainterPath()
    path.addRoundedRect(rect, 8, 8)
    return path
