"""The editor's tabs, and the form of the one that is open."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QLabel, QLineEdit, QWidget

from gmtool.rules.game.editing import Fault
from gmtool.rules.game.places import KeyPath
from gmtool.ui.prepare.game.draft import GameDraft
from gmtool.ui.prepare.game.form import GameForm
from gmtool.ui.prepare.game.tabs import basics, dice, lists, procedures, sheet
from gmtool.ui.widgets.controls import Button
from gmtool.ui.widgets.flow import Flow
from gmtool.ui.widgets.tab_order import TabbingArea


class GameTab(NamedTuple):
    fill: Callable[[GameForm], None]
    # The keys of the ruleset whose faults it shows. The first tab has all others.
    keys: tuple[str, ...] = ()
    # It needs the room of the trial roll.
    is_wide: bool = False
    # The reference's subject whose figures stand beside it.
    subject: str = ""


TABS = {
    "Basics": GameTab(basics.basics),
    "Attributes": GameTab(sheet.attributes, ("attributes", "attribute_range", "traits", "building")),
    "Skills": GameTab(sheet.skills, ("skills", "highest_rank")),
    "Trackers": GameTab(lists.trackers, ("trackers",)),
    "Dice": GameTab(dice.dice, ("die", "rating_dice", "expertise", "gear", "dice_from"), subject="dice"),
    "Push": GameTab(dice.push, ("push", "die_kinds"), subject="push"),
    "Statuses": GameTab(lists.statuses, ("statuses",)),
    "Abilities": GameTab(lists.abilities, ("abilities",), is_wide=True),
    "Tables": GameTab(lists.tables, ("tables",)),
    "Procedures": GameTab(procedures.procedures, procedures.PROCEDURE_KEYS),
    "Reference": GameTab(lists.reference, ("topics",)),
}


def tab_of(fault: Fault) -> str:
    keys = fault.path[-1:] if "dice_from" in fault.path else fault.path[:1]
    return next((title for title, tab in TABS.items() if any(key in tab.keys for key in keys)), "Basics")


class TabArea(TabbingArea):
    """The page places `buttons` itself."""

    def __init__(self, draft: GameDraft) -> None:
        super().__init__()
        self._draft, self.title = draft, next(iter(TABS))
        self._opened: dict[KeyPath, int] = {}
        self._buttons = {
            title: Button(title, partial(self.turn_to, title), "tab", checkable=True) for title in TABS
        }
        for title, button in self._buttons.items():
            button.setAccessibleName(f"{title} tab")
        self.buttons = Flow(*self._buttons.values(), gap=2)
        self.setWidgetResizable(True)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setAccessibleName("The game")
        self._sought: QWidget | None = None
        self.verticalScrollBar().rangeChanged.connect(self._show_sought)
        self._build()
        draft.changed.connect(self._follow)

    def turn_to(self, title: str) -> None:
        self.title = title
        self._build()
        self.verticalScrollBar().setValue(0)
        self._buttons[title].setFocus()
        self._draft.changed.emit()

    def show_fault(self, fault: Fault) -> None:
        self._opened |= {fault.path[:at]: step for at, step in enumerate(fault.path) if isinstance(step, int)}
        self.turn_to(tab_of(fault))
        lines: list[QLabel] = list(self.form.findChildren(QLabel))
        self._sought = next((one for one in lines if fault.text in one.text()), None)
        QTimer.singleShot(0, self, self._show_sought)

    def _show_sought(self) -> None:
        """A new form takes some rounds of layout to reach its height."""
        if self._sought:
            self.ensureWidgetVisible(self._sought, 0, 60)

    def _build(self) -> None:
        self._sought = None
        self.form = GameForm(self._draft, self._opened)
        TABS[self.title].fill(self.form)
        if (focused := self.window().focusWidget()) and self.isAncestorOf(focused):
            self.setFocus()
        # The control that brought this about may still be at work.
        if old := self.takeWidget():
            old.setParent(self)
            old.hide()
            old.deleteLater()
        self.setWidget(self.form)
        self._refresh()
        self.form.show()

    def _follow(self) -> None:
        if not self.form.is_stale():
            self._refresh()
            return
        focused, scrolled = self.window().focusWidget(), self.verticalScrollBar().value()
        was_here = focused is not None and self.isAncestorOf(focused)
        asked = self.form.focus_next
        name = asked or (focused.accessibleName() if focused and was_here else "")
        # So that the page does not jump while the new form is laid out.
        height = self.form.height()
        self._build()
        self.form.resize(self.form.width(), height)
        self.verticalScrollBar().setValue(scrolled)
        fields: list[QWidget] = list(self.form.findChildren(QWidget))
        if field := next((one for one in fields if name and one.accessibleName() == name), None):
            field.setFocus()
            self._sought = field if asked else None
            if asked and isinstance(field, QLineEdit):
                field.selectAll()

    def _refresh(self) -> None:
        faulty = [tab_of(fault) for fault in self._draft.faults]
        self.form.refresh([fault for fault in self._draft.faults if tab_of(fault) == self.title])
        for title, button in self._buttons.items():
            button.setChecked(title == self.title)
            button.setText(f"{title} ({faulty.count(title)})" if title in faulty else title)
