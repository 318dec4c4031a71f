"""A foe's sheet: of the library, or of one copy in the running fight."""

from msgspec.structs import replace
from PySide6.QtWidgets import QLayout, QRadioButton, QWidget

from gmtool.model.creature import Foe
from gmtool.record import LARGEST, MOST_DICE
from gmtool.rules.combat.foes import EditFoe, blank_foe
from gmtool.rules.creatures.foe_values import resistance_of, values_in_use
from gmtool.rules.creatures.library import SaveToLibrary
from gmtool.rules.creatures.sheets import blank_character
from gmtool.rules.engine.wording import single_spaced
from gmtool.ui.context import Context
from gmtool.ui.prepare.sheet_parts.creature_sheet import FULL_SIZE, CreatureSheet
from gmtool.ui.prepare.sheet_parts.form import captioned, tab_to_checked
from gmtool.ui.prepare.sheet_parts.skill_row import SkillColumns
from gmtool.ui.prepare.sheet_parts.skills import AttributesAndSkills
from gmtool.ui.widgets.colors import DARK
from gmtool.ui.widgets.controls import STRETCH, check_box, column, framed, line_edit, row
from gmtool.ui.widgets.stepper import Stepper
from gmtool.ui.widgets.text import ElidedLabel, tip

_FIXED_VALUES = {
    "attack": "The successes that a character must meet to avoid its attack",
    "defense": "The successes that a character must meet to hit it",
    "other": "What a character must meet in any other roll against it",
}


class FoeSheet(CreatureSheet[Foe]):
    def __init__(
        self, context: Context, foe: Foe | None, parent: QWidget | None, in_fight: bool = False
    ) -> None:
        foe = foe or blank_foe("")
        super().__init__(context, foe, parent, "New foe")
        self._in_fight = in_fight
        self._alias = line_edit("Public alias", foe.alias, "Its name, if left empty")
        self._alias.setToolTip(tip("What the players see in place of its name"))
        self._boss = check_box("Boss", foe.boss, "Marked as a boss in the fight")
        self._ally = check_box("Ally", foe.ally, "Fights on the party's side")
        self._fixed, self._pools = QRadioButton("Fixed values"), QRadioButton("Dice pools")
        self._values = {key: Stepper(key.title(), 0, LARGEST, getattr(foe, key)) for key in _FIXED_VALUES}
        for key, stepper in self._values.items():
            stepper.setToolTip(tip(_FIXED_VALUES[key]))
        negotiation = context.ruleset.negotiation
        self._resisted_by = negotiation.resisted_by if negotiation else ""
        self._resistance = Stepper(self._resisted_by, 0, MOST_DICE, resistance_of(foe, self._resisted_by))
        self._resistance.setToolTip(tip("The successes that a character must meet to con it"))
        self._resistance.stepped.connect(self._set_resistance)
        self._values["other"].stepped.connect(self._show_resistance)
        # The attributes of a foe with fixed values: at most the one that resists a con.
        self._attributes = foe.attributes
        # Most foes never need their skills, so those are built on first use.
        self._skills: AttributesAndSkills | None = None
        self._skills_slot = column()
        self._skills_edited = False
        (self._pools if foe.rolls_dice else self._fixed).setChecked(True)
        tab_to_checked(self._fixed, self._pools)
        if foe.rolls_dice:
            self._build_skills(foe)
        scope = "Changes this copy only, never the library." if in_fight else "Fights use copies of this foe."
        status = ElidedLabel("" if foe.id in context.session.people else scope, "muted")
        self.lay_out_sheet(self._header(), self._skills_slot, status=status)
        self._pools.toggled.connect(self._switch)
        self.name.textChanged.connect(self._refresh)
        self._ally.toggled.connect(self._refresh)
        self._switch()
        self._refresh()

    def _header(self) -> QLayout:
        names = (captioned("Name", self.name), captioned("Public alias", self._alias))
        first = row(self.portrait, *names, *self.vitals(), spacing=10)
        first.setStretch(1, 3)
        first.setStretch(2, 2)
        values = (*self._values.values(), self._resistance)
        second = row(self._fixed, self._pools, *values, STRETCH, self._boss, self._ally, spacing=10)
        second.setContentsMargins(10, 0, 10, 0)
        strip = framed(second, "card")
        strip.setFixedHeight(38)
        return column(first, strip)

    def _build_skills(self, foe: Foe) -> None:
        self._skills = AttributesAndSkills(SkillColumns(self.context.ruleset), foe, self.room.width())
        self._skills.edited.connect(self._note_skills_edited)
        self._skills_slot.addWidget(self._skills)

    def _note_skills_edited(self) -> None:
        self._skills_edited = True

    def _set_resistance(self, value: int) -> None:
        if self._skills:
            self._skills.set_attribute(self._resisted_by, value)
        else:
            self._attributes = {**self._attributes, self._resisted_by: value}

    def _show_resistance(self) -> None:
        self._resistance.set_value(resistance_of(self.read(), self._resisted_by))

    def _switch(self) -> None:
        rolls, ruleset = self._pools.isChecked(), self.context.ruleset
        if rolls and self._skills is None:
            attributes = blank_character(ruleset).attributes | self._attributes
            self._build_skills(replace(self.original, attributes=attributes))
        if self._skills:
            self._skills.setVisible(rolls)
        for key, stepper in self._values.items():
            stepper.setVisible(key in values_in_use(ruleset, rolls))
        self._resistance.setVisible(bool(self._resisted_by) and not rolls)
        self._show_resistance()
        self.pages.retitle(self.first_page, "Skills and notes" if rolls else "Notes")
        self.fit(*FULL_SIZE if rolls else (1120, 600))

    def _refresh(self) -> None:
        self.say("")
        self.portrait.show_as(self.name.text(), DARK.good if self._ally.isChecked() else DARK.bad)

    def current(self) -> Foe | None:
        session = self.context.session
        foes = (*session.foes, *session.elsewhere) if self._in_fight else session.library
        return next((foe for foe in foes if foe.id == self.original.id), None)

    def read(self) -> Foe:
        foe, rolls = replace(super().read(), attributes=self._attributes), self._pools.isChecked()
        if self._skills and (rolls or self.original.rolls_dice or self._skills_edited):
            foe = self._skills.read(foe)
        return replace(
            foe,
            alias=single_spaced(self._alias.text()),
            boss=self._boss.isChecked(),
            ally=self._ally.isChecked(),
            rolls_dice=rolls,
            **{key: stepper.value() for key, stepper in self._values.items()},
        )

    def save(self) -> bool:
        foe, images = self.edited(), self.portrait.images
        saved = self.dispatch(
            EditFoe(foe, images) if self._in_fight else SaveToLibrary((foe,), images=images)
        )
        if not saved:
            self.name.setFocus()
        return saved
