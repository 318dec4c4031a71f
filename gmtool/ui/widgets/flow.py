"""A row of widgets that wraps like words."""

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

GAP = 6


class Flow(QWidget):
    """With `most_lines`, whatever does not fit is left out of sight."""

    def __init__(self, *widgets: QWidget, most_lines: int = 0, least_height: int = 0, gap: int = GAP) -> None:
        super().__init__()
        self._widgets: list[QWidget] = []
        self._gap = gap
        self._most_lines, self._least_height = most_lines, least_height
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        for widget in widgets:
            self.add(widget)

    def add(self, widget: QWidget) -> None:
        hidden = widget.isHidden() and widget.testAttribute(Qt.WidgetAttribute.WA_WState_ExplicitShowHide)
        widget.setParent(self)
        widget.setVisible(not hidden)
        self._widgets.append(widget)

    def clear(self) -> None:
        for widget in self._widgets:
            widget.hide()
            widget.deleteLater()
        self._widgets = []

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Show):
            self.arrange()
        return super().event(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.arrange()

    def arrange(self) -> None:
        shown = [(widget, widget.sizeHint()) for widget in self._widgets if not widget.isHidden()]
        line = max((size.height() for _, size in shown), default=0)
        x = lines = 0
        for widget, size in shown:
            width = min(max(size.width(), widget.minimumWidth()), widget.maximumWidth(), self.width())
            if x and x + width > self.width():
                x, lines = 0, lines + 1
            widget.setGeometry(
                x, lines * (line + self._gap) + (line - size.height()) // 2, width, size.height()
            )
            x += width + self._gap
        lines = min(lines + 1, self._most_lines or lines + 1)
        self.setFixedHeight(max(self._least_height, lines * (line + self._gap) - self._gap))

    def sizeHint(self) -> QSize:
        return QSize(200, self.minimumHeight())
