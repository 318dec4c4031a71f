"""The command bar: it reads each key's line, previews it, and plays it on Enter."""

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QApplication, QWidget
from shiboken6 import isValid

from gmtool.errors import Refusal
from gmtool.rules.checks.plan import Plan
from gmtool.rules.engine.play import Question
from gmtool.ui.context import Context
from gmtool.ui.shell.command_bar.field import Field, Remark
from gmtool.ui.shell.command_bar.history import History
from gmtool.ui.widgets.controls import row, shortcut_text

if TYPE_CHECKING:
    from gmtool.ui.shell.command_bar.interpreter import Interpreter
    from gmtool.ui.shell.command_bar.suggestions import Suggestion, SuggestionList

_Key = Qt.Key
HELP_ROWS, FOUND_ROWS = 20, 10
_STEPS: dict[int, int] = {_Key.Key_Down: 1, _Key.Key_Tab: 1, _Key.Key_Up: -1, _Key.Key_Backtab: -1}


class CommandBar(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__(context.window)
        self._context = context
        self._history = History()
        self._loaded: Interpreter | None = None
        self._list: SuggestionList | None = None
        self._came_from: QWidget | None = None
        # While a roll is typed, the chart shows its plan, and the one from before waits here.
        self._own_plan: Plan | None = None
        self._earlier_plan: Plan | None = None
        self._refusal: Refusal | None = None
        self._cycling = self._finding = False

        self.field = Field(context.actions)
        layout = row(self.field)
        layout.setContentsMargins(0, 5, 0, 4)
        self.setLayout(layout)
        self.setFocusProxy(self.field)
        self._keys = shortcut_text(
            context.actions.add("edit.command", "Edit", "Type a Command", self._enter, "Ctrl+K", 2)
        )
        context.actions.add("edit.find", "Edit", "Find Anything", self._ask_to_find, "Ctrl+Shift+K", 2)
        context.actions.add("help.commands", "Help", "Command Bar Lines", self._ask_for_help)

        self.field.textEdited.connect(self._edited)
        self.field.returnPressed.connect(self._play)
        self.field.key_pressed.connect(self._handle)
        self.field.focus_changed.connect(self._refresh)
        # The field loses the focus once more while the window is taken apart.
        context.closed.connect(lambda: self.field.blockSignals(True))
        context.changed.connect(self._refresh)
        context.controller.refused.connect(self._note_refusal)
        self._refresh()

    @property
    def _interpreter(self) -> "Interpreter":
        """The grammar is loaded on first use, to keep the launch short."""
        if self._loaded is None:
            from gmtool.ui.shell.command_bar.interpreter import Interpreter

            self._loaded = Interpreter(self._context)
            self._context.actions["dice.secret"].triggered.connect(self._refresh)
        return self._loaded

    @property
    def suggestions(self) -> "SuggestionList":
        if self._list is None:
            from gmtool.ui.shell.command_bar.suggestions import SuggestionList

            self._list = SuggestionList(self)
            self._list.picked.connect(self._pick)
        return self._list

    def run(self, line: str) -> bool:
        """As if it were typed and entered. Whether it left the bar."""
        self._put(line)
        self._play()
        return not self.field.text()

    def _enter(self) -> None:
        if not self.field.hasFocus():
            self._came_from = QApplication.focusWidget()
        self._context.window.activateWindow()
        self.field.setFocus()
        self.field.selectAll()

    def _leave(self) -> None:
        self.field.clearFocus()
        if self._came_from and isValid(self._came_from):
            self._came_from.setFocus()
        self._came_from = None

    def _ask_for_help(self) -> None:
        self._enter()
        self._put("help ")

    def _ask_to_find(self) -> None:
        self._enter()
        self._put("find ")

    def _pick(self, row: "Suggestion") -> None:
        if row.opens:
            self._put("")
            row.opens()
        else:
            self._put(row.line or "")

    def _put(self, line: str) -> None:
        self.field.setText(line)
        self._refresh()

    def _edited(self) -> None:
        self._history.rewind()
        self._context.notice_withdrawn.emit("")
        self._refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._list:
            self._list.hide()

    def _refresh(self) -> None:
        text, focused = self.field.text(), self.field.hasFocus()
        self._cycling = self._finding = False
        if not text.strip():
            party = self._context.session.party
            keys = "Tab completes · ↑ earlier lines · ? help" if focused else self._keys
            ruleset = self._context.ruleset
            loose = "4a 3s 2g" if ruleset.gear else "7d"
            example = f"{party[0].name} {ruleset.skills[0].name} +1" if party else loose
            self.field.show_remark(
                Remark(f"Type a roll like “{example.lower()}”, a command, or anything to find"), keys
            )
            if self._list:
                self._list.show_rows([])
            self._show_plan(None)
            if self._loaded:
                self._loaded.forget()
            return
        shown = self._interpreter.look_at(text)
        self.field.show_remark(shown.remark, shown.keys if focused else self._keys)
        most = HELP_ROWS if shown.is_help else FOUND_ROWS if shown.is_find else 7
        self.suggestions.show_rows(shown.rows if focused else [], most)
        self._finding = shown.is_find and bool(self.suggestions.rows)
        if self._finding:
            self.suggestions.mark(0)
        self._show_plan(shown.plan if focused else None)

    def _show_plan(self, plan: Plan | None) -> None:
        context = self._context
        if self._own_plan is None or context.plan is not self._own_plan:
            self._earlier_plan = context.plan
        self._own_plan = plan
        if (wanted := plan or self._earlier_plan) is not context.plan:
            context.set_plan(wanted)

    def _handle(self, key: int) -> None:
        if self._finding and key in _STEPS:
            self._mark_find((self.suggestions.marked + _STEPS[key]) % len(self.suggestions.rows))
        elif key in (_Key.Key_Tab, _Key.Key_Backtab):
            self._complete(1 if key == _Key.Key_Tab else -1)
        elif key in (_Key.Key_Up, _Key.Key_Down):
            self._put(self._history.step(-1 if key == _Key.Key_Up else 1, self.field.text()))
        elif key in (_Key.Key_PageUp, _Key.Key_PageDown):
            self.suggestions.turn_page(-1 if key == _Key.Key_PageUp else 1)
        elif self.field.text():
            self._put("")
        else:
            self._leave()

    def _mark_find(self, at: int) -> None:
        row = self.suggestions.rows[at]
        self.suggestions.mark(at)
        self.field.show_remark(Remark(f"Open {row.text}"), "Enter")

    def _complete(self, step: int) -> None:
        """With several completions, each further Tab tries the next, and the list stays as it is."""
        if not self._cycling:
            self._refresh()
        rows: list[Suggestion] = list(self.suggestions.rows)
        choices = [at for at, one in enumerate(rows) if one.line is not None]
        if len(choices) < 2 and not any(one.opens for one in rows):
            self._put(self._interpreter.completed(self.field.text()))
            return
        now = choices.index(self.suggestions.marked) if self._cycling else min(0, -step)
        at = choices[(now + step) % len(choices)]
        line = rows[at].line or ""
        self.field.setText(line)
        shown = self._interpreter.look_at(line)
        self.field.show_remark(shown.remark, "Tab for the next")
        self._show_plan(shown.plan)
        self._mark_find(at) if rows[at].opens else self.suggestions.mark(at)
        self._cycling = True

    def _note_refusal(self, refusal: Refusal) -> None:
        self._refusal = refusal

    def _play(self) -> None:
        text = self.field.text()
        if not text.strip():
            return
        rows, at = self.suggestions.rows, self.suggestions.marked
        if (self._finding or self._cycling) and rows[at].opens:
            self._pick(rows[at])
            return
        try:
            act = self._interpreter.runner(text)
        except Refusal as refusal:
            self._context.notify(str(refusal), "bad")
            self._give_way()
            return
        if act is None:
            self._refresh()
            return
        # Cleared first, so that the tray's own plan follows the change, and a dialog may take the focus.
        self._put("")
        self._refusal = None
        act()
        if not isValid(self):
            return
        # A question goes on in a notice, and real dice that are wanted go on in the tray.
        if self._refusal is None or isinstance(self._refusal, Question):
            self._history.add(text.strip())
        else:
            self._put(text)
            self._give_way()

    def _give_way(self) -> None:
        """To the notice of a refusal, which has room for all of it."""
        self.suggestions.hide()
        self.field.show_remark(Remark(), "")
