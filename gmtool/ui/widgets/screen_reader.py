"""Shows a painted list to screen readers: its cards as rows, and the spots on them as buttons.

Rows and buttons are made only when a screen reader asks for them, and read the list afresh each time.
"""

import weakref
from collections.abc import Sequence
from functools import partial
from typing import Any, Protocol

from PySide6.QtCore import QObject, QPoint, QPointF, QRect, QRectF, QTimer
from PySide6.QtGui import QAccessible, QAccessibleEvent, QAccessibleInterface
from PySide6.QtWidgets import QAccessibleWidget, QWidget
from shiboken6 import isValid

from gmtool.ui.widgets.card import Card

# A row's key, and the number of a spot on its card or WHOLE_ROW.
RowSpot = tuple[str, int]
WHOLE_ROW = -1
_PRESS, _SET_FOCUS = QAccessibleWidget.pressAction(), QAccessibleWidget.setFocusAction()
_Text, _Event = QAccessible.Text, QAccessible.Event
# Qt deletes an interface along with its widget. Until then Python must not.
_in_use: dict[int, QAccessibleWidget] = {}


class PaintedList(Protocol):
    """A scroll area of cards. It calls its ScreenReader's `follow` whenever it paints."""

    @property
    def empty_text(self) -> str: ...
    def keys(self) -> Sequence[str]: ...
    def card(self, key: str) -> Card: ...
    def card_origin(self, key: str) -> QPoint: ...
    def selected_keys(self) -> Sequence[str]: ...
    def focused(self) -> RowSpot: ...
    def focus_on(self, key: str, spot: int) -> None: ...
    def press(self, key: str, spot: int) -> None: ...
    def viewport(self) -> QWidget: ...
    def hasFocus(self) -> bool: ...


class ScreenReader(QObject):
    def __init__(self, view: PaintedList) -> None:
        assert isinstance(view, QWidget)
        super().__init__(view)
        self._view: weakref.ref[Any] = weakref.ref(view)
        self._parts: dict[RowSpot, _AccessiblePart] = {}
        self._told_keys: Sequence[str] = ()
        self._told_focus: RowSpot | None = None
        self.root = _AccessibleList(view, self)

    @property
    def view(self) -> PaintedList | None:
        """None once the list is being destroyed, when Qt still asks about it."""
        view: PaintedList | None = self._view()
        return view if view and isValid(view) and isValid(self) else None

    def card(self, at: RowSpot) -> Card | None:
        view, (key, spot) = self.view, at
        card = view.card(key) if view and key in view.keys() else None  # noqa: SIM118
        return card if card and spot < len(card.spots) else None

    def part(self, at: RowSpot) -> "_AccessiblePart | None":
        if self.card(at) is None:
            return None
        if at not in self._parts:
            self._parts[at] = _AccessiblePart(QWidget(self._view()), self, at)
        return self._parts[at]

    def focus(self) -> RowSpot | None:
        view = self.view
        return view.focused() if view and view.hasFocus() else None

    def follow(self) -> None:
        # Qt forgets the interface when a new slot changes the list's meta-object. A factory would not need
        # this, but Qt would call it for every widget in the program, with or without a screen reader.
        widget: Any = self._view()
        if QAccessible.queryAccessibleInterface(widget) is not self.root:
            self.root = _AccessibleList(widget, self)
        if QAccessible.isActive():
            QTimer.singleShot(0, self, self._tell_changes)

    def _tell_changes(self) -> None:
        for at, part in list(self._parts.items()):
            if self.card(at) is None:
                self._parts.pop(at).stand_in.deleteLater()
            elif part.told != (words := part.words()):
                if words[0] != part.told[0]:
                    _tell(part.stand_in, _Event.NameChanged)
                if words[1:] != part.told[1:]:
                    _tell(part.stand_in, _Event.DescriptionChanged)
                part.told = words
        if (keys := self.root.keys()) != self._told_keys:
            self._told_keys = keys
            _tell(self._view(), _Event.ObjectReorder)
        if (focus := self.focus()) != self._told_focus:
            self._told_focus = focus
            if focus and (focused := self.part(focus)):
                _tell(focused.stand_in, _Event.Focus)


def _tell(widget: Any, event: QAccessible.Event) -> None:
    QAccessible.updateAccessibility(QAccessibleEvent(widget, event))


def _register(interface: QAccessibleWidget, widget: QWidget) -> None:
    _in_use[id(interface)] = interface
    QAccessible.registerAccessibleInterface(interface)
    widget.destroyed.connect(partial(_in_use.pop, id(interface)))


def give_role(widget: QWidget, role: QAccessible.Role) -> None:
    """For a drawing, which Qt would call a plain area. Call it as the widget is shown."""
    if QAccessible.queryAccessibleInterface(widget).role() != role:
        _register(QAccessibleWidget(widget, role), widget)


