"""The strip above the panels: where the game stands, undo, time and the table screen's switches."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from gmtool.control.document import SaveState
from gmtool.rules.campaign.game_time import clock_text
from gmtool.ui.context import Context
from gmtool.ui.widgets.controls import STRETCH, action_button, row, shortcut_text
from gmtool.ui.widgets.painting import text_width
from gmtool.ui.widgets.text import ElidedLabel, set_style, tip

UNDO_WIDTH = 250
# The icon and the padding.
_BESIDE_TEXT = 44
_WIDEST_STATUS = 260
_SAVE_STATES: dict[SaveState, tuple[str, str]] = {
    "saved": ("Saved", "Everything is in"),
    "saving": ("Saving…", "The latest change is on its way into"),
    "in history": ("Kept", "Everything is safe in the history. Ctrl+S or a pause in play brings it into"),
    "not saved": ("Not saved", "The latest changes are not in"),
}


class Header(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        actions = context.actions
        self.title = ElidedLabel(role="title")
        self.status = ElidedLabel(role="muted")
        self.saving = ElidedLabel(role="muted")
        self.saving.setMinimumWidth(70)
        self.undo = action_button(actions["edit.undo"], "Undo", icon="undo-2", once=False)
        self.undo.setFixedWidth(UNDO_WIDTH)
        self.redo = action_button(actions["edit.redo"], icon="redo-2", once=False)
        switches = {
            **{f"time.{unit}": "" for unit in context.ruleset.time if unit != "round"},
            "table.show": "Table screen",
            "table.blackout": "Blackout",
        }
        self.buttons = {
            key: action_button(actions[key], text) for key, text in switches.items() if key in actions
        }
        state = row(self.status, self.saving, spacing=1)
        layout = row(self.title, state, STRETCH, self.undo, self.redo, *self.buttons.values())
        layout.setContentsMargins(4, 2, 0, 6)
        self.setLayout(layout)
        context.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        session = self._context.session
        self.title.setText(session.title)
        self.status.setText(" · ".join(filter(None, [session.ruleset.name, clock_text(session)])))
        # A long title gives way to the game's time.
        self.status.setMinimumWidth(min(_WIDEST_STATUS, round(text_width(self.status.text())) + 2))
        self._name_undo(self._context.controller.undo_stack.undo_name)

    def _name_undo(self, step: str) -> None:
        text = f" Undo: {step}" if step else " Undo"
        room = UNDO_WIDTH - _BESIDE_TEXT
        self.undo.set_text(self.undo.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, room))
        self.undo.setToolTip(tip(f"{text.strip()} ({shortcut_text(self._context.actions['edit.undo'])})"))

    def show_saving(self, state: SaveState, path: str) -> None:
        word, meaning = _SAVE_STATES[state]
        self.saving.setText(f"· {word}")
        self.saving.setToolTip(tip(f"{meaning} {path}"))
        self.saving.setAccessibleDescription(f"{meaning} {path}")
        set_style(self.saving, "role", "bad" if state == "not saved" else "muted")
