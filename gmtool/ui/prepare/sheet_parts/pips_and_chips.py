"""Pips, chips and ticks: light, painted controls for a sheet that has a hundred of them."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import QAbstractButton, QAbstractSlider, QWidget

from gmtool.record import MOST_DICE
from gmtool.ui.widgets import theme
from gmtool.ui.widgets.card import MOST_PIPS
from gmtool.ui.widgets.keys import DELETE_KEYS, digit_of
from gmtool.ui.widgets.painting import (
    CENTER,
    draw_box,
    draw_icon,
    draw_pip,
    draw_text,
    smooth_painter,
    text_width,
)
from gmtool.ui.widgets.text import literal, tip

PITCH = 16
NUMBER_WIDTH = 20
HEIGHT = 22
CHIP_TEXT = 11
# The opacity of an empty mark, so that the filled ones stand out.
FAINT = 0.6


def pips_width(usual: int) -> int:
    return min(usual, MOST_PIPS) * PITCH + NUMBER_WIDTH


class PipSlider(QAbstractSlider):
    """A score, set by a click, a digit, plus or minus. It may go beyond the `usual` highest one."""

    def __init__(self, name: str, value: int, usual: int, ink: str) -> None:
        """`ink` names a color of the theme."""
        super().__init__()
        self._usual, self._pips, self._ink = usual, min(usual, MOST_PIPS), ink
        self._typed = 0
        self.setRange(0, MOST_DICE)
        self.setValue(value)
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFixedSize(pips_width(usual), HEIGHT)

    def pip(self, number: int) -> QRectF:
        return QRectF(2 + (number - 1) * PITCH, 0, PITCH, self.height())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._typed = 0
        for number in range(1, self._pips + 1):
            if event.button() == Qt.MouseButton.LeftButton and self.pip(number).contains(event.position()):
                self.setValue(number - (number == self.value()))
                return

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """The second click would empty the pip that the first one filled."""

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._typed = 0
        super().focusInEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        text, digit = event.text(), digit_of(event)
        if digit is not None:
            longer = self._typed * 10 + digit
            self._typed = longer if longer <= MOST_DICE else digit
            self.setValue(self._typed)
        elif text in ("+", "=", "-"):
            self.setValue(self.value() + (-1 if text == "-" else 1))
        elif event.key() in DELETE_KEYS:
            self._typed = 0
            self.setValue(0)
        else:
            event.ignore()

    def paintEvent(self, event: QPaintEvent) -> None:
        colors, value = theme.colors(), self.value()
        with smooth_painter(self) as painter:
            if self.hasFocus():
                draw_box(painter, QRectF(self.rect()), colors.window, 6, colors.accent)
            painter.setOpacity(1 if value else FAINT)
            for number in range(1, self._pips + 1):
                pip = QRectF(0, 0, 10, 10)
                pip.moveCenter(self.pip(number).center())
                draw_pip(painter, pip, getattr(colors, self._ink) if value else colors.muted, number <= value)
            ink = colors.warning if value > self._usual else colors.text if value else colors.muted
            figure = QRectF(self.width() - NUMBER_WIDTH, 0, NUMBER_WIDTH, self.height())
            draw_text(painter, figure, str(value or "–"), ink, 12, theme.SEMIBOLD, CENTER)


class _Toggle(QAbstractButton):
    def __init__(self, name: str, checked: bool, hint: str) -> None:
        super().__init__()
        self.setCheckable(True)
        self.setChecked(checked)
        self.setAccessibleName(name)
        self.setToolTip(tip(hint))
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space:
            super().keyPressEvent(event)
        else:
            event.ignore()


class ChipToggle(_Toggle):
    """A word that is either taken or not."""

    def __init__(self, text: str, checked: bool, hint: str = "") -> None:
        super().__init__(text, checked, hint)
        self.setText(literal(text))

    def sizeHint(self) -> QSize:
        return QSize(round(text_width(self.accessibleName(), CHIP_TEXT, theme.SEMIBOLD)) + 10, 18)

    def paintEvent(self, event: QPaintEvent) -> None:
        colors, rect = theme.colors(), QRectF(self.rect())
        ink, fill, weight = colors.muted, colors.hover if self.underMouse() else colors.panel, theme.REGULAR
        if self.isChecked():
            ink, fill, weight = colors.on_accent, colors.accent_fill, theme.SEMIBOLD
        with smooth_painter(self) as painter:
            draw_box(painter, rect, fill, 9, colors.text if self.hasFocus() else "", 1.5)
            draw_text(
                painter, rect.adjusted(4, 0, -4, 0), self.accessibleName(), ink, CHIP_TEXT, weight, CENTER
            )


class TickBox(_Toggle):
    """A box with an icon, under a column's caption."""

    def __init__(self, name: str, checked: bool, hint: str, icon: str, width: int) -> None:
        super().__init__(name, checked, hint)
        self._icon = icon
        self.setFixedSize(width, HEIGHT)

    def paintEvent(self, event: QPaintEvent) -> None:
        colors, side = theme.colors(), min(16, self.height() - 4)
        box = QRectF(0, 0, side, side)
        box.moveCenter(QRectF(self.rect()).center())
        with smooth_painter(self) as painter:
            if self.hasFocus():
                draw_box(painter, box.adjusted(-2, -2, 2, 2), "", 6, colors.text)
            if self.isChecked():
                draw_box(painter, box, colors.accent_fill, 4)
                draw_icon(painter, box.adjusted(2, 2, -2, -2), self._icon, colors.on_accent)
            else:
                painter.setOpacity(1 if self.underMouse() else FAINT)
                draw_box(painter, box, "", 4, colors.muted)


class Caption(QWidget):
    """Small, muted words."""

    def __init__(self, text: str, width: int = 0, align: Qt.AlignmentFlag = CENTER) -> None:
        super().__init__()
        self._align = align
        self.set_text(text)
        self.setFixedHeight(15)
        if width:
            self.setFixedWidth(width)

    def set_text(self, text: str) -> None:
        self.text = text
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            muted = theme.colors().muted
            draw_text(painter, QRectF(self.rect()), self.text, muted, CHIP_TEXT, theme.REGULAR, self._align)
