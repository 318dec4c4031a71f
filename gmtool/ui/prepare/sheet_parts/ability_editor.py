"""The fields of an ability."""

from collections.abc import Callable, Iterator

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from gmtool.model.ability import Ability, Dose, Effect, Expense
from gmtool.model.creature import Creature
from gmtool.model.ruleset import Ruleset
from gmtool.model.session import Session
from gmtool.model.status import Status
from gmtool.record import LARGEST, MOST_DICE
from gmtool.rules.creatures.costs import cost_key, cost_name
from gmtool.rules.creatures.standing import trackers_of
from gmtool.rules.creatures.statuses import known_statuses
from gmtool.rules.engine.wording import folded, single_spaced
from gmtool.ui.prepare.sheet_parts.editor import (
    CAPTION_WIDTH,
    Editor,
    Fields,
    NameBox,
    amount,
    amount_in,
    choice_of,
    number,
    text_edit,
)
from gmtool.ui.prepare.sheet_parts.status_editor import GivenStatus
from gmtool.ui.widgets.controls import check_box, column
from gmtool.ui.widgets.stepper import Stepper
from gmtool.ui.widgets.text import tip

# A skill, a specialization and an attribute.
_Roll = tuple[str, str, str]


def _rolls(ruleset: Ruleset) -> Iterator[tuple[str, _Roll]]:
    """Each begins with its own name, so that typing finds it."""
    yield "No roll", ("", "", "")
    for skill in ruleset.skills:
        yield skill.name, (skill.name, "", "")
        for name in (*(one.name for one in skill.specializations), *(one.name for one in skill.uses)):
            yield f"{name} ({skill.name})", (skill.name, name, "")
    yield from ((f"{one.name} alone", ("", "", one.name)) for one in ruleset.attributes)


class _Costs(Fields):
    """Two to a line. Naming one makes room for another."""

    def __init__(self, session: Session, costs: tuple[Expense, ...], owner: Callable[[], Creature]) -> None:
        super().__init__()
        self._session, self._owner = session, owner
        self._lines: list[tuple[Stepper, NameBox]] = []
        for cost in (*costs, Expense("")):
            self._add(cost)
        self.edited.connect(self._make_room)

    def _cost_sources(self) -> list[str]:
        owner, ruleset = self._owner(), self._session.ruleset
        shared = [] if owner.is_enemy else trackers_of(ruleset, self._session.stash)
        trackers = (*owner.trackers, *trackers_of(ruleset, owner), *shared)
        return [*(one.name for one in trackers), *(item.name for item in owner.gear)]

    def _add(self, cost: Expense) -> None:
        count = len(self._lines) + 1
        of = NameBox(
            f"Cost {count}", cost_name(self._session.ruleset, cost), "Counter or item", self._cost_sources
        )
        self._lines.append((number(f"Amount of cost {count}", cost.amount, 1), of))
        if count % 2:
            self._last_line = self.line("Costs" if count == 1 else "and", *self._lines[-1])
        else:
            self.extend(self._last_line, *self._lines[-1])

    def _make_room(self) -> None:
        if self._lines[-1][1].value():
            self._add(Expense(""))

    def value(self) -> tuple[Expense, ...]:
        ruleset = self._session.ruleset
        return tuple(
            Expense(cost_key(ruleset, of.value()), many.value()) for many, of in self._lines if of.value()
        )


