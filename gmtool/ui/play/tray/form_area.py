"""Where the tray's form lies."""

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtWidgets import QSizePolicy

from gmtool.ui.widgets.controls import column, framed
from gmtool.ui.widgets.tab_order import TabbingArea


class FormArea(TabbingArea):
    """As high as its form. In a low window it is the form that scrolls, and never the result."""

    def __init__(self) -> None:
        super().__init__()
        self.forms = column(spacing=0)
        self.setWidget(framed(self.forms))
        self.setWidgetResizable(True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Maximum)

    def viewportEvent(self, event: QEvent) -> bool:
        # A scroll area does not pass on that its content wants another height.
        if event.type() == QEvent.Type.LayoutRequest:
            self.updateGeometry()
        return super().viewportEvent(event)

    def sizeHint(self) -> QSize:
        return self.forms.sizeHint()

    def minimumSizeHint(self) -> QSize:
        return QSize(0, 28)
