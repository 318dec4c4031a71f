"""The GM's notes. Every key goes straight into the session, so there is never unsaved typing to lose."""

from PySide6.QtWidgets import QPlainTextEdit

from gmtool.ui.context import Context


class NotesField(QPlainTextEdit):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._notes = ""
        self.setAccessibleName("GM notes")
        self.setPlaceholderText("Notes for you alone. They are saved as you type.")
        self.setTabChangesFocus(True)
        self.setMinimumHeight(44)
        self._follow()
        self.textChanged.connect(self._keep)
        context.changed.connect(self._follow)

    def _keep(self) -> None:
        self._notes = self.toPlainText()
        self._context.controller.type_notes(self._context.session.scene.id, self._notes)

    def _follow(self) -> None:
        if self._context.session.present_scene.notes != self._notes:
            self._notes = self._context.session.present_scene.notes
            self.blockSignals(True)
            self.setPlainText(self._notes)
            self.blockSignals(False)
