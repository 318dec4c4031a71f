"""A chip as a value, and how one or a whole run of them is drawn."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF

from gmtool.rules.engine.wording import series
from gmtool.ui.context import Context
from gmtool.ui.widgets import theme
from gmtool.ui.widgets.card import CHIP_HEIGHT, CHIP_LINE, PIP_PITCH, SMALL, Card, Spot, chip_width
from gmtool.ui.widgets.colors import Tone
from gmtool.ui.widgets.keys import is_adding
from gmtool.ui.widgets.painting import CENTER, draw_box, draw_icon, text_width

Act = Callable[[], object]
_GAP, _STEP, _ICON = 4, 15, 15
# A chip is cut down to this width before it is left out.
_LEAST_WIDTH = 56


class Pips(NamedTuple):
    level: int
    most: int
    name: str
    change_by: Callable[[int], object]
    pitch: float = PIP_PITCH


class Figure(NamedTuple):
    """A number on a chip, with the name and the deed of its minus and its plus."""

    text: str
    less: tuple[str, Act]
    more: tuple[str, Act] | None = None

    @property
    def text_width(self) -> float:
        """The same from 0 up to its maximum, so that the buttons stay under the mouse."""
        _, slash, most = self.text.partition("/")
        widest = "0" * len(most) + slash + "0" * len(most) if slash else "0" * max(2, len(self.text))
        return text_width(widest, SMALL, theme.SEMIBOLD)

    @property
    def width(self) -> float:
        return self.text_width + (2 * _STEP - 6 if self.more else _STEP - 1)


class Chip(NamedTuple):
    text: str
    tone: Tone | None
    hint: str = ""
    act: Act | None = None
    pips: Pips | None = None
    figure: Figure | None = None
    icon: str = ""
    # For a screen reader, where the text and the figure do not say it all.
    spoken: str = ""
    # In place of its tone's, where that is too like what lies behind it.
    fill: str = ""

    @property
    def words(self) -> str:
        return self.spoken or (f"{self.text} {self.figure.text}" if self.figure else self.text)

    @property
    def pips_width(self) -> float:
        return self.pips.most * self.pips.pitch if self.pips else 0

    @property
    def trailing(self) -> float:
        return self.figure.width if self.figure else self.pips_width

    @property
    def width(self) -> float:
        return chip_width(self.text, self.tone) + self.trailing + _ICON * bool(self.icon)


def _draw_figure(card: Card, start: QRectF, figure: Figure) -> None:
    number = QRectF(start.x(), start.y(), figure.text_width, start.height())
    if figure.more:
        number.moveLeft(start.right())
        card.icon(start, "minus", *figure.less, repeats=True, side=10)
        card.icon(start.translated(_STEP + number.width(), 0), "plus", *figure.more, repeats=True, side=10)
    else:
        # What runs out leaves its place to another chip, which a double click must not hit.
        number.translate(2, 0)
        card.icon(start.translated(number.width() + 3, 0), "circle-minus", *figure.less, side=13)
    card.text(number, figure.text, theme.colors().text, SMALL, theme.SEMIBOLD, CENTER)


def draw_chip(card: Card, rect: QRectF, chip: Chip) -> None:
    colors, inset = theme.colors(), 7 if chip.tone else 2
    ink, fill = colors.toned(chip.tone or "plain")
    if chip.tone:
        card.draw(draw_box, rect, chip.fill or fill, rect.height() / 2)
    if chip.icon:
        card.draw(draw_icon, QRectF(rect.x() + inset, rect.center().y() - 6, 12, 12), chip.icon, ink)
    end = rect.right() - chip.trailing - (6 if chip.tone else 0)
    start = rect.x() + inset + _ICON * bool(chip.icon)
    card.text(QRectF(start, rect.y(), end - start, rect.height()), chip.text, ink, SMALL)
    if chip.act:
        body = rect.adjusted(0, 0, -chip.pips_width, 0)
        card.spots.append(Spot(body, chip.hint or chip.text, chip.act, value=chip.spoken))
    if figure := chip.figure:
        _draw_figure(card, QRectF(end, rect.y(), _STEP, rect.height()), figure)
    draw_pips(card, chip, QPointF(end + (2 if chip.tone else 0), rect.center().y()))


def draw_pips(card: Card, chip: Chip, start: QPointF) -> None:
    if pips := chip.pips:
        ink = theme.colors().toned(chip.tone or "plain")[0]
        card.pips(
            start,
            pips.level,
            pips.most,
            ink,
            pips.name,
            lambda level: pips.change_by(level - pips.level),
            pitch=pips.pitch,
        )


def _places(chips: Sequence[Chip], room: QRectF, lines: int, kept: float) -> list[QRectF]:
    """For as many as fit, wrapping like words. `kept` stays free at the end of the last line."""
    places, x, line = list[QRectF](), room.left(), 1
    for chip in chips:
        width = chip.width
        if x > room.left() and x + width > room.right() and line < lines:
            x, line = room.left(), line + 1
        free = room.right() - x - kept * (line == lines)
        if width > free and (x > room.left() or free < _LEAST_WIDTH + chip.trailing):
            break
        places.append(QRectF(x, room.top() + (line - 1) * CHIP_LINE, min(width, free), CHIP_HEIGHT))
        x += width + _GAP
    return places


def draw_all_chips(card: Card, chips: Sequence[Chip], room: QRectF) -> float:
    """On as many lines as they need. Returns where they end."""
    places = _places(chips, room, len(chips), 0)
    for chip, place in zip(chips, places, strict=False):
        draw_chip(card, place, chip)
    return places[-1].bottom() if places else room.top()


def draw_chips(
    card: Card, chips: Sequence[Chip], room: QRectF, lines: int, show_all: Act, kept: float = 0
) -> None:
    """On these lines and no more. The rest are counted on a chip that calls `show_all`."""
    places = _places(chips, room, lines, kept)
    if len(places) < len(chips):
        width = chip_width(f"+{len(chips)}", "plain")
        places = _places(chips, room, lines, kept + width + _GAP)
    for chip, place in zip(chips, places, strict=False):
        draw_chip(card, place, chip)
    if rest := chips[len(places) :]:
        top = room.top() + (lines - 1) * CHIP_LINE
        left = places[-1].right() + _GAP if places and places[-1].top() == top else room.left()
        tone: Tone = "bad" if any(chip.tone == "bad" for chip in rest) else "plain"
        hint = f"Show all: {series([chip.words for chip in rest], 12)}"
        more = Chip(f"+{len(rest)}", tone, hint, show_all)
        draw_chip(card, QRectF(left, top, more.width, CHIP_HEIGHT), more)


def _aim(context: Context, ids: tuple[str, ...]) -> None:
    if is_adding():
        context.targets_toggled.emit(ids)
    else:
        context.targeted.emit(ids[0])


def draw_crosshair(card: Card, context: Context, place: QRectF, ids: tuple[str, ...], aimed: bool) -> None:
    colors = theme.colors()
    if aimed:
        disc = QRectF(0, 0, 20, 20)
        disc.moveCenter(place.center())
        card.draw(draw_box, disc, colors.accent_fill, 10)
    name = "Attack or help this one. With Ctrl, one target " + ("fewer" if aimed else "more")
    card.icon(place, "crosshair", name, partial(_aim, context, ids), color=colors.on_accent * aimed)
