"""Clicks, drags and keys on whatever is in sight. Each function returns what it did, in words."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QDialog,
    QLineEdit,
    QMenu,
    QPlainTextEdit,
    QTabBar,
)
from shiboken6 import isValid

from gmtool.ui.prepare.map.canvas import MapCanvas
from gmtool.ui.widgets.card_list import CardList
from tests.gm import LEFT, NO_KEYS, User
from tests.ui.tour import in_sight

_KEYS = "Return Return Escape Tab Shift+Tab Space Up Down Left Right Delete Backspace Home End F2 + - 1 6"
_TEXTS = ("2", "6163", "1d6+1", "Wat", "<b>R&D</b>", "[[Wat]] `party damage 1`", "> Hush", "ž 李", "-1", " ")
_FIELDS = QLineEdit | QPlainTextEdit | QAbstractSpinBox
_MODIFIERS = [NO_KEYS] * 6 + [Qt.KeyboardModifier.ControlModifier, Qt.KeyboardModifier.ShiftModifier]


def front(window):
    """The menu, dialog or window that takes input."""
    dialogs = [one for one in window.findChildren(QDialog) if one.isVisible()]
    return QApplication.activePopupWidget() or QApplication.activeModalWidget() or [window, *dialogs][-1]


def _named(widget):
    text = widget.text() if isinstance(widget, QAbstractButton) else ""
    return f"{type(widget).__name__} {widget.accessibleName() or text!r}"


def _anywhere(widget, random):
    return QPoint(int(random.random() * widget.width()), int(random.random() * widget.height()))


def _click(widget, point, random):
    """Now and then with the right button, or twice."""
    odds = random.random()
    if odds < 0.12:
        event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, point, widget.mapToGlobal(point))
        QApplication.sendEvent(widget, event)
        return "right-click"
    QTest.mouseClick(widget, LEFT, random.choice(_MODIFIERS), point)
    if odds < 0.2 and isValid(widget) and widget.isVisible() and not QApplication.activePopupWidget():
        QTest.mouseDClick(widget, LEFT, NO_KEYS, point)
        QTest.mouseRelease(widget, LEFT, NO_KEYS, point)
        return "double-click"
    return "click"


def _pick(menu, random):
    actions = [one for one in menu.actions() if one.isEnabled() and one.isVisible() and one.text()]
    if not actions:
        menu.close()
        return "close an empty menu"
    text = (action := random.choice(actions)).text()
    if action.menu():
        menu.setActiveAction(action)
    else:
        QTest.mouseClick(menu, LEFT, NO_KEYS, menu.actionGeometry(action).center())
    return f"pick {text!r}"


def _press_card(cards, random):
    key, name = random.choice(cards.keys()), _named(cards)
    cards.scrollToItem(cards.item(cards.keys().index(key)))
    spot = random.choice([None, *cards.card(key).spots])
    point = cards.card_origin(key) + (spot.rect.center().toPoint() if spot else QPoint(50, 10))
    return f"{_click(cards.viewport(), point, random)} {spot.name if spot else 'a card'!r} of {name}"


def _drag(canvas, random):
    first, *others = (_anywhere(canvas, random) for _ in range(3))
    if (marks := canvas.drawing and canvas.drawing.map.tokens) and random.random() < 0.5:
        first = canvas.camera.placing.map(QPoint(*random.choice(list(marks.values()))))
    QTest.mousePress(canvas, LEFT, NO_KEYS, first)
    for point in others:
        QTest.mouseMove(canvas, point)
    QTest.mouseRelease(canvas, LEFT, NO_KEYS, others[-1])
    return "drag on the map"


def _weight(widget):
    if isinstance(widget, CardList):
        return min(8, 2 * len(widget.keys()))
    if isinstance(widget, MapCanvas):
        return 8
    if isinstance(widget, QAbstractButton | QComboBox | QTabBar | QAbstractItemView | _FIELDS):
        return 1
    own = (kind for kind in type(widget).__mro__ if kind.__module__.startswith("gmtool"))
    return any("mousePressEvent" in vars(kind) for kind in own)


def use_something(surface, random):
    if isinstance(surface, QMenu):
        return _pick(surface, random)
    widgets = [one for one in in_sight(surface) if one.isEnabled() and _weight(one)]
    if not widgets:
        return press_key(surface, random)
    [widget] = random.choices(widgets, list(map(_weight, widgets)))
    name = _named(widget)
    if isinstance(widget, CardList):
        return _press_card(widget, random)
    if isinstance(widget, MapCanvas) and random.random() < 0.6:
        return _drag(widget, random)
    if isinstance(widget, _FIELDS):
        widget.setFocus()
        User(surface).type(text := random.choice(_TEXTS))
        return f"type {text!r} in {name}"
    if isinstance(widget, QAbstractButton):
        return f"{_click(widget, QPoint(min(9, widget.width() // 2), widget.height() // 2), random)} {name}"
    target = widget.viewport() if isinstance(widget, QAbstractItemView) else widget
    return f"{_click(target, _anywhere(target, random), random)} {name}"


def press_key(surface, random):
    User(surface).press(key := random.choice(_KEYS.split()))
    return f"press {key}"
