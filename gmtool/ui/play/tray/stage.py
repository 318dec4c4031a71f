"""Where the dice lie. Dice are held back by clicking them, and real dice are typed here."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QEvent, QPoint, QPointF, QRectF, QSize, Qt, QVariantAnimation, Signal
from PySide6.QtGui import QFocusEvent, QHelpEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QToolTip, QWidget

from gmtool.dice.pushing import Place
from gmtool.dice.shown import ShownGroup
from gmtool.ui.widgets import theme
from gmtool.ui.widgets.card import SMALL, Card
from gmtool.ui.widgets.colors import Tone
from gmtool.ui.widgets.dice_painting import ANIMATION_MS, DiceLayout, draw_dice, largest_dice, lay_out_dice
from gmtool.ui.widgets.painting import CENTER, draw_box, smooth_painter, text_width
from gmtool.ui.widgets.screen_reader import WHOLE_ROW, RowSpot, ScreenReader
from gmtool.ui.widgets.tab_order import BY_KEYBOARD
from gmtool.ui.widgets.text import tip

LARGEST_DIE = 76
GAP = 4
# The least width of a cell in which a name can be read beside its score.
_NAMED = 100
# To a screen reader the stage is a list with this one row.
_ROW = "dice"


class Cell(NamedTuple):
    """One roll's part of the stage."""

    groups: tuple[ShownGroup, ...]
    title: str = ""
    score: str = ""
    tone: Tone = "plain"
    pushable: bool = False
    fixed: bool = False
    # The die that the next key fills in.
    cursor: Place | None = None
    # The successes of real dice that have no faces.
    called: int | None = None


