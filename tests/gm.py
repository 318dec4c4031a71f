"""A user's real clicks and keys, counted."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QTextDocumentFragment
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QLineEdit,
    QMenu,
    QWidget,
)

LEFT, NO_KEYS = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier


def words(text):
    return text.replace("&&", "\0").replace("&", "").replace("\0", "&").strip()


def plain(label):
    return QTextDocumentFragment.fromHtml(label.text()).toPlainText()


def find(parent, name, kind=QWidget):
    """The visible widget with this accessible name or text; failing that, one that starts with it."""
    QApplication.processEvents()
    visible = [
        widget for widget in parent.findChildren(QWidget) if isinstance(widget, kind) and widget.isVisible()
    ]
    names = [
        (widget, text)
        for widget in visible
        for text in (
            widget.accessibleName(),
            words(widget.text()) if isinstance(widget, QAbstractButton) else "",
        )
        if text
    ]
    found = [w for w, text in names if text == name] or [w for w, text in names if text.startswith(name)]
    assert found, f"nothing called {name!r} among {[text for _, text in names]}"
    return found[0]


def popup():
    QApplication.processEvents()
    assert QApplication.activePopupWidget(), "no popup is open"
    return QApplication.activePopupWidget()


class User:
    def __init__(self, window):
        self.window = window
        self.inputs = 0

    def counted(self):
        """The inputs since the last call."""
        inputs, self.inputs = self.inputs, 0
        return inputs

    def _done(self):
        self.inputs += 1
        QApplication.processEvents()

    def click(self, target, within=None, at=None, keys=NO_KEYS):
        """A widget, or a button by its name."""
        if isinstance(target, str):
            target = find(within or QApplication.activePopupWidget() or self.window, target, QAbstractButton)
        assert target.isVisible() and target.isEnabled()
        if at is None and isinstance(target, QAbstractButton):
            at = target.rect().center()
            at.setX(min(at.x(), 9))
        QTest.mouseClick(target, LEFT, keys, target.rect().center() if at is None else at)
        self._done()

    def card(self, cards, key, spot="", keys=NO_KEYS):
        """Click a card of a CardList, or the spot on it whose name starts with `spot`."""
        QApplication.processEvents()
        cards.scrollToItem(cards.item(cards.keys().index(key)))
        point = cards.card_origin(key)
        if spot:
            spots = [one for one in cards.card(key).spots if one.name.startswith(spot)]
            assert spots, f"no {spot!r} among {[one.name for one in cards.card(key).spots]}"
            rect = spots[0].rect
            point += (
                rect.center().toPoint()
                if rect.width() < 40
                else rect.adjusted(4, 4, 0, 0).topLeft().toPoint()
            )
        else:
            point += QPoint(50, 14)
        self.click(cards.viewport(), at=point, keys=keys)

    def pick(self, choice, text):
        """Open a drop-down and click an option: two inputs."""
        self.click(choice)
        view = choice.view()
        row = choice.findText(text, Qt.MatchFlag.MatchStartsWith)
        assert row >= 0, f"no {text!r} among {[choice.itemText(at) for at in range(choice.count())]}"
        view.setCurrentIndex(view.model().index(row, 0))
        QTest.keyClick(view, Qt.Key.Key_Return)
        self._done()

    def menu(self, *path):
        """Click through the open menu."""
        for depth, text in enumerate(path, 1):
            menu = popup()
            assert isinstance(menu, QMenu)
            actions = [action for action in menu.actions() if words(action.text()).startswith(text)]
            assert actions, f"no {text!r} among {[action.text() for action in menu.actions()]}"
            self.click(menu, at=menu.actionGeometry(actions[0]).center())
            if depth < len(path):
                # A click opens a submenu only after a delay.
                menu.setActiveAction(actions[0])

    def _focused(self):
        surface = QApplication.activePopupWidget() or QApplication.activeModalWidget() or self.window
        return surface.focusWidget() or surface

    def press(self, keys):
        """A key or a shortcut, like "Return" or "Ctrl+P"."""
        combination = QKeySequence(keys)[0]
        QTest.keyClick(self._focused(), combination.key(), combination.keyboardModifiers())
        self._done()

    def type(self, text):
        for letter in text:
            if letter.isascii():
                QTest.sendKeyEvent(QTest.KeyAction.Click, self._focused(), _key(letter), letter, NO_KEYS)
            else:
                # QTest would cut the letter down to one byte.
                press = QKeyEvent(QKeyEvent.Type.KeyPress, _key(letter), NO_KEYS, letter)
                QApplication.sendEvent(self._focused(), press)
            self._done()


def _key(letter):
    return Qt.Key(ord(letter.upper())) if letter.isascii() else Qt.Key.Key_unknown


class GM(User):
    """A user who knows the way around the GM's window."""

    @property
    def session(self):
        return self.window.context.session

    @property
    def form(self):
        return self.window.tray.form

    @property
    def outcome(self):
        return self.window.tray.outcome

    @property
    def notices(self):
        return " ".join(self.window.notices.texts)

    def creature(self, label):
        return next(one for one in (*self.session.characters, *self.session.foes) if one.label == label)

    def party(self, name, spot=""):
        self.card(self.window.party.cards, self.creature(name).id, spot)

    def combat(self, label, spot="", keys=NO_KEYS):
        self.card(self.window.combat.cards, self.creature(label).id, spot, keys)

    def card_text(self, name):
        return self.window.party.cards.card(self.creature(name).id).summary

    def tray(self, button):
        """A button of the tray, or else what it keeps in its menus."""
        tray = self.window.views.play.centralWidget()
        if f"tray.{button}" in self.window.context.actions:
            self.click("More", tray)
            self.menu(f"{button} Roll")
            return
        try:
            widget = find(tray, button, QAbstractButton)
        except AssertionError:
            self.click("Spend" if button in self.outcome.follow_ups.benefits else "More that it can do", tray)
            self.menu(button)
        else:
            self.click(widget)

    def choose(self, name, option):
        self.pick(find(QApplication.activePopupWidget() or self.window, name, QComboBox), option)

    def skill(self, name):
        self.press("Ctrl+J")
        self.type(name)
        self.press("Return")

    def fill(self, name, text, within=None):
        """Replace what a field holds."""
        field = find(
            within or QApplication.activePopupWidget() or self.window, name, QAbstractSpinBox | QLineEdit
        )
        self.click(field)
        field.setFocus()
        field.selectAll()
        self.type(str(text))

    def use_real_dice(self):
        self.press("Ctrl+T")

    def dice(self, faces):
        self.type(faces.replace(" ", ""))
        self.press("Return")
        assert self.outcome.real_dice.command is None, self.notices

    def roll(self, faces=None):
        self.tray("Roll")
        if faces is not None:
            self.dice(faces)

    def push(self, faces=None):
        self.click(self.outcome.push)
        if faces is not None:
            self.dice(faces)

    def stage(self, spot):
        spots = [one for one in self.outcome.stage.drawing.spots if one.name.startswith(spot)]
        assert spots, [one.name for one in self.outcome.stage.drawing.spots]
        self.click(self.outcome.stage, at=spots[0].rect.center().toPoint())

    def say(self, line):
        """A line in the command bar."""
        self.press("Ctrl+K")
        self.type(line)
        self.press("Return")
