"""The pages of a form, behind a row of tabs."""

from functools import partial

from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QStackedWidget, QTabBar, QWidget

from gmtool.ui.widgets.controls import keys_text
from gmtool.ui.widgets.text import literal, tip


class FormPages(QStackedWidget):
    """The form places `tabs` itself. Ctrl and a page's number goes to it."""

    def __init__(self, form: QWidget, pages: dict[str, QWidget]) -> None:
        super().__init__()
        self.tabs = QTabBar()
        self.tabs.setAccessibleName("Pages")
        self.tabs.setExpanding(False)
        self.tabs.setUsesScrollButtons(False)
        for at, (title, page) in enumerate(pages.items()):
            self.addWidget(page)
            self.tabs.addTab(literal(title))
            keys = QKeySequence(f"Ctrl+{at + 1}")
            self.tabs.setTabToolTip(at, tip(keys_text(keys)))
            QShortcut(keys, form).activated.connect(partial(self.turn_to, page))
        self.tabs.currentChanged.connect(self.setCurrentIndex)

    def turn_to(self, page: QWidget) -> None:
        self.tabs.setCurrentIndex(self.indexOf(page))
        (page.focusProxy() or self.tabs).setFocus()

    def retitle(self, page: QWidget, title: str) -> None:
        self.tabs.setTabText(self.indexOf(page), literal(title))
