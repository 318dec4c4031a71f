"""Opening a dialog over the GM's window, and filling it in by hand."""

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QScrollArea

from tests.gm import User, find


class Form(User):
    def __init__(self, dialog, modal=True):
        super().__init__(dialog)
        if not dialog.isVisible():
            dialog.open() if modal else dialog.show()
        dialog.activateWindow()
        assert QTest.qWaitForWindowActive(dialog)

    def __getitem__(self, name):
        return find(self.window, name)

    def fill(self, field, text):
        field = self[field] if isinstance(field, str) else field
        field.setFocus()
        self.press("Ctrl+A")
        self.press("Delete")
        self.type(text)

    def pip(self, name, number):
        self.click(self[name], at=self[name].pip(number).center().toPoint())

    def focus(self):
        focused = self.window.focusWidget()
        return focused.accessibleName() or focused.text()

    def message(self):
        return self.window.message.text()

    def scrolling(self):
        """How far it scrolls, across and down."""
        for _ in range(4):
            QApplication.processEvents()
        area = self.window.findChild(QScrollArea)
        return area.horizontalScrollBar().maximum(), area.verticalScrollBar().maximum()
