"""A drawing with spots that can be clicked. Lists of them need no widget a row."""

from collections.abc import Callable
from functools import partial
from itertools import zip_longest
from typing import Any, Literal, NamedTuple

from PySide6.QtCore import QMarginsF, QPointF, QRectF
from PySide6.QtGui import QPainter

from gmtool.ui.widgets import painting, theme
from gmtool.ui.widgets.colors import Tone

SMALL = 12
CHIP_HEIGHT = 19
CHIP_LINE = CHIP_HEIGHT + 3
PIP_PITCH = 13
MOST_PIPS = 8
# Outlines and tall letters reach a little beyond their rectangles.
_OVERHANG = QMarginsF(3, 3, 3, 3)


class Spot(NamedTuple):
    rect: QRectF
    # Its tooltip and accessible name.
    name: str
    act: Callable[[], object]
    # Steppers answer each click of a double click; everything else only the first.
    repeats: bool = False
    # For screen readers, where it is not drawn as text.
    value: str = ""


class Card:
    """Built once for a value and a width, then painted as often as needed."""

    def __init__(self, width: float) -> None:
        self.width = width
        self.height = 0.0
        self.fill = theme.colors().card
        self.summary = ""
        self.selectable = True
        self.spots: list[Spot] = []
        self._strokes: list[tuple[Callable[..., None], tuple[Any, ...]]] = []

    def draw(self, stroke: Callable[..., None], *arguments: Any) -> None:
        """`stroke` is called with a painter and these arguments. It keeps within a first rectangle."""
        self._strokes.append((stroke, arguments))

    def paint(self, painter: QPainter, part: QRectF | None = None) -> None:
        near = part and part + _OVERHANG
        for stroke, arguments in self._strokes:
            if not (near and isinstance(place := arguments[0], QRectF) and not near.intersects(place)):
                stroke(painter, *arguments)

    def differing_from(self, other: "Card") -> QRectF:
        """The part that has to be painted again, if this card takes the other's place."""
        part, whole = QRectF(), QRectF(0, 0, self.width, self.height)
        pairs = zip_longest(self._strokes, other._strokes)
        for _, (place, *_) in (one for pair in pairs if pair[0] != pair[1] for one in pair if one):
            part |= place + _OVERHANG if isinstance(place, QRectF) else whole
        return part if self.fill == other.fill else whole

    def spot(self, rect: QRectF, name: str, act: Callable[[], object], repeats: bool = False) -> None:
        self.spots.append(Spot(rect, name, act, repeats))

    def spot_at(self, point: QPointF) -> Spot | None:
        """Later spots lie on top."""
        return next((spot for spot in reversed(self.spots) if spot.rect.contains(point)), None)

    def _texts(self) -> list[tuple[QRectF, str]]:
        return [(given[0], given[1]) for stroke, given in self._strokes if stroke is painting.draw_text]

    def value_of(self, spot: Spot) -> str:
        """What a spot shows besides its name: the text on it, or for a stepper the text next to it."""
        texts = [text for rect, text in self._texts() if spot.rect.contains(rect.center())]
        if spot.repeats and not texts:
            beside = [one for one in self._texts() if spot.rect.adjusted(-1, 1, 1, -1).intersects(one[0])]
            texts = [min(beside, key=lambda one: one[0].width())[1]] if beside else []
        return spot.value or ", ".join(text for text in texts if text != spot.name)

    def beyond_summary(self) -> str:
        """The text that neither the summary nor a spot tells of."""
        texts = (text for rect, text in self._texts() if not self.spot_at(rect.center()))
        return ", ".join(text for text in texts if text not in self.summary)

    def text(self, rect: QRectF, text: str, color: str, *style: Any) -> None:
        self.draw(painting.draw_text, rect, text, color, *style)

    def icon(
        self,
        rect: QRectF,
        icon: str,
        name: str,
        act: Callable[[], object],
        repeats: bool = False,
        color: str = "",
        side: int = 0,
    ) -> None:
        side = side or (12 if repeats else 15)
        glyph = QRectF(0, 0, side, side)
        glyph.moveCenter(rect.center())
        self.draw(painting.draw_icon, glyph, icon, color or theme.colors().muted)
        self.spot(rect, name, act, repeats)

    def paragraph(self, rect: QRectF, text: str, size: int = theme.TEXT_SIZE) -> float:
        """Wrapped to the width of `rect`, however high that makes it. Returns where it ends."""
        height = theme.metrics(size).boundingRect(rect, painting.WRAPPED, text).height()
        self.draw(painting.draw_paragraph, QRectF(rect.x(), rect.y(), rect.width(), height), text, size)
        return rect.y() + height

    def chip(self, rect: QRectF, text: str, tone: Tone) -> None:
        ink, fill = theme.colors().toned(tone)
        self.draw(painting.draw_box, rect, fill, rect.height() / 2)
        self.text(rect.adjusted(7, 0, -5, 0), text, ink, SMALL)

    def pips(
        self,
        at: QPointF,
        level: int,
        most: int,
        color: str,
        name: str,
        set_level: Callable[[int], object],
        shape: Literal["round", "diamond"] = "round",
        pitch: float = PIP_PITCH,
    ) -> None:
        """From `at`, the middle of their left edge. A click fills to a pip, or empties the last one."""
        side = pitch * (0.62 if shape == "round" else 0.72)
        for number in range(1, most + 1):
            rect = QRectF(at.x() + (number - 1) * pitch, at.y() - 10, pitch, 20)
            pip = QRectF(0, 0, side, side)
            pip.moveCenter(rect.center())
            self.draw(painting.draw_pip, pip, color, number <= level, shape)
            wanted = number - (number == level)
            act = partial(set_level, wanted)
            self.spots.append(Spot(rect, f"{name}: set to {wanted}", act, value=f"{level} of {most}"))


def chip_width(text: str, tone: Tone | None) -> float:
    return painting.text_width(text, SMALL) + (14 if tone else 4)
