"""The large buttons of the welcome page."""

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QSizePolicy

from gmtool.ui.widgets import theme
from gmtool.ui.widgets.controls import ENTER_KEYS
from gmtool.ui.widgets.painting import (
    RIGHT,
    draw_box,
    draw_icon,
    draw_pip,
    draw_text,
    smooth_painter,
    text_width,
)
from gmtool.ui.widgets.text import tip


class WelcomeTile(QAbstractButton):
    """A large button with a name, a line about it, and a remark at its right. A `slim` one has one line."""

    # After the click that Enter makes.
    entered = Signal()

    def __init__(self, name: str, about: str, icon: str = "", remark: str = "", slim: bool = False) -> None:
        super().__init__()
        self._icon, self._remark, self._slim = icon, remark, slim
        self.describe(name, about)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def describe(self, name: str, about: str) -> None:
        self._name, self._about = name, about
        self.setAccessibleName(name)
        self.setAccessibleDescription(about)
        self.setToolTip(tip(about))
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(200, 34 if self._slim else 58)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            self.click()
            self.entered.emit()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        colors, rect = theme.colors(), QRectF(self.rect())
        outline = colors.text if self.hasFocus() else colors.accent if self.isChecked() else ""
        with smooth_painter(self) as painter:
            draw_box(painter, rect, colors.control if self.underMouse() else colors.card, 8, outline)
            mark = QRectF(15, rect.center().y() - 9, 18, 18)
            if self._icon:
                draw_icon(painter, mark, self._icon, colors.accent)
            else:
                draw_pip(painter, mark.adjusted(1, 1, -1, -1), colors.muted, False)
                if self.isChecked():
                    draw_pip(painter, mark.adjusted(5, 5, -5, -5), colors.accent, True)
            line = QRectF(46, 6 if self._slim else 9, rect.width() - 60, 22)
            remark = text_width(self._remark, 12) + 8 * bool(self._remark)
            draw_text(painter, line.adjusted(0, 0, -remark, 0), self._name, colors.text, 14, theme.SEMIBOLD)
            draw_text(painter, line, self._remark, colors.muted, 12, align=RIGHT)
            about = line.adjusted(80, 0, 0, 0) if self._slim else line.translated(0, 19)
            draw_text(painter, about, self._about, colors.muted, 12)
