"""Healing, with the view of who can still heal whom."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QGridLayout

from gmtool.model.check import Side
from gmtool.model.creature import Creature
from gmtool.model.procedure_tables import AFFLICTION, Cure, Healing
from gmtool.rules.checks.rolling import RollCommand
from gmtool.rules.engine.play import offered
from gmtool.rules.procedures.healing import RollHealing, ails, best_healer, can_heal, cure_name, neediest
from gmtool.ui.context import Context
from gmtool.ui.play.tray.forms.form import Form
from gmtool.ui.play.tray.side_editor import SideEditor
from gmtool.ui.widgets.controls import Button, Choice, column
from gmtool.ui.widgets.popover import Popup
from gmtool.ui.widgets.text import label, shortened

# The grid is for a party at a table; past this the patients' list says the same.
MOST_IN_GRID = 10


class HealingForm(Form):
    def __init__(self, context: Context) -> None:
        self._rules: Healing = offered(context.ruleset, context.ruleset.healing, "healing")
        super().__init__(context, SideEditor(context, "Healer", self._rules.skill))
        self.cure = Choice(
            "Specialization", [(self._describe(cure), cure) for cure in self._rules.cures], most=30
        )
        self.patient = Choice[str]("Patient", most=34)
        self.affliction = Choice[str]("Cure first")
        self.overview = Button("Who can heal whom", self._show_overview)
        self.patient.picked.connect(self._fit_cure)
        self.line(self.lead, self.overview)
        self.line(self.cure, "on", self.patient, self.affliction)

    def _describe(self, cure: Cure) -> str:
        name = cure_name(self.context.ruleset, cure)
        if cure.treats == AFFLICTION:
            return name
        return f"{name} ({self.context.ruleset.tracker(cure.treats).name})"

    def _rank(self, creature: Creature) -> int:
        return creature.training(self._rules.skill).rank

    def open_for(self, creature_id: str) -> None:
        """Whoever is picked heals if trained for it, or else is the patient, if a healer can help them."""
        session = self.context.session
        if creature := session.find(creature_id):
            heals = self._rank(creature) > 0
            treatable = not heals and self._rank(best_healer(session, creature.id) or creature) > 0
            hurt = treatable and any(ails(session, creature, cure) for cure in self._rules.cures)
            self.load(RollHealing(Side(creature.id if heals else ""), creature.id if hurt else ""))

    def load(self, command: RollCommand) -> None:
        """What the command leaves open becomes the best healer, the neediest patient and a fitting cure."""
        assert isinstance(command, RollHealing)
        session = self.context.session
        cures = [cure for cure in self._rules.cures if cure.specialization == command.healer.focus]
        if (healer := session.find(command.healer.actor) or best_healer(session, command.patient)) is None:
            return
        patient = session.find(command.patient) or neediest(session, healer.id, cures or self._rules.cures)
        self._set_up(healer.id, patient.id if patient else "")
        self.lead.load(replace(command.healer, actor=healer.id, skill=self._rules.skill))
        for cure in cures:
            self.cure.choose(cure)
        self.refresh()
        self.affliction.choose(command.affliction)

    def _set_up(self, healer: str, patient: str) -> None:
        self.lead.pick(healer)
        self.refresh()
        self.patient.choose(patient)
        self._fit_cure()

    def _fit_cure(self) -> None:
        if patient := self.context.session.find(self.patient.value()):
            needed = [cure for cure in self._rules.cures if ails(self.context.session, patient, cure)]
            if self.cure.value() not in needed:
                self.cure.choose((needed or self._rules.cures)[0])
        self.changed.emit()

    def refresh(self) -> None:
        self.lead.focus = self.cure.value().specialization
        super().refresh()
        session, healer = self.context.session, self.lead.side().actor
        patients = [
            (
                one.label
                + ("" if can_heal(session, healer, one.id) else f" (tried this {self._rules.once_a})"),
                one.id,
            )
            for one in session.creatures
        ]
        self.patient.set_options(patients or [("Nobody", "")])
        patient = session.find(self.patient.value())
        afflictions = [(one.name, one.id) for one in patient.afflictions] if patient else []
        self.affliction.set_options(afflictions or [("", "")])
        self.affliction.setVisible(self.cure.value().treats == AFFLICTION and len(afflictions) > 1)

    def command(self) -> RollCommand:
        return RollHealing(self.lead.side(), self.patient.value(), self.affliction.value())

    def _show_overview(self) -> None:
        session, popup, grid = self.context.session, Popup(self.overview), QGridLayout()
        patients = session.present[:MOST_IN_GRID]
        for across, patient in enumerate(patients, 1):
            grid.addWidget(label(shortened(patient.label, 12), "muted"), 0, across)
        for down, healer in enumerate(
            sorted(session.present, key=self._rank, reverse=True)[:MOST_IN_GRID], 1
        ):
            rank = f"{self._rules.skill} {self._rank(healer)}" if self._rank(healer) else "untrained"
            grid.addWidget(label(f"{shortened(healer.label, 18)} ({rank})"), down, 0)
            for across, patient in enumerate(patients, 1):
                free = can_heal(session, healer.id, patient.id)
                cell = Button("can heal" if free else "used", partial(self._set_up, healer.id, patient.id))
                cell.setAccessibleName(f"{healer.label} heals {patient.label}")
                cell.setEnabled(free)
                cell.clicked.connect(popup.close)
                grid.addWidget(cell, down, across)
        popup.setLayout(
            column(
                label(
                    f"Once per {'healer and ' * self._rules.per_healer}patient in a {self._rules.once_a}",
                    "strong",
                ),
                grid,
                margin=12,
            )
        )
        popup.open_at()
