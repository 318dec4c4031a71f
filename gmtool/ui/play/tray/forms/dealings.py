"""Haggling, cons, warfare and languages."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMenu

from gmtool.errors import Refusal
from gmtool.model.check import Side
from gmtool.model.creature import Character, Foe, Study
from gmtool.phrases.prices import parse_price
from gmtool.record import MOST_DICE
from gmtool.rules.checks.rolling import RollCommand
from gmtool.rules.creatures.foe_values import nameless_side, resistance_of
from gmtool.rules.engine.play import offered
from gmtool.rules.engine.wording import folded, series
from gmtool.rules.procedures.languages import BeginStudy, RollStudy, study_of
from gmtool.rules.procedures.negotiation import RollCon, RollHaggle
from gmtool.rules.procedures.warfare import RollWarfare
from gmtool.ui.context import Context
from gmtool.ui.play.tray.forms.form import Form
from gmtool.ui.play.tray.side_editor import FIXED, LOOSE, SideEditor
from gmtool.ui.widgets.amount_box import AmountBox
from gmtool.ui.widgets.controls import Button, Choice, add_item, line_edit, menu_button
from gmtool.ui.widgets.session_undo import leave_undo_to_session
from gmtool.ui.widgets.stepper import Stepper
from gmtool.ui.widgets.text import ElidedLabel, label, shortened


class _Dealing(Form):
    def leading_side(self) -> Side:
        if self.lead.creature is None:
            raise Refusal("Add a character first.")
        return self.lead.side()

    def library_button(self, take: Callable[[Foe], object]) -> Button:
        """Most dealings happen outside a fight, where no foe is on the table."""

        def pick(foe: Foe) -> None:
            take(foe)
            self.changed.emit()

        def fill(menu: QMenu) -> None:
            for foe in sorted(self.context.session.library, key=lambda foe: folded(foe.name)):
                add_item(menu, shortened(foe.name, 48), partial(pick, foe))
            if menu.isEmpty():
                menu.addAction("The library has no foes").setEnabled(False)

        return menu_button("From library", fill, "Use the numbers of a foe of the library", role="picker")


class _Contest(_Dealing):
    def __init__(self, context: Context, names: tuple[str, str], skill: str) -> None:
        super().__init__(context, SideEditor(context, names[0], skill))
        self.opponent = SideEditor(context, names[1], skill, (LOOSE, FIXED))
        self.opponent.pick(LOOSE)
        self.library = self.library_button(self._take_numbers)

    def _take_numbers(self, foe: Foe) -> None:
        side, editor = nameless_side(self.context.ruleset, foe, self.lead.skill), self.opponent
        editor.pick(LOOSE if side.loose else FIXED)
        if loose := side.loose:
            counts = {
                "Attribute": loose.attribute,
                "Skill": loose.skill,
                "Dice": loose.attribute + loose.skill,
            }
            for name, stepper in editor.loose.items():
                stepper.set_value(counts.get(name, 0))
            editor.expert.setChecked(loose.expert)
        else:
            editor.fixed.set_value(side.fixed or 0)

    def take_target(self, target_id: str) -> None:
        self.opponent.pick(target_id)


class HaggleForm(_Contest):
    def __init__(self, context: Context) -> None:
        skill = offered(context.ruleset, context.ruleset.negotiation, "haggling").skill
        super().__init__(context, ("Buyer", "Seller"), skill)
        self.price, self.price_read = AmountBox("List price", parse_price, "100", 110), label(role="muted")
        self.price.textChanged.connect(self._show_price)
        self.line(self.lead, "haggles over a list price of", self.price, self.price_read)
        self.line("against", self.opponent, self.opponent.modifier, self.library)

    def _show_price(self, text: str) -> None:
        read = text if self.price.fault else f"{self.price.value():.2f}".removesuffix(".00")
        self.price_read.setText("" if read == text else f"= {read}")
        self.changed.emit()

    def open_for(self, creature_id: str) -> None:
        super().open_for(creature_id)
        self.price.setFocus()
        self.price.selectAll()

    def command(self) -> RollCommand:
        return RollHaggle(self.leading_side(), self.opponent.side(), self.price.value())


class WarfareForm(_Contest):
    def __init__(self, context: Context) -> None:
        skill = offered(context.ruleset, context.ruleset.warfare, "warfare").skill
        super().__init__(context, ("Commander", "Opponent"), skill)
        self.line(self.lead)
        self.line("against", self.opponent, self.opponent.modifier, self.library)

    def command(self) -> RollCommand:
        return RollWarfare(self.leading_side(), self.opponent.side())


class ConForm(_Dealing):
    def __init__(self, context: Context) -> None:
        rules = offered(context.ruleset, context.ruleset.negotiation, "cons")
        super().__init__(context, SideEditor(context, "Trickster", rules.skill))
        self.target = Choice[str]("Target")
        self.resistance = Stepper(rules.resisted_by, 0, MOST_DICE, 2)
        self.library = self.library_button(
            lambda foe: self.resistance.set_value(resistance_of(foe, rules.resisted_by))
        )
        self.line(self.lead, "cons", self.target, self.resistance, self.library)

    def take_target(self, target_id: str) -> None:
        self.refresh()
        self.target.choose(target_id)

    def refresh(self) -> None:
        super().refresh()
        stranger = not self.offer(self.target, self.others(), "Someone else")
        self.resistance.setVisible(stranger)
        self.library.setVisible(stranger)

    def command(self) -> RollCommand:
        target = self.target.value()
        return RollCon(self.leading_side(), target, None if target else self.resistance.value())


class LanguageForm(_Dealing):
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
        self.language.setFocus()
        self.language.selectAll()

    def load(self, command: RollCommand) -> None:
        assert isinstance(command, RollStudy)
        self.lead.pick(command.student.actor)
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
            self.leading_side(), self.language.text(), self.decipher.value(), self.reference.isChecked()
        )
