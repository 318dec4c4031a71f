"""The choice of a character's color."""

from PySide6.QtCore import QPoint, QRectF, Signal
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QRadioButton, QWidget

from gmtool.ui.prepare.sheet_parts.form import tab_to_checked
from gmtool.ui.widgets import theme
from gmtool.ui.widgets.colors import CHARACTER_COLORS
from gmtool.ui.widgets.controls import row
from gmtool.ui.widgets.painting import draw_box, smooth_painter


class _Swatch(QRadioButton):
    def __init__(self, number: int) -> None:
        super().__init__()
        self._color = CHARACTER_COLORS[number]
        self.setAccessibleName(f"Color {number + 1}")
        self.setFixedSize(22, 28)

    def hitButton(self, point: QPoint) -> bool:
        return self.rect().contains(point)

    def paintEvent(self, event: QPaintEvent) -> None:
        colors, ring = theme.colors(), QRectF(0, 3, 22, 22)
        with smooth_painter(self) as painter:
            draw_box(painter, ring.adjusted(4, 4, -4, -4), self._color, 7)
            if self.isChecked():
                draw_box(painter, ring, "", 11, colors.accent if self.hasFocus() else colors.text, 2)


class ColorPicker(QWidget):
    picked = Signal()

    def __init__(self, color: int) -> None:
        super().__init__()
        self.color = color
        self._swatches = [_Swatch(number) for number in range(len(CHARACTER_COLORS))]
        self.setLayout(row(*self._swatches, spacing=0))
        self._swatches[color % len(self._swatches)].setChecked(True)
        for swatch in self._swatches:
            swatch.toggled.connect(self._pick)
        tab_to_checked(*self._swatches)

    def _pick(self, checked: bool) -> None:
        if checked:
            self.color = [swatch.isChecked() for swatch in self._swatches].index(True)
            self.picked.emit()
