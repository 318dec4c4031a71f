"""Where the tray's form lies."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QScrollArea, QSizePolicy

from gmtool.ui.widgets.controls import column, framed


class FormArea(QScrollArea):
    """As high as its form. In a low window it is the form that scrolls, and never the result."""

    def __init__(self) -> None:
        super().__init__()
        self.forms = column(spacing=0)
        self.setWidget(framed(self.forms))
        self.setWidgetResizable(True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Maximum)

    def sizeHint(self) -> QSize:
        return self.forms.sizeHint()

    def minimumSizeHint(self) -> QSize:
        return QSize(0, 28)
