"""The fields of a talent."""

from msgspec.structs import replace
from PySide6.QtWidgets import QBoxLayout

from gmtool.model.ruleset import Ruleset
from gmtool.model.status import DEFENSE, Status
from gmtool.record import LARGEST
from gmtool.rules.creatures.sheets import roll_names
from gmtool.rules.engine.wording import single_spaced
from gmtool.ui.prepare.sheet_parts.editor import Editor, Fields, choice_of, number, text_edit
from gmtool.ui.widgets.controls import Choice, check_box


class RolledOn(Fields):
    """The rolls that a modifier is for, two to a line. Choosing one makes room for another."""

    def __init__(self, ruleset: Ruleset, on: tuple[str, ...]) -> None:
        super().__init__()
        names = dict.fromkeys(roll_names(ruleset))
        self._options = [("Any defense" if name == DEFENSE else name, name) for name in names]
        self._choices: list[Choice[str]] = []
        self._last_line: QBoxLayout
        for name in (*on, ""):
            self._add(name)
        self.edited.connect(self._make_room)

    def _add(self, name: str) -> None:
        count = len(self._choices)
        options = [("No other roll" if count else "Every roll", ""), *self._options]
        self._choices.append(choice := choice_of(f"On roll {count + 1}", options, name))
        if count % 2:
            self.extend(self._last_line, "and", choice)
        else:
            self._last_line = self.line("and on" if count else "On", choice)

    def _make_room(self) -> None:
        if self._choices[-1].value():
            self._add("")

    def value(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(filter(None, (choice.value() for choice in self._choices))))


class TalentEditor(Editor[Status]):
    def __init__(self, ruleset: Ruleset, talent: Status) -> None:
        super().__init__(talent, "Talent")
        self._text = text_edit("Talent text", talent.text)
        self._modifier = number("Talent modifier", talent.modifier, -LARGEST)
        self._expert = check_box(ruleset.expertise.name if ruleset.expertise else "", talent.expert)
        self._on = RolledOn(ruleset, talent.on)
        self._optional = choice_of(
            "Counts", [("Always", False), ("When ticked in the tray", True)], talent.optional
        )
        self._armor = number("Talent armor", talent.armor)
        self.line("Name", self.name)
        self.line("Text", self._text)
        self.line("Modifier", self._modifier, *[self._expert] * bool(ruleset.expertise))
        self.include(self._on)
        self.line("Counts", self._optional)
        self.line("Armor", self._armor)

    def shown(self) -> Status:
        return replace(
            self.thing,
            name=single_spaced(self.name.text()),
            text=self._text.toPlainText().strip(),
            modifier=self._modifier.value(),
            expert=self._expert.isChecked(),
            on=self._on.value(),
            optional=self._optional.value(),
            armor=self._armor.value(),
        )
