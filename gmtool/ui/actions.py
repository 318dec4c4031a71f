"""Each action is registered once, and feeds the menus, the shortcuts, the command bar and the help."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QAction, QKeySequence, QShortcut
from PySide6.QtWidgets import QMainWindow, QMenu

from gmtool.ui.widgets.keys import TypingFirst, shortcut_here
from gmtool.ui.widgets.text import literal

MENUS = ("File", "Edit", "Party", "Dice", "Combat", "Table", "View", "Help")
# Asked after every change, so it must be quick. Only its truth counts.
Condition = Callable[[], object]


class Registered(NamedTuple):
    key: str
    menu: str
    action: QAction


class Actions(QObject):
    # The key of the action that is about to run.
    starting = Signal(str)

    def __init__(self, window: QMainWindow) -> None:
        super().__init__(window)
        self._window = window
        self._conditions: list[tuple[Condition, Callable[[bool], object]]] = []
        self._registered: dict[str, Registered] = {}
        self._menus = {name: window.menuBar().addMenu(f"&{name}") for name in MENUS}
        # For each menu, the separator that ends each of its sections.
        self._section_ends: dict[str, dict[int, QAction]] = {}
        TypingFirst(self)

    def add(
        self,
        key: str,
        menu: str,
        text: str,
        run: Callable[[], object],
        shortcut: str | QKeySequence.StandardKey = "",
        section: int = 0,
        *,
        enabled: Condition | None = None,
        visible: Condition | None = None,
        checked: Condition | None = None,
        explains: bool = False,
    ) -> QAction:
        """`menu` is like "File" or "File/Export". Sections are ordered by number, with a line between them.

        A held key acts once. With `checked`, it is a switch, and `run` flips what that reads.
        With `explains`, the shortcut calls `run` even while the action is disabled, so that the command's
        refusal names the rule.
        """
        action = QAction(literal(text), self._window)
        action.setIconText(text.removesuffix("…"))
        action.setMenuRole(QAction.MenuRole.NoRole)
        action.setAutoRepeat(False)
        action.setCheckable(checked is not None)
        if isinstance(shortcut, str):
            action.setShortcut(shortcut_here(shortcut))
        else:
            action.setShortcuts(shortcut)
        action.triggered.connect(lambda: self.starting.emit(key))
        action.triggered.connect(lambda: run())
        self._follow(enabled, action.setEnabled)
        self._follow(visible, action.setVisible)
        self._follow(checked, action.setChecked)
        if checked:
            action.triggered.connect(self.refresh)
        if explains:
            keys = QShortcut(action.shortcut(), self._window, run)
            keys.setAutoRepeat(False)
            keys.setEnabled(not action.isEnabled())
            action.enabledChanged.connect(lambda on: keys.setEnabled(not on))
        self.menu(menu, section).insertAction(self._section_end(menu, section), action)
        self._registered[key] = Registered(key, menu, action)
        return action

    def _follow(self, condition: Condition | None, show: Callable[[bool], object]) -> None:
        if condition:
            self._conditions.append((condition, show))
            show(bool(condition()))

    def refresh(self) -> None:
        """The window calls this when the session or the selection changes, and a panel for its own state."""
        for condition, show in self._conditions:
            show(bool(condition()))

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
