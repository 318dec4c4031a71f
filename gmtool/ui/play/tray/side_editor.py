"""The controls for one side of a roll: who, with what, and at which modifier."""

from functools import partial
from typing import cast

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QMenu, QWidget

from gmtool.model.check import Side
from gmtool.model.creature import Creature
from gmtool.model.ruleset import Skill
from gmtool.record import MOST_DICE
from gmtool.remembering import each_remembered
from gmtool.rules.checks.hits import usual_weapons
from gmtool.rules.checks.pools import (
    best_attribute,
    is_fixed,
    matching_item,
    rolled_as,
    skill_of,
    usual_attack,
)
from gmtool.rules.creatures.standing import score_of
from gmtool.rules.engine.wording import dice_text, skill_label
from gmtool.ui.context import Context
from gmtool.ui.play.creatures.briefing import short_label
from gmtool.ui.play.tray.loose_dice import LooseDiceControls
from gmtool.ui.play.tray.optional_talents import OptionalTalents
from gmtool.ui.play.tray.skill_picker import SkillPicker
from gmtool.ui.widgets.controls import Button, Choice, add_item, menu_button
from gmtool.ui.widgets.flow import Flow
from gmtool.ui.widgets.stepper import Stepper
from gmtool.ui.widgets.text import shortened, tip

LOOSE, FIXED = "loose dice", "fixed value"


@each_remembered
def _options(most: int, creature: Creature) -> tuple[str, str]:
    return short_label(creature, most), creature.id


