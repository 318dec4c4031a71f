"""Fields that keep the focus during play must not take Undo and Redo away from the session."""

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QWidget


def is_undo_shortcut(event: QEvent) -> bool:
    """Whether a field is being asked if it wants Undo or Redo for itself."""
    if event.type() != QEvent.Type.ShortcutOverride or not isinstance(event, QKeyEvent):
        return False
    return event.matches(QKeySequence.StandardKey.Undo) or event.matches(QKeySequence.StandardKey.Redo)


class _Filter(QObject):
    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        return is_undo_shortcut(event)


def leave_undo_to_session(field: QWidget) -> None:
    field.installEventFilter(_Filter(field))
