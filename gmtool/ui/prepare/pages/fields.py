"""A page has no Save button: each of its fields is saved when it is left."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit

from gmtool.record import LARGEST
from gmtool.ui.context import Context
from gmtool.ui.prepare.typed_text import TypedText, decoded_draft, encoded_draft
from gmtool.ui.widgets.session_undo import is_undo_shortcut
from gmtool.ui.widgets.stepper import Stepper
from gmtool.ui.widgets.text import set_style


class LineField(QLineEdit):
    """`save` says whether the text was taken. Until then it is a draft, which outlasts a crash."""

    def __init__(
        self, context: Context, record_id: str, name: str, save: Callable[[str], bool], placeholder: str = ""
    ) -> None:
        super().__init__()
        self._controller, self._save, self._draft = context.controller, save, f"{record_id} {name}"
        self._saved: str | None = None
        self._is_edited = False
        self.setAccessibleName(name)
        self.setPlaceholderText(placeholder or name)
        self.textEdited.connect(self._keep_draft)
        self.editingFinished.connect(self._finish)
        context.actions.starting.connect(self._finish)
        context.window.installEventFilter(self)

    def show_text(self, text: str) -> None:
        """As the session has it."""
        is_first, self._saved = self._saved is None, text
        if is_first and (draft := self._controller.drafts.get(self._draft)):
            self.setText(decoded_draft(draft).fields[self.accessibleName()])
            self._is_edited = True
        elif not self._is_edited and text != self.text():
            self.setText(text)
            self.setCursorPosition(0)

    def _keep_draft(self, text: str) -> None:
        self._is_edited, name = True, self.accessibleName()
        self._controller.set_draft(self._draft, encoded_draft(TypedText(name, {name: text})))

    def _finish(self) -> None:
        if self._is_edited:
            self._is_edited = False
            self._controller.set_draft(self._draft, b"")
            self._is_edited = self.text() != self._saved and not self._save(self.text())
            set_style(self, "tone", "bad" * self._is_edited)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Close:
            self._finish()
        return False

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Hide:
            self._finish()
        # Once it is saved, Undo and Redo are the session's.
        if is_undo_shortcut(event) and not self._is_edited:
            return False
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.setText(self._saved or "")
            self._finish()
        else:
            super().keyPressEvent(event)


class NumberField(Stepper):
    """A step is saved at once. Typing 16 passes through 1, so that waits."""

    def __init__(self, name: str, least: int, save: Callable[[int], object]) -> None:
        super().__init__(name, least, LARGEST, caption=False)
        self._save = save
        self.stepped.connect(self._save_step)
        self.box.editingFinished.connect(self._save_typing)

    def _save_step(self) -> None:
        if not self.box.isModified():
            self._save(self.value())

    def _save_typing(self) -> None:
        if self.box.isModified() and not self.box.fault:
            self.box.setModified(False)
            self._save(self.value())
