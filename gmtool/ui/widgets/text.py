"""Users' text stays text: Qt guesses at HTML in labels and tooltips, and reads & as a mnemonic."""

from html import escape

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QSizePolicy, QWidget


def tip(text: str) -> str:
    """For setToolTip."""
    if not text:
        return ""
    wrapping = "pre" if len(text) < 60 else "pre-wrap"
    return f'<p style="white-space:{wrapping}">{escape(text)}</p>'


def literal(text: str) -> str:
    """For the text of a button, menu, action or tab."""
    return text.replace("&", "&&")


def window_title(text: str) -> str:
    """Qt reads [*] as the place for a "modified" mark, and a doubled one as the text itself."""
    return text.replace("[*]", "[*][*]")


def shortened(text: str, most: int = 28) -> str:
    return text if len(text) <= most else text[: most - 1].rstrip() + "…"


def qt_length(text: str) -> int:
    """Qt counts an emoji as two characters."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def set_style(widget: QWidget, name: str, value: str) -> None:
    """Change a property that the style sheet selects on."""
    if widget.property(name) != value:
        widget.setProperty(name, value)
        widget.style().unpolish(widget)
        widget.style().polish(widget)


def label(text: str = "", role: str = "", wrap: bool = False) -> QLabel:
    """Roles: muted, heading, strong, title, display, good, warning, bad."""
    made = QLabel()
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setText(text.upper() if role == "heading" else text)
    made.setProperty("role", role)
    made.setWordWrap(wrap)
    return made


def paragraph(text: str = "", role: str = "") -> QLabel:
    """It wraps to the width that it is given, which no long name can widen."""
    made = label(text, role, wrap=True)
    made.setMinimumWidth(1)
    return made


class ElidedLabel(QLabel):
    """One line that gives way with an ellipsis, and has its whole text as its tooltip."""

    def __init__(self, text: str = "", role: str = "") -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setProperty("role", role)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.setText(text)

    def setText(self, text: str) -> None:
        if text != self.text():
            super().setText(text)
            self.setToolTip(tip(text))

    def sizeHint(self) -> QSize:
        return super().sizeHint() + QSize(2, 0)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, super().minimumSizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        text = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width())
        with QPainter(self) as painter:
            painter.drawText(self.rect(), self.alignment(), text)
