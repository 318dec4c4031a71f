"""The strip above the panels: the clock, counters and countdowns, undo, rest and the table screen."""

from operator import attrgetter

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QMenu, QWidget

from gmtool.control.document import SaveState
from gmtool.model.session import Session
from gmtool.rules.campaign.game_time import clock_text
from gmtool.rules.campaign.rest import rest_text
from gmtool.ui.context import Context
from gmtool.ui.shell.header_chips import HeaderChips
from gmtool.ui.widgets.controls import (
    Button,
    action_button,
    column,
    framed,
    menu_button,
    point_below,
    row,
    shortcut_text,
)
from gmtool.ui.widgets.text import ElidedLabel, set_style, tip

UNDO_WIDTH = 250
_NARROW, _NARROW_UNDO_WIDTH = 1250, 160
_WIDE, _WIDE_UNDO_WIDTH = 1800, 360
# Countdowns need some of the room that Undo has in a wider window.
_FOR_COUNTDOWNS = 230
# The icon and the padding.
_BESIDE_TEXT = 44
_BUTTON_HEIGHT = 28
_SAVE_STATES: dict[SaveState, tuple[str, str]] = {
    "saved": ("Saved", "Everything is in"),
    "saving": ("Saving…", "The latest change is on its way into"),
    "in history": ("Kept", "Everything is safe in the history. Ctrl+S or a pause in play brings it into"),
    "not saved": ("Not saved", "The latest changes are not in"),
}


def _shown_parts(session: Session) -> tuple[object, ...]:
    """All that the header tells of, but for the undo step."""
    party = list(map(attrgetter("trackers", "abilities", "retired", "away", "dead"), session.characters))
    rules = session.house_rules, session.rest_rules
    return (
        session.title,
        session.clock,
        session.stash,
        session.countdowns,
        session.scene,
        session.scenes,
        rules,
        party,
    )


class Header(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        actions = context.actions
        self.title = ElidedLabel(role="title")
        self.clock = menu_button("", self._fill_clock_menu, role="picker")
        self.counters = HeaderChips(context)
        actions.add("time.rest", "Party", "Take a Rest…", self._ask_rest, "Shift+F7", section=9)
        actions.add("time.clock", "Party", "Set the Clock…", self._ask_clock, section=9)
        self.saving = ElidedLabel(role="muted")
        # Of a fixed size, like Undo, so that a new text has nothing laid out again.
        self.saving.setFixedSize(70, _BUTTON_HEIGHT)
        self.saving.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.undo = action_button(actions["edit.undo"], "Undo", icon="undo-2", once=False)
        self.undo.setFixedSize(_NARROW_UNDO_WIDTH, _BUTTON_HEIGHT)
        self._undo_keys = shortcut_text(actions["edit.undo"])
        self.redo = action_button(actions["edit.redo"], icon="redo-2", once=False)
        switches = {"time.rest": "Rest", "table.show": "Table screen", "table.blackout": "Blackout"}
        self.buttons = {key: action_button(actions[key], text) for key, text in switches.items()}
        self.play = Button("Play", context.play_wanted.emit, "view", checkable=True)
        self.prepare = Button("Prepare", lambda: context.page_wanted.emit(""), "view", checkable=True)
        for button in (self.play, self.prepare):
            button.setToolTip(
                tip(f"Switch between Play and Prepare ({shortcut_text(actions['view.prepare'])})")
            )
            button.clicked.connect(self._show_view)
        actions["view.prepare"].toggled.connect(self._show_view)
        self._show_view()
        views = row(self.play, self.prepare, spacing=2)
        middle = framed(column(self.counters))
        layout = row(
            self.title, views, self.clock, middle, self.saving, self.undo, self.redo, *self.buttons.values()
        )
        layout.setStretchFactor(middle, 1)
        layout.insertSpacing(2, 6)
        layout.insertSpacing(1, 6)
        layout.setContentsMargins(4, 2, 0, 6)
        self.setLayout(layout)
        context.changed.connect(self._follow)
        self._refresh()

    def _show_view(self) -> None:
        preparing = self._context.actions["view.prepare"].isChecked()
        self.play.setChecked(not preparing)
        self.prepare.setChecked(preparing)

    def _follow(self, old: Session, new: Session) -> None:
        if _shown_parts(old) != _shown_parts(new):
            self._refresh()
        else:
            self._name_undo()

    def _refresh(self) -> None:
        session = self._context.session
        self.title.setText(session.title)
        self.title.setToolTip(tip(f"{session.title} · {session.ruleset.name}"))
        time = clock_text(session) or f"Day {session.clock.day}"
        self.clock.set_text(time)
        self.clock.setAccessibleName(f"Clock: {time}")
        self.counters.refresh()
        rest, words = self.buttons["time.rest"], rest_text(session)
        rest.setToolTip(tip(f"{words} ({shortcut_text(self._context.actions['time.rest'])})"))
        rest.setAccessibleDescription(words)
        self._share_out()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._share_out()

    def _fill_clock_menu(self, menu: QMenu) -> None:
        actions, units = self._context.actions, self._context.ruleset.time_units
        menu.addActions([actions[f"time.{unit}"] for unit in units if unit != "round"])
        menu.addSeparator()
        menu.addActions([actions["time.rest"], actions["time.clock"]])

    def _ask_rest(self) -> None:
        from gmtool.ui.shell.time_forms import RestPopover

        form = RestPopover(self._context)
        form.open_at(self.mapToGlobal(QPoint(self.width() - form.width(), self.height() - 6)))

    def _ask_clock(self) -> None:
        from gmtool.ui.shell.time_forms import ask_clock

        ask_clock(self._context, point_below(self.clock))

    def _share_out(self) -> None:
        # The window's frame has the title too, so it is the first to give way.
        self.title.setVisible(self.width() >= _NARROW or self.counters.isHidden())
        is_narrow = self.width() < _NARROW + _FOR_COUNTDOWNS * bool(self._context.session.countdowns)
        wider = _WIDE_UNDO_WIDTH if self.width() >= _WIDE else UNDO_WIDTH
        self.undo.setFixedWidth(_NARROW_UNDO_WIDTH if is_narrow else wider)
        self._name_undo()

    def _name_undo(self) -> None:
        step = self._context.controller.undo_stack.undo_name
        text = f" Undo: {step}" if step else " Undo"
        room = self.undo.maximumWidth() - _BESIDE_TEXT
        self.undo.set_text(self.undo.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, room))
        self.undo.setToolTip(tip(f"{text.strip()} ({self._undo_keys})"))

    def show_saving(self, state: SaveState, path: str) -> None:
        word, meaning = _SAVE_STATES[state]
        self.saving.setText(word)
        self.saving.setToolTip(tip(f"{meaning} {path}"))
        self.saving.setAccessibleDescription(f"{meaning} {path}")
        set_style(self.saving, "role", "bad" if state == "not saved" else "muted")
