"""Haggling, cons, warfare and languages."""

from PySide6.QtWidgets import QAbstractSpinBox, QDoubleSpinBox

from gmtool.model.creature import Character
from gmtool.record import MOST_DICE
from gmtool.rules.languages import BeginStudy, RollStudy, study_of
from gmtool.rules.negotiation import HIGHEST_PRICE, RollCon, RollHaggle
from gmtool.rules.play import offered
from gmtool.rules.rolling import RollCommand
from gmtool.rules.warfare import RollWarfare
from gmtool.ui.context import Context
from gmtool.ui.panels.tray.forms.form import Form
from gmtool.ui.panels.tray.side_editor import FIXED, LOOSE, SideEditor
from gmtool.ui.widgets.controls import Button, Choice, Stepper, line_edit


def _opponent(context: Context, name: str, skill: str) -> SideEditor:
    editor = SideEditor(context, name, skill, (LOOSE, FIXED))
    editor.pick(LOOSE)
    return editor


class HaggleForm(Form):
    def __init__(self, context: Context) -> None:
        skill = offered(context.ruleset, context.ruleset.negotiation, "haggling").skill
        super().__init__(context, SideEditor(context, "Buyer", skill))
        self.seller = _opponent(context, "Seller", skill)
        self.price = QDoubleSpinBox()
        self.price.setAccessibleName("List price")
        self.price.setButtonSymbols(QAbstractSpinBox.ButtonSymbols.NoButtons)
        self.price.setRange(0, HIGHEST_PRICE)
        self.price.setValue(100)
        self.price.setFixedWidth(110)
        self.price.valueChanged.connect(self.changed)
        self.line(self.lead, "List price", self.price)
        self.line("against", self.seller)

    def command(self) -> RollCommand:
        return RollHaggle(self.lead.side(), self.seller.side(), self.price.value())


class ConForm(Form):
    def __init__(self, context: Context) -> None:
        rules = offered(context.ruleset, context.ruleset.negotiation, "cons")
        super().__init__(context, SideEditor(context, "Trickster", rules.skill))
        self.target = Choice[str]("Target")
        self.resistance = Stepper(rules.resisted_by, 0, MOST_DICE, 2)
        self.line(self.lead, "cons", self.target, self.resistance)

    def refresh(self) -> None:
        super().refresh()
        self.resistance.setVisible(not self.offer(self.target, self.others(), "Someone else"))

    def command(self) -> RollCommand:
        target = self.target.value()
        return RollCon(self.lead.side(), target, None if target else self.resistance.value())


class WarfareForm(Form):
    def __init__(self, context: Context) -> None:
        skill = offered(context.ruleset, context.ruleset.warfare, "warfare").skill
        super().__init__(context, SideEditor(context, "Commander", skill))
        self.opponent = _opponent(context, "Opponent", skill)
        self.line(self.lead)
        self.line("against", self.opponent, self.opponent.modifier)

    def command(self) -> RollCommand:
        return RollWarfare(self.lead.side(), self.opponent.side())


class LanguageForm(Form):
    def __init__(self, context: Context) -> None:
        skill = offered(context.ruleset, context.ruleset.languages, "language study").skill
        super().__init__(context, SideEditor(context, "Student", skill, foes=False))
        self.decipher = Choice("Aim", [("learns", False), ("deciphers", True)])
        self.language = line_edit("Language")
        self.language.setFixedWidth(140)
        self.language.textChanged.connect(self.changed)
        self.reference = Button("Has reference material", checkable=True)
        self.reference.setChecked(True)
        self.begin = Button("Begin studying", self._begin, hint="From now on, each week counts")
        self.line(self.lead, self.decipher, self.language, self.reference, self.begin)

    def _begin(self) -> None:
        student = self.lead.side().actor
        self.context.dispatch(
            BeginStudy(student, self.language.text(), self.decipher.value(), self.reference.isChecked())
        )

    def load(self, command: RollCommand) -> None:
        assert isinstance(command, RollStudy)
        self.lead.pick(command.student.actor)
        self.language.setText(command.language)

    def refresh(self) -> None:
        super().refresh()
        student = self.lead.creature
        study = study_of(student, self.language.text().strip()) if isinstance(student, Character) else None
        if study:
            self.decipher.choose(study.decipher)
        self.decipher.setEnabled(study is None)
        self.reference.setVisible(self.decipher.value() and study is None)
        self.begin.setVisible(study is None)

    def command(self) -> RollCommand:
        return RollStudy(self.lead.side(), self.language.text(), self.decipher.value())