class AbilityEditor(Editor[Ability]):
    def __init__(self, session: Session, ability: Ability, owner: Callable[[], Creature]) -> None:
        super().__init__(ability, "Ability")
        ruleset, effect = session.ruleset, ability.effect
        self._ruleset, self._known = ruleset, {folded(one.name): one for one in known_statuses(session)}
        self._text = text_edit("Ability text", ability.text)
        roll = (ability.skill, ability.focus, ability.attribute)
        self._roll = choice_of("Rolls", _rolls(ruleset), roll, ", ".join(filter(None, roll)))
        self._modifier = number("Ability modifier", ability.modifier, -LARGEST)
        self._need = number(ruleset.need_name, ability.need or 0, zero="Usual")
        targets = [("One", "one"), ("One or several", "several"), ("Everyone in a zone", "zone")]
        self._targets = choice_of("Targets", targets, ability.targets)
        self._uses = number("Uses per rest", ability.uses_per_rest or 0, zero="Any")
        self._costs = _Costs(session, ability.costs, owner)
        self._damage, self._healing = (
            amount("Ability damage", effect.damage),
            amount("Healing", effect.healing),
        )
        self._per_success = check_box("per success", effect.per_success)
        poisons = [("None", ""), *((one.name, one.name) for one in ruleset.poisons)]
        self._poison = choice_of("Poison", poisons, effect.poison.poison if effect.poison else "")
        self._potency = number("Potency", effect.poison.potency if effect.poison else 3, most=MOST_DICE)
        self._status_name = NameBox(
            "Gives status",
            effect.status.name if effect.status else "",
            "A status",
            lambda: (one.name for one in self._known.values()),
        )
        self._status: GivenStatus | None = None
        self._status_frame = QWidget()
        self._status_frame.setLayout(slot := column())
        slot.setContentsMargins(CAPTION_WIDTH + 6, 0, 0, 0)
        self._status_name.setToolTip(tip("Pick a status, or type a new name"))
        self._status_slot = slot
        self._status_name.currentTextChanged.connect(self._follow_status_name)
        self._status_is_edited = False
        self._show_status(effect.status)

        self.line("Name", self.name)
        self.line("Text", self._text)
        self.line("Rolls", self._roll, "Dice", self._modifier, ruleset.need_name, self._need)
        self.line("Targets", self._targets, "Uses per rest", self._uses)
        self.include(self._costs)
        self.line("Damage", self._damage, "Heals", self._healing, self._per_success)
        poison: list[QWidget | str] = ["Poison", self._poison, "Potency", self._potency]
        self.line("Gives", self._status_name, *poison * bool(ruleset.poisons))
        self.form.addRow(self._status_frame)
        self.edited.connect(self._enable)
        self._enable()

    def _enable(self) -> None:
        for field in (self._modifier, self._need, self._per_success):
            field.setEnabled(any(self._roll.value()))
        self._potency.setEnabled(bool(self._poison.value()))
        self._status_frame.setVisible(bool(self._status_name.value()))

    def _show_status(self, status: Status | None) -> None:
        if self._status:
            self._status_slot.removeWidget(self._status)
            self._status.hide()
            self._status.deleteLater()
        self._status = GivenStatus(self._ruleset, status) if status else None
        if self._status:
            self._status_slot.addWidget(self._status)
            self._status.edited.connect(self._note_status_edited)

    def _note_status_edited(self) -> None:
        self._status_is_edited = True
        self.edited.emit()

    def _follow_status_name(self) -> None:
        """A known name brings its status. Typing on past it leaves that behind, unless it was edited."""
        name = self._status_name.value()
        if known := self._known.get(folded(name)):
            self._show_status(known)
            self._status_is_edited = False
        elif not self._status or (
            not self._status_is_edited and folded(self._status.status.name) in self._known
        ):
            self._show_status(Status("", ""))

    def _given(self) -> Status | None:
        name = self._status_name.value()
        known = self._known.get(folded(name))
        return self._status.read(known.name if known else name) if name and self._status else None

    def shown(self) -> Ability:
        (skill, focus, attribute), rolled = self._roll.value(), any(self._roll.value())
        poison = Dose(self._poison.value(), self._potency.value()) if self._poison.value() else None
        per_success = rolled and self._per_success.isChecked()
        return replace(
            self.thing,
            name=single_spaced(self.name.text()),
            text=self._text.toPlainText().strip(),
            skill=skill,
            focus=focus,
            attribute=attribute,
            modifier=self._modifier.value() * rolled,
            need=self._need.value() * rolled or None,
            targets=self._targets.value(),
            costs=self._costs.value(),
            uses_per_rest=self._uses.value() or None,
            effect=Effect(
                amount_in(self._damage), amount_in(self._healing), per_success, self._given(), poison
            ),
        )
