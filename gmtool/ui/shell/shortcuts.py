"""The sheet of keyboard shortcuts, made from the window's actions."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QDialog, QFrame, QScrollArea, QWidget

from gmtool.rules.engine.wording import holds_words
from gmtool.ui.context import Context
from gmtool.ui.shell.command_bar.action_names import action_name
from gmtool.ui.widgets.controls import (
    STRETCH,
    Button,
    column,
    framed,
    row,
    search_box,
    shortcut_text,
)
from gmtool.ui.widgets.text import ElidedLabel, label

COLUMNS = 3
# Keys that belong to one widget, and so to no action.
_LOCAL_KEYS = {
    "In the command bar": (
        ("Complete, or try the next completion", "Tab"),
        ("Earlier and later lines", "Up, Down"),
        ("List every kind of line", "?"),
        ("Clear the line, then leave", "Esc"),
    ),
    "On cards": (
        ("Go from card to card", "Up, Down"),
        ("Go to a number or button on it", "Left, Right"),
        ("Use it", "Space"),
    ),
}


def shortcuts_by_menu(context: Context) -> dict[str, list[tuple[str, str]]]:
    menus: dict[str, list[tuple[str, str]]] = {}
    for one in context.actions:
        if one.action.isVisible() and one.action.shortcut() != QKeySequence():
            keys = shortcut_text(one.action)
            menus.setdefault(one.menu.partition("/")[0], []).append((action_name(one), keys))
    return menus


class ShortcutsDialog(QDialog):
    def __init__(self, context: Context, parent: QWidget | None) -> None:
        super().__init__(parent)
        self.setWindowTitle("Keyboard Shortcuts")
        self._cards: dict[QFrame, dict[QFrame, str]] = {}
        groups = {**shortcuts_by_menu(context), **{title: list(keys) for title, keys in _LOCAL_KEYS.items()}}
        columns = [column(spacing=10) for _ in range(COLUMNS)]
        heights = [0] * COLUMNS
        for title, shortcuts in groups.items():
            shortest = heights.index(min(heights))
            columns[shortest].addWidget(self._card(title, shortcuts))
            heights[shortest] += len(shortcuts) + 2
        sheet = row(spacing=10)
        for one in columns:
            one.addStretch(1)
            sheet.addLayout(one, 1)
        area = QScrollArea()
        area.setAccessibleName("Shortcuts")
        area.setWidgetResizable(True)
        area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        area.setWidget(framed(sheet))

        self.search = search_box("Search the shortcuts")
        self.search.setFixedWidth(240)
        self.search.textChanged.connect(self._filter)
        hint = label("Every menu action can also be typed by name in the command bar.", "muted")
        self.setLayout(
            column(
                row(label("Keyboard shortcuts", "title"), STRETCH, self.search),
                area,
                row(hint, STRETCH, Button("Close", self.close)),
                spacing=10,
                margin=14,
            )
        )
        self.resize(1000, 860)
        self.search.setFocus()

    def _card(self, title: str, shortcuts: list[tuple[str, str]]) -> QFrame:
        lines = {
            framed(row(ElidedLabel(name), STRETCH, label(keys, "key"))): f"{title} {name} {keys}"
            for name, keys in shortcuts
        }
        card = framed(column(label(title, "heading"), *lines, spacing=3, margin=11), "card")
        self._cards[card] = lines
        return card

    def _filter(self, text: str) -> None:
        for card, lines in self._cards.items():
            for line, said in lines.items():
                line.setVisible(holds_words(said, text))
            card.setVisible(any(not line.isHidden() for line in lines))
