"""Buttons, choices, and rows and columns of them."""

from collections.abc import Callable, Iterable
from typing import Generic, TypeVar

from PySide6.QtCore import QPoint, QSize, Qt, Signal
from PySide6.QtGui import QAction, QKeySequence, QMouseEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QCheckBox,
    QComboBox,
    QFrame,
    QHBoxLayout,
    QLayout,
    QLineEdit,
    QMenu,
    QPushButton,
    QScrollArea,
    QStyleOptionComboBox,
    QVBoxLayout,
    QWidget,
)

from gmtool.ui.widgets import theme
from gmtool.ui.widgets.text import literal, shortened, tip

T = TypeVar("T")
Callback = Callable[[], object]

# In a row or column, takes up the spare room.
STRETCH = None
ENTER_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
# The padding and the arrow of a drop-down.
_COMBO_FRAME = 40


def _filled(layout: QBoxLayout, parts: Iterable[QWidget | QLayout | None], spacing: int, margin: int) -> None:
    layout.setSpacing(spacing)
    layout.setContentsMargins(margin, margin, margin, margin)
    for part in parts:
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, QLayout):
            layout.addLayout(part)
        else:
            layout.addWidget(part)


def row(*parts: QWidget | QLayout | None, spacing: int = 6, margin: int = 0) -> QHBoxLayout:
    layout = QHBoxLayout()
    _filled(layout, parts, spacing, margin)
    return layout


def column(*parts: QWidget | QLayout | None, spacing: int = 8, margin: int = 0) -> QVBoxLayout:
    layout = QVBoxLayout()
    _filled(layout, parts, spacing, margin)
    return layout


def framed(layout: QLayout, name: str = "") -> QFrame:
    """Names with a look: card, surface."""
    frame = QFrame()
    frame.setObjectName(name)
    frame.setLayout(layout)
    return frame


