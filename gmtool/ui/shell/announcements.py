"""What a screen reader says unasked: each result in the log's words, each undo, and every notice."""

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QApplication

from gmtool.model.session import Session
from gmtool.ui.context import Context, Notice
from gmtool.ui.widgets.announce import announce

_MOST_ENTRIES = 8


class Announcements(QObject):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._context = context
        self._waiting: list[str] = []
        self._done = context.controller.undo_stack.done
        context.changed.connect(self._tell_change)
        context.noticed.connect(self._tell_notice)

    def _tell_change(self, old: Session, new: Session) -> None:
        steps = self._context.controller.undo_stack
        self._done, before = steps.done, self._done
        added = range(len(old.log), len(new.log))
        if steps.done < before:
            self._say(f"Undone: {steps.redo_name}")
        elif added:
            self._say(*(new.log[at].text for at in added[:_MOST_ENTRIES]))
            if len(added) > _MOST_ENTRIES:
                self._say(f"{len(added) - _MOST_ENTRIES} more in the log")
        elif steps.done > before:
            self._say(steps.undo_name)

    def _tell_notice(self, notice: Notice) -> None:
        choices = " or ".join(text for text, _ in notice.choices)
        self._say(notice.text, *([f"Choose {choices}"] if choices else []))

    def _say(self, *texts: str) -> None:
        """All that one action brings is said at once, since a second announcement may cut the first short."""
        if not self._waiting:
            QTimer.singleShot(0, self, self._speak)
        self._waiting += texts

    def _speak(self) -> None:
        texts, self._waiting = dict.fromkeys(text.rstrip(".") for text in self._waiting), []
        announce(QApplication.activeWindow() or self._context.window, ". ".join(texts))
