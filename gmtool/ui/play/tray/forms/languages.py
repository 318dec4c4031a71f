"""Learning and deciphering languages."""

from gmtool.model.creature import Character, Study
from gmtool.rules.checks.rolling import RollCommand
from gmtool.rules.engine.play import offered
from gmtool.rules.engine.wording import series
from gmtool.rules.procedures.languages import BeginStudy, RollStudy, study_of
from gmtool.ui.context import Context
from gmtool.ui.play.tray.forms.form import Form
from gmtool.ui.play.tray.side_editor import SideEditor
from gmtool.ui.widgets.controls import Button, Choice, line_edit
from gmtool.ui.widgets.session_undo import leave_undo_to_session
from gmtool.ui.widgets.text import ElidedLabel, label


class LanguageForm(Form):
    def __init__(self, context: Context) -> None:
        skill = offered(context.ruleset, context.ruleset.languages, "language study").skill
        super().__init__(context, SideEditor(context, "Student", skill, foes=False))
        self.decipher = Choice("Aim", [("learns", False), ("deciphers", True)])
        self.aim = label(role="muted")
        self.language = line_edit("Language")
        self.language.setFixedWidth(160)
        leave_undo_to_session(self.language)
        self.language.textChanged.connect(self.changed)
        self.reference = Button("Has reference material", self._note_reference, checkable=True)
        self.reference.setChecked(True)
        self.begin = Button("Begin studying", self._begin, hint="From now on, each week counts (Enter)")
        self.language.returnPressed.connect(lambda: None if self._study() else self._begin())
        self.speaks = ElidedLabel(role="muted")
        self.lead.restarted.connect(self._resume)
        self.line(self.lead, self.decipher, self.aim, self.language, self.reference, self.begin)
        self.lines.addWidget(self.speaks)

    def _study(self) -> Study | None:
        student = self.lead.creature
        return study_of(student, self.language.text()) if isinstance(student, Character) else None

    def _resume(self) -> None:
        """A student who is at work on a language most likely rolls for that one."""
        student = self.lead.creature
        if isinstance(student, Character) and student.studies and not self._study():
            self.language.setText(student.studies[0].language)

    def _begin(self) -> None:
        if student := self.lead.creature:
            self.context.dispatch(
                BeginStudy(
                    student.id, self.language.text(), self.decipher.value(), self.reference.isChecked()
                )
            )

    def _note_reference(self) -> None:
        if self._study():
            self._begin()
        self.changed.emit()

    def open_for(self, creature_id: str) -> None:
        super().open_for(creature_id)
        self._resume()

    def take_keys(self) -> None:
        self.language.setFocus()
        self.language.selectAll()

    def load(self, command: RollCommand) -> None:
        assert isinstance(command, RollStudy)
        self.lead.load(command.student)
        self.decipher.choose(command.decipher)
        self.language.setText(command.language)

    def refresh(self) -> None:
        super().refresh()
        student, study = self.lead.creature, self._study()
        if study:
            self.decipher.choose(study.decipher)
            self.reference.setChecked(study.has_reference)
        self.aim.setText(self.decipher.currentText())
        self.aim.setVisible(study is not None)
        self.decipher.setVisible(study is None)
        self.reference.setVisible(self.decipher.value())
        self.begin.setVisible(study is None and student is not None)
        known = student.languages if isinstance(student, Character) else ()
        self.speaks.setText(f"Speaks {series(list(known))}" if known else "")

    def command(self) -> RollCommand:
        return RollStudy(
            self.lead.side(), self.language.text(), self.decipher.value(), self.reference.isChecked()
        )