class SideEditor(QObject):
    """With `skill`, the procedure decides what is rolled. `others` may hold LOOSE and FIXED."""

    changed = Signal()
    # Who or what has changed, so numbers that belonged to the last roll should go.
    restarted = Signal()
    # The GM has picked a skill by hand.
    skill_picked = Signal()

    def __init__(
        self,
        context: Context,
        name: str = "Who",
        skill: str = "",
        others: tuple[str, ...] = (),
        foes: bool = True,
    ) -> None:
        super().__init__(context)
        self._context, self._others, self._foes = context, others, foes
        ruleset = context.ruleset
        self.chooses_skill = not skill
        self.skill, self.focus = skill or ruleset.skills[0].name, ""
        # Whether the skill was chosen for this creature, or is left over from the last one.
        self.chosen = False
        # Whether a foe with fixed values names a skill too, which decides the value that counts.
        self.names_value = False
        # Whether it is rolled in defense, whichever the skill.
        self.defends = False
        # What the skill's button says, if not the skill.
        self.caption = ""
        # The attribute that comes with the choice: one that is rolled alone, or that an ability names.
        self.named_attribute = ""
        self._attribute = ""
        self._offered: object = None
        self._items: tuple[str, ...] | None = None

        self.who = Choice[str](name)
        self.skill_button = Button("", self.choose_skill, "picker")
        self.skill_button.setAccessibleName(f"{name}: skill")
        self.attribute = Choice[str](f"{name}: attribute")
        self.gear = menu_button("", self._fill_gear_menu, "Gear in this roll", role="picker")
        self.gear.setAccessibleName(f"{name}: gear")
        self.bonus = Button("", self.changed.emit, hint="Bought with an extra success", checkable=True)
        self.bonus.setChecked(True)
        self.talents = OptionalTalents(self.changed.emit)
        self.modifier = Stepper("Modifier", -MOST_DICE, MOST_DICE)
        self._loose: LooseDiceControls | None = None
        self._fixed = Stepper("Successes", 0, MOST_DICE, 1) if FIXED in others else None
        self.widgets: list[QWidget] = [
            *(self.who, self.skill_button, self.attribute, self.gear, self.bonus, *self.talents.widgets),
            *filter(None, [self._fixed]),
        ]
        self.who.picked.connect(self._change_creature)
        self.attribute.picked.connect(self._pick_attribute)
        for stepper in filter(None, (self.modifier, self._fixed)):
            stepper.stepped.connect(self.changed)

    def _loose_controls(self) -> LooseDiceControls:
        """Made on first use, to keep the launch short. They go into the line of the others."""
        if self._loose is None:
            self._loose = LooseDiceControls(self._context.ruleset, self.changed.emit)
            cast(Flow, self.bonus.parentWidget()).add_before(self.bonus, self._loose.widgets)
        return self._loose

    @property
    def _picked(self) -> str:
        """The id of a creature, LOOSE or FIXED. With nobody to pick, nothing."""
        return self.who.value() if self.who.count() else ""

    @property
    def creature(self) -> Creature | None:
        return self._context.session.find(self._picked) if self._picked else None

    @property
    def rules(self) -> Skill:
        """Those of the chosen skill, or of an attribute alone."""
        return skill_of(self._context.ruleset, Side("", self.skill, attribute=self.named_attribute))

    def side(self) -> Side:
        who = self._picked
        if who == FIXED and self._fixed:
            return Side(fixed=self._fixed.value())
        if who == LOOSE:
            return Side(modifier=self.modifier.value(), loose=self._loose_controls().read())
        return Side(
            who,
            self.skill,
            self.focus,
            self._attribute or self.named_attribute,
            self._items,
            self.modifier.value(),
            self.bonus.isChecked(),
            ticked=self.talents.ticked,
        )

    def pick(self, creature_id: str) -> None:
        self.offer_creatures()
        if self._picked != creature_id and self.who.choose(creature_id):
            self._change_creature()

    def load(self, side: Side) -> None:
        """A side that names nobody becomes loose dice, where those may stand in."""
        self.pick(side.actor or (LOOSE if side.fixed is None else FIXED))
        if side.skill or not (side.attribute and self.chooses_skill):
            self.set_skill(side.skill or self.skill, side.focus, "" if side.skill else self.named_attribute)
        else:
            self.set_skill("", "", side.attribute)
        self._attribute, self._items, self.talents.ticked = side.attribute, side.items, side.ticked
        self.modifier.set_value(side.modifier)
        self.bonus.setChecked(side.use_bonus)
        if side.fixed is not None and self._fixed:
            self._fixed.set_value(side.fixed)
        if side.loose and LOOSE in self._others:
            self._loose_controls().load(side.loose)

    def _change_creature(self) -> None:
        """The skill stays, as the party is often asked for the same one. An attack becomes their own."""
        ruleset, creature = self._context.ruleset, self.creature
        if creature and self.chooses_skill and self.rules.role == "attack":
            attack = usual_attack(ruleset, creature)
            self.skill, self.focus = attack.skill, attack.focus
        self.chosen, self.named_attribute = False, "" if self.skill else self.named_attribute
        self._restart()

    def set_skill(
        self, skill: str, focus: str = "", attribute: str = "", items: tuple[str, ...] | None = None
    ) -> None:
        self.skill, self.focus, self.named_attribute, self.chosen = skill, focus, attribute, True
        self._restart(items)

    def pick_skill(self, skill: str, focus: str, attribute: str = "") -> None:
        self.set_skill(skill, focus, attribute)
        self.skill_picked.emit()

    def choose_skill(self) -> None:
        if creature := self.creature:
            SkillPicker(self.skill_button, self._context.ruleset, creature, self.pick_skill).open_at()

    def _restart(self, items: tuple[str, ...] | None = None) -> None:
        self._attribute, self._items, self.talents.ticked = "", items, ()
        self.modifier.set_value(0)
        self.bonus.setChecked(True)
        self.restarted.emit()
        self.changed.emit()

    def _pick_attribute(self) -> None:
        self._attribute = self.attribute.value()
        self.changed.emit()

    def items_in_use(self, creature: Creature) -> tuple[str, ...]:
        if self._items is not None:
            return self._items
        if is_fixed(creature) and not self.names_value:
            return tuple(item.id for item in usual_weapons(self._context.ruleset, creature))
        item = matching_item(creature, self.skill, self.focus)
        return (item.id,) if item else ()

    def _toggle_item(self, used: tuple[str, ...], item_id: str) -> None:
        self._items = tuple(one for one in used if one != item_id) if item_id in used else (*used, item_id)
        self.changed.emit()

    def _fill_gear_menu(self, menu: QMenu) -> None:
        creature = self.creature
        used = self.items_in_use(creature) if creature else ()
        for item in creature.gear if creature else ():
            state = " (broken)" if item.broken else f" +{item.bonus}" * bool(item.bonus)
            state += f" d{item.rare_die}" * bool(item.rare_die and not item.broken)
            add_item(menu, item.name + state, partial(self._toggle_item, used, item.id), item.id in used)

    def offer_creatures(self) -> None:
        session = self._context.session
        if self._offered == (session.characters, session.foes):
            return
        self._offered = session.characters, session.foes
        others = [(other.capitalize(), other) for other in self._others]
        before = self._picked
        self.who.set_options(_options(22, zip(session.creatures if self._foes else session.present)) + others)
        if before and self._picked not in ("", before):
            self._change_creature()

    def refresh(self) -> None:
        """Show the controls that fit who and what is chosen."""
        self.offer_creatures()
        creature, ruleset = self.creature, self._context.ruleset
        who = self._picked
        rolls = creature is not None and not is_fixed(creature)
        rolled = rolled_as(ruleset, Side("", self.skill, self.focus, self.named_attribute))
        skill = skill_of(ruleset, rolled)
        bonus = sum(status.modifier for status in creature.statuses if status.own_dice) if creature else 0
        if creature:
            if self._items is not None:
                self._items = tuple(item for item in self._items if creature.item(item))
            self.skill_button.set_text(self.caption or shortened(skill_label(self.side()), 34))
            self.skill_button.setToolTip(tip(skill.summary))
            self.attribute.set_options(
                (f"{name} {score_of(self._context.ruleset, creature, name)}", name)
                for name in skill.attributes
            )
            attribute = self._attribute or self.named_attribute or best_attribute(creature, skill)
            self.attribute.choose(attribute)
            rolled = replace(rolled, attribute=attribute)
            used = self.items_in_use(creature)
            self.gear.set_text(
                shortened(" + ".join(item.name for item in creature.gear if item.id in used)) or "No gear"
            )
            self.bonus.set_text(f"Bonus: {dice_text(bonus)}")
        self.talents.offer(
            ruleset, creature if rolls else None, rolled, self.defends or skill.role == "defense"
        )
        self.skill_button.setVisible(
            creature is not None and self.chooses_skill and (rolls or self.names_value)
        )
        self.attribute.setVisible(rolls and len(skill.attributes) > 1)
        self.gear.setVisible((rolls or self.names_value) and bool(creature and creature.gear))
        self.bonus.setVisible(rolls and bool(bonus))
        for widget in self._loose_controls().widgets if who == LOOSE or self._loose else ():
            widget.setVisible(who == LOOSE)
        if self._fixed:
            self._fixed.setVisible(who == FIXED)
        # An opponent's loose dice are simply counted out.
        self.modifier.setVisible(creature is not None or FIXED not in self._others)
