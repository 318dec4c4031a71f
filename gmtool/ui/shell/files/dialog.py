"""What the file dialogs share."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QWidget

from gmtool.ui.widgets.controls import Button
from gmtool.ui.widgets.displays import show_for_gm
from gmtool.ui.widgets.file_choosing import FOLDER as FOLDER
from gmtool.ui.widgets.file_choosing import ask_path as ask_path

SESSIONS = "gmtool sessions (*.json)"


class Dialog(QDialog):
    def __init__(self, parent: QWidget, title: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAccessibleName(title)
        self.setWindowModality(Qt.WindowModality.ApplicationModal)
        self.finished.connect(self.deleteLater)

    def main_button(self, text: str, on_click: Callable[[], object]) -> Button:
        button = Button(text, on_click, "primary", once=True)
        button.setDefault(True)
        return button

    def present(self) -> None:
        show_for_gm(self)