def scrolling(content: QLayout) -> QScrollArea:
    area = QScrollArea()
    area.setWidgetResizable(True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(framed(content))
    return area


def point_below(widget: QWidget) -> QPoint:
    """Where its menu or form opens, on the screen."""
    return widget.mapToGlobal(widget.rect().bottomLeft())


class Button(QPushButton):
    """Roles: primary, danger, quiet. With `once`, a double click is one press."""

    def __init__(
        self,
        text: str,
        on_click: Callback | None = None,
        role: str = "",
        hint: str = "",
        icon: str = "",
        checkable: bool = False,
        once: bool = False,
    ) -> None:
        super().__init__(literal(text))
        self._once, self._icon = once, icon
        self.setProperty("role", role)
        self.setCheckable(checkable)
        self.setAutoDefault(False)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setToolTip(tip(hint))
        if icon:
            self._tint()
            theme.current.changed.connect(self._tint)
        if not text and icon:
            self.setProperty("square", True)
            self.setFixedWidth(28)
            self.setAccessibleName(hint)
        if on_click:
            self.clicked.connect(lambda: on_click())

    def _tint(self) -> None:
        self.setIcon(theme.icon(self._icon))

    def set_text(self, text: str) -> None:
        self.setText(literal(text))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if not self._once:
            super().mouseDoubleClickEvent(event)


def keys_text(keys: str | QKeySequence) -> str:
    """As this system writes them."""
    return QKeySequence(keys).toString(QKeySequence.SequenceFormat.NativeText)


def shortcut_text(action: QAction) -> str:
    return keys_text(action.shortcut())


def action_button(
    action: QAction, text: str = "", role: str = "", icon: str = "", once: bool = True
) -> Button:
    """A button that follows an action: enabled, checked and shortcut."""
    hint = f"{action.iconText()} ({shortcut_text(action)})".removesuffix(" ()")
    button = Button(
        text or ("" if icon else action.iconText()), None, role, hint, icon, action.isCheckable(), once
    )
    button.clicked.connect(action.trigger)
    button.setEnabled(action.isEnabled())
    button.setChecked(action.isChecked())
    action.enabledChanged.connect(button.setEnabled)
    action.toggled.connect(button.setChecked)
    return button


def add_item(menu: QMenu, text: str, on_pick: Callback, checked: bool | None = None) -> QAction:
    action = menu.addAction(literal(text))
    action.setCheckable(checked is not None)
    action.setChecked(bool(checked))
    action.triggered.connect(lambda: on_pick())
    return action


def popup_menu(parent: QWidget) -> QMenu:
    """A menu for one use."""
    menu = QMenu(parent)
    menu.aboutToHide.connect(menu.deleteLater)
    return menu


def menu_button(
    text: str, fill: Callable[[QMenu], object], hint: str = "", icon: str = "", role: str = ""
) -> Button:
    """A button whose menu is filled each time that it opens."""
    button = Button(text, role=role, hint=hint, icon=icon)

    def open_menu() -> None:
        menu = popup_menu(button)
        fill(menu)
        menu.popup(point_below(button))

    button.clicked.connect(open_menu)
    return button


def check_box(text: str, checked: bool = False, hint: str = "") -> QCheckBox:
    box = QCheckBox(literal(text))
    box.setChecked(checked)
    box.setToolTip(tip(hint))
    return box


def line_edit(name: str, text: str = "", placeholder: str = "") -> QLineEdit:
    edit = QLineEdit(text)
    edit.setAccessibleName(name)
    edit.setPlaceholderText(placeholder or name)
    return edit


def search_box(name: str, placeholder: str = "") -> QLineEdit:
    """Its button for clearing is also how the drafts know that its text is not worth keeping."""
    edit = line_edit(name, placeholder=placeholder)
    edit.setClearButtonEnabled(True)
    return edit


class Choice(QComboBox, Generic[T]):
    """A drop-down of Python values. `picked` comes from the user only."""

    picked = Signal()

    def __init__(self, name: str, options: Iterable[tuple[str, T]] = (), most: int = 22) -> None:
        super().__init__()
        self._options: list[tuple[str, T]] = []
        self._most = most
        self.setAccessibleName(name)
        self.setToolTip(tip(name))
        self.setMaxVisibleItems(18)
        self.activated.connect(self.picked)
        self.currentIndexChanged.connect(self.updateGeometry)
        self.currentTextChanged.connect(self._tell_whole_text)
        self.set_options(options)

    def _tell_whole_text(self, text: str) -> None:
        self.setToolTip(tip(f"{self.accessibleName()}: {text}"))

    def initStyleOption(self, option: QStyleOptionComboBox) -> None:
        """Qt would cut a long text in the middle of a letter."""
        super().initStyleOption(option)
        room = self.width() - _COMBO_FRAME + 4
        fitted = self.fontMetrics().elidedText(self.currentText(), Qt.TextElideMode.ElideRight, room)
        option.currentText = fitted  # type: ignore[attr-defined]

    def set_options(self, options: Iterable[tuple[str, T]]) -> None:
        """Keeps the chosen value if it is still there."""
        options = list(options)
        if options != self._options:
            chosen = self._options[self.currentIndex()][1:] if self._options else ()
            self._options = options
            self.clear()
            self.addItems([text for text, _ in options])
            for value in chosen:
                self.choose(value)

    def value(self) -> T:
        return self._options[self.currentIndex()][1]

    def choose(self, value: T) -> bool:
        index = next((at for at, option in enumerate(self._options) if option[1] == value), None)
        if index is not None:
            self.setCurrentIndex(index)
        return index is not None

    def sizeHint(self) -> QSize:
        """As wide as what it shows, and not as its longest option."""
        shown = shortened(self.currentText(), self._most)
        return QSize(self.fontMetrics().horizontalAdvance(shown) + _COMBO_FRAME, 28)

    def minimumSizeHint(self) -> QSize:
        return QSize(64, 28)

    def showPopup(self) -> None:
        self.view().setAccessibleName(self.accessibleName())
        self.view().setMinimumWidth(min(420, self.view().sizeHintForColumn(0) + 30))
        super().showPopup()
