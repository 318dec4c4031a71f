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
        QApplication.processEvents()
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

    def turn_to(self, title):
        tabs = self["Pages"]
        at = next(at for at in range(tabs.count()) if tabs.tabText(at).startswith(title))
        self.click(tabs, at=tabs.tabRect(at).center())

    def open(self, title, name=""):
        """Turn to a list, and click the line of that name, or the first."""
        self.turn_to(title)
        cards = self[title]
        self.card(cards, next(key for key in cards.keys() if name in cards.card(key).summary))  # noqa: SIM118

    def lines(self, title):
        cards = self[title]
        return [cards.card(key).summary for key in cards.keys()]  # noqa: SIM118

    def focus(self):
        focused = self.window.focusWidget()
        return focused.accessibleName() or focused.text()

    def message(self):
        return self.window.message.text()

    def scrolling(self):
        """How far it scrolls, across and down."""
        for _ in range(4):
            QApplication.processEvents()
        area = next(one for one in self.window.findChildren(QScrollArea) if one.isVisible())
        return area.horizontalScrollBar().maximum(), area.verticalScrollBar().maximum()
