"""A tour of all that the window can show. It finds its own way, and so takes in a new dialog by itself."""

from functools import partial

from PySide6.QtCore import QEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QDialog,
    QDockWidget,
    QMenu,
    QTabBar,
    QWidget,
)
from shiboken6 import isValid

from gmtool.ui.widgets.card_list import CardList
from gmtool.ui.widgets.displays import open_windows
from tests.gm import LEFT, words

# These leave the window, or change nothing but its look.
_SKIPPED = (
    "file.quit",
    "file.close",
    "file.folder",
    "table.show",
    "table.full_screen",
    "view.dark",
    "view.light",
    "view.text_",
    "view.minimize",
)
# Buttons that lead to a further form.
_LEADING_ON = ("New", "Add", "Edit", "Forecast")


def settle():
    for _ in range(3):
        QApplication.processEvents()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def in_sight(surface, kind=QWidget):
    """Qt keeps a panel behind a tab visible, far outside the window."""
    behind = [one for one in surface.findChildren(QDockWidget) if one.geometry().right() < 0]
    return [
        widget
        for widget in surface.findChildren(kind)
        if widget.isVisible()
        and widget.window() is surface.window()
        and not any(dock.isAncestorOf(widget) for dock in behind)
    ]


def _leads_on(button):
    role = button.property("role")
    return role == "tab" or (role != "primary" and words(button.text()).startswith(_LEADING_ON))


class Tour:
    """Calls `look` with each window, dialog and popup, whenever it shows a control that is new."""

    def __init__(self, window, look):
        self._window, self._look = window, look
        self._seen = set()
        self.kinds = set()

    def run(self):
        context = self._window.context
        self._explore(self._window)
        self._press_cards(self._window)
        for key, _, action in context.actions:
            if action.isVisible() and action.isEnabled() and not key.startswith(_SKIPPED):
                was_checked = action.isChecked()
                self.step(action.trigger)
                if action.isChecked() != was_checked:
                    action.trigger()
        self._open_pages()

    def _open_pages(self):
        """The first and the last of each section of Prepare."""
        show = self._window.context.page_wanted.emit
        self.step(partial(show, ""))
        keys_of = {}
        for key, section in self._window.views.prepare.outline.sections.items():
            keys_of.setdefault(section.title, []).append(key)
        for keys in keys_of.values():
            for key in dict.fromkeys((keys[0], keys[-1])):
                self.step(partial(show, key))

    def step(self, act):
        """Does it, looks at what came of it, and takes it back."""
        steps = self._window.context.controller.undo_stack
        before, done = open_windows(self._window), steps.done
        act()
        settle()
        opened = [one for one in open_windows(self._window) if one not in before]
        for surface in opened or [QApplication.activeModalWidget() or before[-1], self._window]:
            if isinstance(surface, QMenu):
                self._follow_menu(surface, act)
            else:
                self._explore(surface)
        for surface in open_windows(self._window):
            if surface not in before:
                self._close(surface)
        for _ in range(steps.done - done):
            self._window.context.controller.undo()
        settle()

    @staticmethod
    def _close(surface):
        if isinstance(surface, QDockWidget):
            surface.setFloating(False)
        elif isinstance(surface, QDialog):
            QDialog.done(surface, 0)
        else:
            surface.close()

    def _is_new(self, *marks):
        is_new = not self._seen.issuperset(marks)
        self._seen.update(marks)
        return is_new

    def _explore(self, surface):
        widgets = in_sight(surface)
        if not self._is_new(
            type(surface), *((type(surface), type(one), one.accessibleName()) for one in widgets)
        ):
            return
        self.kinds.update(map(type, (surface, *widgets)))
        self._look(surface)
        for tabs in in_sight(surface, QTabBar):
            first = tabs.currentIndex()
            for at in range(tabs.count()):
                tabs.setCurrentIndex(at)
                settle()
                self._explore(surface)
            tabs.setCurrentIndex(first)
        for button in in_sight(surface, QAbstractButton):
            if isValid(button) and _leads_on(button) and self._is_new((type(surface), button.text())):
                self.step(button.click)

    def _follow_menu(self, menu, reopen):
        texts = [one.text() for one in menu.actions() if one.text().endswith("…") and one.isEnabled()]
        menu.close()

        def choose(text):
            reopen()
            opened = QApplication.activePopupWidget()
            action = next(one for one in opened.actions() if one.text() == text)
            QTest.mouseClick(opened, LEFT, pos=opened.actionGeometry(action).center())

        for text in texts:
            if self._is_new(text):
                self.step(partial(choose, text))

    def _press_cards(self, surface):
        """The first and the last of each list, which in a fight are a character and a foe."""
        for cards in in_sight(surface, CardList):
            keys = [key for key in cards.keys() if cards.card(key).selectable]  # noqa: SIM118
            for key in keys[:1] + keys[-1:]:
                for at in range(len(cards.card(key).spots)):
                    self.step(partial(cards.press, key, at))
                self.step(partial(cards.opened.emit, key))
