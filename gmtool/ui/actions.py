"""Each action is registered once, and feeds the menus, the shortcuts, the command bar and the help."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from gmtool.ui.widgets.text import literal

MENUS = ("File", "Edit", "Party", "Dice", "Combat", "Table", "View", "Help")


class Registered(NamedTuple):
    key: str
    menu: str
    action: QAction


class Actions:
    def __init__(self, window: QMainWindow) -> None:
        self._window = window
        self._registered: dict[str, Registered] = {}
        self._menus = {name: window.menuBar().addMenu(f"&{name}") for name in MENUS}
        # For each menu, the separator that ends each of its sections.
        self._section_ends: dict[str, dict[int, QAction]] = {}

    def add(
        self,
        key: str,
        menu: str,
        text: str,
        run: Callable[[], object],
        shortcut: str | QKeySequence.StandardKey = "",
        section: int = 0,
        checked: bool | None = None,
    ) -> QAction:
        """`menu` is like "File" or "File/Export". Sections are ordered by number, with a line between them.

        A held key acts once. With `checked`, it is a switch, and `run` reads its new state from the action.
        """
        action = QAction(literal(text), self._window)
        action.setIconText(text.removesuffix("…"))
        action.setMenuRole(QAction.MenuRole.NoRole)
        action.setAutoRepeat(False)
        action.setCheckable(checked is not None)
        action.setChecked(bool(checked))
        if isinstance(shortcut, str):
            action.setShortcut(QKeySequence(shortcut))
        else:
            action.setShortcuts(shortcut)
        action.triggered.connect(lambda: run())
        self.menu(menu, section).insertAction(self._section_end(menu, section), action)
        self._registered[key] = Registered(key, menu, action)
        return action

    def menu(self, path: str, section: int = 0) -> QMenu:
        """A submenu is made on first use, in this section of its parent."""
        if path not in self._menus:
            parent, _, name = path.rpartition("/")
            self._menus[path] = QMenu(literal(name), self._window)
            self.menu(parent).insertMenu(self._section_end(parent, section), self._menus[path])
        return self._menus[path]

    def _section_end(self, path: str, section: int) -> QAction:
        ends = self._section_ends.setdefault(path, {})
        if section not in ends:
            menu, later = self.menu(path), [number for number in ends if number > section]
            earlier = [ends[number] for number in sorted(ends) if number < section]
            listed = menu.actions()
            first_later = listed[listed.index(earlier[-1]) + 1 if earlier else 0] if later else None
            ends[section] = menu.insertSeparator(first_later) if first_later else menu.addSeparator()
        return ends[section]

    def __getitem__(self, key: str) -> QAction:
        return self._registered[key].action

    def __contains__(self, key: str) -> bool:
        return key in self._registered

    def __iter__(self) -> Iterator[Registered]:
        """In the order of the menus."""
        return iter(
            sorted(self._registered.values(), key=lambda one: MENUS.index(one.menu.partition("/")[0]))
        )