def _grid(area: QRectF, count: int) -> list[QRectF]:
    across = 1 if count == 1 else 2 if count in (2, 4) else 3 if count <= 9 else round(count**0.5 * 1.6)
    # A cell is better wide than high, but each needs the height of its title.
    across = min(across, max(1, int(area.width() // 170)))
    with_dice, titles_only = (-(-count // max(1, int(area.height() // high))) for high in (48, 30))
    # Who rolled what matters more than the faces.
    across = max(across, with_dice if count < 7 and area.width() >= with_dice * _NAMED else titles_only)
    down = -(-count // across)
    width, height = (area.width() + GAP) / across, (area.height() + GAP) / down
    return [
        QRectF(at % across * width, at // across * height, width - GAP, height - GAP) for at in range(count)
    ]


def _spoken(cell: Cell) -> str:
    groups = (
        f"{group.label}: " + ", ".join(f"{die.face or ''} {die.state}".strip() for die in group.dice)
        for group in cell.groups
    )
    return ". ".join(filter(None, (cell.title, cell.score, *groups)))


class Stage(QWidget):
    empty_text = "No dice"
    roll_picked = Signal(int)
    die_clicked = Signal(int, int, int)
    push_wanted = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.drawing = Card(0)
        # Real dice take every key while they are being typed.
        self.key_taker: Callable[[QKeyEvent], bool] = lambda event: False
        self._cells: Sequence[Cell] = ()
        self._picked = 0
        self._thrown: int | None = None
        self._focused_spot = WHOLE_ROW
        self._marks_focus = False
        self._settling = QVariantAnimation(self)
        self._settling.setStartValue(0.0)
        self._settling.setEndValue(1.0)
        self._settling.setDuration(ANIMATION_MS)
        self._settling.valueChanged.connect(self._frame)
        self.setAccessibleName("Dice")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMouseTracking(True)
        self.setMinimumHeight(36)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self._reader = ScreenReader(self)
        theme.current.changed.connect(self._build)

    def sizeHint(self) -> QSize:
        return QSize(400, 110)

    def _frame(self) -> None:
        self.update()

    def show_cells(self, cells: Sequence[Cell], picked: int = 0) -> None:
        if (cells, picked) != (self._cells, self._picked):
            self._cells, self._picked = cells, picked
            self._build()

    def animate(self, roll: int | None) -> None:
        """One roll's dice, or all."""
        self._thrown = roll
        self._settling.stop()
        self._settling.start()

    def keys(self) -> Sequence[str]:
        return (_ROW,) if self._cells else ()

    def card(self, key: str) -> Card:
        return self.drawing

    def card_origin(self, key: str) -> QPoint:
        return QPoint()

    def viewport(self) -> QWidget:
        return self

    def selected_keys(self) -> Sequence[str]:
        return ()

    def focused(self) -> RowSpot:
        return _ROW, self._focused_spot if self._focused_spot < len(self.drawing.spots) else WHOLE_ROW

    def focus_on(self, key: str, spot: int) -> None:
        self._focused_spot = spot
        self.setFocus()
        self.update()

    def press(self, key: str, spot: int) -> None:
        self.focus_on(key, spot)
        if spot != WHOLE_ROW:
            self.drawing.spots[spot].act()

    def _build(self) -> None:
        self.drawing = card = Card(self.width())
        area = QRectF(self.rect())
        rects = _grid(area, len(self._cells)) if self._cells else []
        rooms = [self._frame_cell(index, self._cells[index], rect) for index, rect in enumerate(rects)]
        placed = list(zip(self._cells, rooms, strict=True))
        size = min((largest_dice(cell.groups, room, LARGEST_DIE)[0] for cell, room in placed), default=0)
        for index, (cell, room) in enumerate(placed):
            self._place_dice(index, cell, room, size)
        card.height, card.summary = self.height(), ". ".join(map(_spoken, self._cells))
        self.update()

    def _frame_cell(self, index: int, cell: Cell, rect: QRectF) -> QRectF:
        """Returns the room that is left for the dice."""
        card, colors, several = self.drawing, theme.colors(), len(self._cells) > 1
        if several:
            card.draw(draw_box, rect, "", 8, colors.accent if index == self._picked else colors.edge)
        inner = rect.adjusted(8, 4, -8, -2)
        if several:
            card.spot(rect, f"{cell.title}: {cell.score}", partial(self.roll_picked.emit, index))
            line = QRectF(inner.left(), inner.top(), inner.width(), 19)
            inner.setTop(line.bottom())
            # The picked roll has the large Push.
            if cell.pushable and line.width() > (200 if index == self._picked else 110):
                button = QRectF(line.right() - 39, line.top(), 43, 19)
                card.chip(button, "Push", "warning")
                card.spot(button, f"Push: {cell.title}", partial(self.push_wanted.emit, index))
                line.setRight(button.left() - 6)
            is_tight = text_width(f"{cell.title}  {cell.score}", SMALL, theme.BOLD) > line.width()
            words = cell.score.replace(" successes", "★").replace(" success", "★") if is_tight else cell.score
            score = min(text_width(words, SMALL, theme.SEMIBOLD), line.width() * 0.65)
            title = min(text_width(cell.title, SMALL, theme.BOLD), line.width() - score - 6)
            card.text(QRectF(line.left(), line.top(), title, 19), cell.title, colors.text, SMALL, theme.BOLD)
            place = QRectF(line.left() + title + 6, line.top(), score, 19)
            card.text(place, words, colors.toned(cell.tone)[0], SMALL, theme.SEMIBOLD)
        return inner

    def _place_dice(self, index: int, cell: Cell, inner: QRectF, size: float) -> None:
        card, colors = self.drawing, theme.colors()
        if inner.height() < 12:
            return
        if cell.called is not None:
            self._place_called(cell, inner, cell.called)
            return
        if not cell.groups:
            card.text(
                inner,
                "A fixed value" if cell.fixed else "No dice",
                colors.muted,
                theme.TEXT_SIZE,
                theme.REGULAR,
                CENTER,
            )
            return
        layout = lay_out_dice(cell.groups, inner, size)
        card.draw(self._draw_dice, index, cell, layout)
        if cell.cursor:
            out = layout.size / 10
            ring = layout.dice[cell.cursor].adjusted(-out, -out, out, out)
            card.draw(draw_box, ring, "", layout.size / 4, colors.accent, 2)
        for (group, position), place in layout.dice.items() if cell.pushable else ():
            die = cell.groups[group].dice[position]
            if die.state in ("miss", "held"):
                verb = "Hold back" if die.state == "miss" else "Reroll"
                name = f"{verb} {cell.groups[group].label} die {position + 1}, showing {die.face}"
                card.spot(place, name, partial(self.die_clicked.emit, index, group, position), repeats=True)

    def _place_called(self, cell: Cell, inner: QRectF, count: int) -> None:
        """A star for each success, over the pool that they came from."""
        card, colors, below = self.drawing, theme.colors(), 18 * (inner.height() >= 44)
        size = round(min(44, (inner.height() - below) * 0.7, inner.width() / (1.4 * count + 1)))
        line = QRectF(inner.left(), inner.center().y() - size * 0.7 - below / 2, inner.width(), size * 1.4)
        ink = colors.accent if count else colors.muted
        card.text(line, " ".join("★" * count) or "–", ink, max(9, size), theme.REGULAR, CENTER)
        if below:
            pool = " + ".join(f"{len(one.dice)}d{one.sides} {one.label}" for one in cell.groups)
            if text_width(pool, SMALL) > line.width():
                pool = " + ".join(f"{len(one.dice)}d{one.sides}" for one in cell.groups)
            line = QRectF(line.left(), line.bottom(), line.width(), below)
            card.text(line, pool, colors.muted, SMALL, theme.REGULAR, CENTER)

    def _draw_dice(self, painter: QPainter, index: int, cell: Cell, layout: DiceLayout) -> None:
        moving = self._settling.state() == QVariantAnimation.State.Running and self._thrown in (None, index)
        draw_dice(
            painter, cell.groups, layout, theme.colors(), self._settling.currentValue() if moving else 1.0
        )

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._build()

    def paintEvent(self, event: QPaintEvent) -> None:
        self._reader.follow()
        with smooth_painter(self) as painter:
            self.drawing.paint(painter)
            if self.hasFocus() and 0 <= self._focused_spot < len(self.drawing.spots):
                place = self.drawing.spots[self._focused_spot].rect
                draw_box(
                    painter, place.adjusted(-3, -3, 3, 3) & QRectF(self.rect()), "", 8, theme.colors().text
                )
            elif self.hasFocus() and self._marks_focus:
                draw_box(painter, QRectF(self.rect()), "", 8, theme.colors().text)

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._marks_focus = event.reason() in BY_KEYBOARD
        self.update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        on_spot = self.drawing.spot_at(event.position())
        self.setCursor(Qt.CursorShape.PointingHandCursor if on_spot else Qt.CursorShape.ArrowCursor)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._focused_spot = WHOLE_ROW
        spot = self.drawing.spot_at(event.position())
        first_click = event.type() == QEvent.Type.MouseButtonPress
        if spot and event.button() == Qt.MouseButton.LeftButton and (first_click or spot.repeats):
            spot.act()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.key_taker(event):
            return
        spots = self.drawing.spots
        if spots and event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            self._focused_spot = (self._focused_spot + (1 if event.key() == Qt.Key.Key_Right else -1)) % len(
                spots
            )
            self.update()
        elif (
            event.key() == Qt.Key.Key_Space
            and 0 <= self._focused_spot < len(spots)
            and not event.isAutoRepeat()
        ):
            spots[self._focused_spot].act()
        else:
            super().keyPressEvent(event)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            spot = self.drawing.spot_at(QPointF(event.pos()))
            QToolTip.showText(event.globalPos(), tip(spot.name if spot else ""), self)
            return True
        return super().event(event)