class _Accessible(QAccessibleWidget):
    def __init__(self, widget: Any, role: QAccessible.Role, reader: ScreenReader) -> None:
        super().__init__(widget, role)
        self.reader = reader
        _register(self, widget)

    def places(self) -> list[RowSpot]:
        """Of its children."""
        raise NotImplementedError

    def childCount(self) -> int:
        return len(self.places())

    def child(self, index: int) -> Any:
        places = self.places()
        return self.reader.part(places[index]) if 0 <= index < len(places) else None

    def indexOfChild(self, child: QAccessibleInterface) -> int:
        places = self.places()
        at = child.at if isinstance(child, _AccessiblePart) and child.reader is self.reader else None
        return places.index(at) if at in places else -1

    def childAt(self, x: int, y: int) -> Any:
        """Later spots lie on top."""
        found = (at for at in reversed(self.places()) if _on_screen(self.reader, at).contains(x, y))
        return next(map(self.reader.part, found), None)

    def focusChild(self) -> Any:
        focus = self.reader.focus()
        return self.reader.part(focus) if focus else None


def _on_screen(reader: ScreenReader, at: RowSpot) -> QRect:
    view, card, (key, spot) = reader.view, reader.card(at), at
    if view is None or card is None:
        return QRect()
    rect = QRectF(0, 0, card.width, card.height) if spot == WHOLE_ROW else card.spots[spot].rect
    return rect.translated(QPointF(view.viewport().mapToGlobal(view.card_origin(key)))).toRect()


class _AccessibleList(_Accessible):
    def __init__(self, widget: Any, reader: ScreenReader) -> None:
        super().__init__(widget, QAccessible.Role.List, reader)

    def keys(self) -> Sequence[str]:
        return view.keys() if (view := self.reader.view) else ()

    def places(self) -> list[RowSpot]:
        return [(key, WHOLE_ROW) for key in self.keys()]

    def text(self, kind: QAccessible.Text) -> str:
        view = self.reader.view
        return (
            view.empty_text if view and kind == _Text.Description and not self.keys() else super().text(kind)
        )


class _AccessiblePart(_Accessible):
    """A row or a spot. Qt gives actions only to the interface of a widget, so a hidden one stands in."""

    def __init__(self, stand_in: QWidget, reader: ScreenReader, at: RowSpot) -> None:
        stand_in.hide()
        role = QAccessible.Role.ListItem if at[1] == WHOLE_ROW else QAccessible.Role.Button
        super().__init__(stand_in, role, reader)
        self.stand_in, self.at = stand_in, at
        self.told = self.words()

    def words(self) -> tuple[str, str]:
        """Its name, and what else it shows."""
        card, spot = self.reader.card(self.at), self.at[1]
        if card is None:
            return "", ""
        if spot == WHOLE_ROW:
            return card.summary, card.beyond_summary()
        return card.spots[spot].name, card.value_of(card.spots[spot])

    def text(self, kind: QAccessible.Text) -> str:
        """The value is also the description, since Qt passes no button's value on to Linux's readers."""
        name, value = self.words()
        return {_Text.Name: name, _Text.Value: value, _Text.Description: value}.get(kind, "")

    def isValid(self) -> bool:
        return self.reader.card(self.at) is not None

    def places(self) -> list[RowSpot]:
        card, (key, spot) = self.reader.card(self.at), self.at
        return [(key, one) for one in range(len(card.spots))] if card and spot == WHOLE_ROW else []

    def parent(self) -> Any:
        key, spot = self.at
        if spot != WHOLE_ROW:
            return self.reader.part((key, WHOLE_ROW))
        return self.reader.root if self.reader.view else None

    def focusChild(self) -> Any:
        return super().focusChild() if self.reader.focus() in self.places() else None

    def rect(self) -> QRect:
        return _on_screen(self.reader, self.at)

    def state(self) -> QAccessible.State:
        state: Any = QAccessible.State()
        view, card, (key, spot) = self.reader.view, self.reader.card(self.at), self.at
        state.invalid = card is None
        if view and card:
            port = view.viewport()
            state.invisible = not port.isVisible()
            state.offscreen = not self.rect().intersects(QRect(port.mapToGlobal(QPoint()), port.size()))
            state.focusable, state.focused = card.selectable, self.reader.focus() == self.at
            state.selectable = card.selectable and spot == WHOLE_ROW
            state.selected = spot == WHOLE_ROW and key in view.selected_keys()
        return state  # type: ignore[no-any-return]

    def actionNames(self) -> list[str]:
        card = self.reader.card(self.at)
        if card and card.selectable:
            return [_PRESS, _SET_FOCUS]
        return [_PRESS] if card and self.at[1] != WHOLE_ROW else []

    def doAction(self, name: str) -> None:
        # Later, so that the screen reader is not kept waiting while a menu is open.
        if name in self.actionNames():
            QTimer.singleShot(0, self.stand_in, partial(self._do, name))

    def _do(self, name: str) -> None:
        if (view := self.reader.view) and self.isValid():
            (view.press if name == _PRESS else view.focus_on)(*self.at)
