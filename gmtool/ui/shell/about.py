"""About gmtool: the version, the credits and the licences of what it is made with."""

import platform

from PySide6.QtCore import Qt, qVersion
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QDialog, QListWidget, QPlainTextEdit, QWidget

from gmtool import __version__
from gmtool.ui.shell.licences import licences
from gmtool.ui.widgets.controls import STRETCH, Button, column, row
from gmtool.ui.widgets.text import label
from gmtool.ui.widgets.theme import RESOURCES

ICON_SIZE = 72
CREDIT = (
    "The Magitech rules come from The Magitech Chronicles. gmtool is unofficial: it is not made or endorsed "
    "by the makers of either game, and their names and rules belong to them."
)


class AboutDialog(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("About gmtool")
        # Wide enough that a licence's lines of capitals do not wrap a second time.
        self.resize(900, 580)

        icon = label()
        icon.setAccessibleName("The gmtool die")
        die = QIcon(str(RESOURCES / "icons" / "gmtool.svg"))
        icon.setPixmap(die.pixmap(ICON_SIZE))
        versions = label(
            f"Version {__version__} · Qt {qVersion()} · Python {platform.python_version()}", "muted"
        )
        # For copying into a bug report.
        versions.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        purpose = label("An offline companion for the game master at a real table.")
        title = column(label("gmtool", "display"), purpose, versions, spacing=2)

        texts = licences()
        self.licence = QPlainTextEdit()
        self.licence.setAccessibleName("Licence text")
        self.licence.setReadOnly(True)
        self.licence.setTextInteractionFlags(Qt.TextInteractionFlag.TextBrowserInteraction)
        self.licence.setTabChangesFocus(True)
        self.components = QListWidget()
        self.components.setAccessibleName("Made with")
        self.components.setFixedWidth(190)
        # Rows measured before the style sheet applies would overlap.
        self.components.ensurePolished()
        self.components.addItems(list(texts))
        self.components.currentTextChanged.connect(lambda name: self.licence.setPlainText(texts[name]))
        self.components.setCurrentRow(0)

        close = Button("Close", self.accept)
        close.setDefault(True)
        own_licence = label("Free software under the MIT licence. © the gmtool authors.", "muted")
        self.setLayout(
            column(
                row(icon, title, STRETCH, spacing=16),
                label(CREDIT, wrap=True),
                label("Made with", "heading"),
                row(self.components, self.licence, spacing=10),
                row(own_licence, STRETCH, close),
                spacing=12,
                margin=20,
            )
        )
        self.components.setFocus()
