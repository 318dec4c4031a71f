"""The one question before closing: it is asked only when the file could not be saved."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from gmtool.control.document import Document
from gmtool.ui.shell.files.dialog import Dialog
from gmtool.ui.widgets.controls import STRETCH, Button, column, row
from gmtool.ui.widgets.text import label


class UnsavedDialog(Dialog):
    def __init__(self, parent: QWidget, document: Document, save_as: Callable[[QWidget], bool]) -> None:
        super().__init__(parent, "Changes are not saved")
        trouble = document.trouble
        assert trouble is not None
        if document.in_history:
            outlook = "The history holds every change. They come back when you next open this session here."
            close = Button("Close and recover later", self.accept)
        else:
            outlook = "The history cannot be kept either. Save to another place, or the changes are lost."
            close = Button("Close and lose the changes", self.accept, "danger")
        elsewhere = self.main_button("Save As…", lambda: self.accept() if save_as(self) else None)
        cause = label(f"{document.file.path.name} cannot be saved: {trouble.cause}.", "strong", wrap=True)
        buttons = row(close, STRETCH, Button("Keep playing", self.reject), elsewhere)
        self.setLayout(column(cause, label(outlook, wrap=True), buttons, spacing=14, margin=18))
        self.setMinimumWidth(500)
        elsewhere.setFocus()

    def ask(self) -> bool:
        self.present()
        return bool(self.exec())
