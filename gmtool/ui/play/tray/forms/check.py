"""The tray's first form: what the picked creature does, and to whom."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QBoxLayout

from gmtool.model.ability import Ability
from gmtool.model.check import Side
from gmtool.model.creature import Creature
from gmtool.rules.checks.effects import UseAbility
from gmtool.rules.checks.plan import Plan
from gmtool.rules.checks.pools import is_fixed, usual_attack
from gmtool.rules.engine.wording import single_spaced
from gmtool.rules.procedures.abilities import RollAbility
from gmtool.rules.procedures.check import RollCheck, RollDefense, RollMob
from gmtool.rules.procedures.healing import RollHealing
from gmtool.rules.procedures.listing import claimed
from gmtool.ui.context import Context
from gmtool.ui.play.creatures.briefing import briefing
from gmtool.ui.play.tray.aiming import command_for, is_meant_as_help, suited, zone_around
from gmtool.ui.play.tray.chip_row import GAP, ChipRow, ChipWords, RowChip
from gmtool.ui.play.tray.deeds import Deed, DeedOdds, deed_words, mob_deeds, mob_of, own_deeds, usual_spell
from gmtool.ui.play.tray.forms.form import Form, TrayCommand, more_button
from gmtool.ui.play.tray.side_editor import LOOSE, SideEditor
from gmtool.ui.play.tray.targets import Targets
from gmtool.ui.widgets.controls import Button, row
from gmtool.ui.widgets.keys import is_adding
from gmtool.ui.widgets.text import ElidedLabel


class CheckForm(Form):
    roll_wanted = Signal()

    def __init__(self, context: Context) -> None:
        super().__init__(context, lead := SideEditor(context, others=(LOOSE,)))
        self._ability, self._as_mob = "", False
        # The targets and the modifier have served in a roll, so the next choice starts afresh.
        self._spent = False
        self._odds = DeedOdds()
        self._own: tuple[Creature | None, list[Deed]] = None, []
        self.targets, self.chips = Targets(), ChipRow("More that it can do", "dices")
        self.defends = Button(
            "Defends", self.changed.emit, hint="Roll against this foe's attack", checkable=True
        )
        self.need = self.need_stepper()
        self.briefing = ElidedLabel(role="muted")
        most_uses = max(len(skill.uses) for skill in context.ruleset.skills)
        self._uses = [Button("", partial(self._use, at), "chip", checkable=True) for at in range(most_uses)]
        lead.caption = "Skills"
        self.follow(lead)
        lead.restarted.connect(self._start_over)
        lead.skill_picked.connect(self._open_procedure)
        lead.modifier.stepped.connect(self._freshen)
        self.targets.changed.connect(self._retarget)
        self.targets.creature_picked.connect(self._add_target)
        self.targets.zone_picked.connect(self.take_zone)

        self.head_line.insertWidget(0, lead.who)
        self.head_line.insertWidget(1, self.targets, 1000)
        self._menus = row(lead.skill_button, more_button(context), spacing=GAP)
        self._menus.setAlignment(Qt.AlignmentFlag.AlignTop)
        deeds = row(self.chips, self._menus, spacing=GAP)
        deeds.setStretch(0, 1)
        self.lines.addLayout(deeds)
        self.lines.addWidget(self.briefing)
        for widget in (*lead.widgets, self.defends, *self._uses):
            if widget not in (lead.who, lead.skill_button):
                self.numbers.add(widget)

    def fit(self, lines: int, briefs: bool) -> None:
        self.chips.set_lines(lines)
        ways = QBoxLayout.Direction
        self._menus.setDirection(ways.TopToBottom if lines > 1 else ways.LeftToRight)
        self.briefing.setVisible(briefs)

    @property
    def ability(self) -> Ability | None:
        creature = self.lead.creature
        return (
            next((one for one in creature.abilities if one.id == self._ability), None) if creature else None
        )

    def note_roll(self) -> None:
        self._spent = True

    def _freshen(self) -> None:
        self._spent = False

    def _retarget(self) -> None:
        self._spent = False
        self.need.forget()
        self.changed.emit()

    def _start_over(self) -> None:
        """A target outlives a change of weapon, but not a change to some other kind of check."""
        self._ability, self._as_mob = "" if self.lead.chosen else self._usual_spell(), False
        self.defends.setChecked(False)
        kept = () if self.lead.rules.role == "other" else self.targets.ids[-1:]
        self.targets.set_ids(one for one in kept if one != self.lead.side().actor)

    def _usual_spell(self) -> str:
        creature, attacks = self.lead.creature, self.lead.rules.role == "attack"
        return usual_spell(self.context.session, creature, self.lead.side()) if creature and attacks else ""

    def _open_procedure(self) -> None:
        ruleset, check = self.context.ruleset, RollCheck(self.lead.side())
        heals = ruleset.healing and check.side.skill == ruleset.healing.skill
        # A skill that heals as a whole has other uses too, so it waits for a patient.
        if heals and check.side.focus and ruleset.cure(check.side.focus):
            self.context.tray_wanted.emit(RollHealing(check.side, ""))
        elif (command := claimed(ruleset, check)) is not check:
            self.context.tray_wanted.emit(command)

    def _use(self, at: int) -> None:
        self.lead.pick_skill(self.lead.skill, self.lead.rules.uses[at].name)

    def _carried(self, deed: Deed) -> tuple[Side, tuple[str, ...]]:
        """The side and the targets that it would have if it were picked now."""
        side = replace(deed.side, modifier=0 if self._spent else self.lead.modifier.value())
        return side, suited(self.context.session, deed, self.targets.ids, self._spent)

    def _pick_deed(self, deed: Deed) -> None:
        if self._is_chosen(deed):
            self.lead.chosen = True
            return
        (side, targets), lead = self._carried(deed), self.lead
        if side.skill or side.attribute:
            lead.set_skill(side.skill, side.focus, side.attribute, side.items)
        self._ability, self._as_mob = deed.ability.id if deed.ability else "", bool(deed.mob)
        self.targets.set_ids(targets)
        lead.modifier.set_value(side.modifier)
        self.changed.emit()
        if not (deed.ability or deed.mob):
            self._open_procedure()

    def _do(self, deed: Deed) -> None:
        self._pick_deed(deed)
        # A procedure's form may have taken over, with choices that the GM has yet to see.
        if self.isVisible():
            self.roll_wanted.emit()

    def pick(self, creature_id: str) -> None:
        if self.lead.creature is not self.context.session.find(creature_id):
            self.targets.set_ids(())
        super().pick(creature_id)

    def aim(self, target_id: str) -> None:
        """The usual attack, unless the GM has already chosen another for this creature."""
        creature, ruleset, before = self.lead.creature, self.context.ruleset, self.targets.ids
        attacks = [skill.name for skill in ruleset.skills if skill.role == "attack"]
        if creature and attacks and not (self.ability or (self.lead.chosen and self.lead.skill in attacks)):
            attack = usual_attack(ruleset, creature)
            self.lead.set_skill(attack.skill, attack.focus)
            self._ability = self._usual_spell()
        self.targets.ids = before
        self._add_target(target_id)

    def toggle_targets(self, ids: tuple[str, ...]) -> None:
        before, helps = self.targets.ids, self.targets.helps
        if set(ids) <= set(before):
            self.targets.set_ids((one for one in before if one not in ids), helps)
        else:
            self.aim(ids[0])
            self.targets.set_ids((*before, *ids), helps)
        self._retarget()

    def _add_target(self, target_id: str) -> None:
        ability, creature = self.ability, self.lead.creature
        if is_adding() or (ability and ability.targets == "several" and not self._spent):
            self.targets.set_ids((*self.targets.ids, target_id))
        elif creature and ability and ability.targets == "zone":
            self.targets.set_ids(zone_around(self.context.session, creature, ability, target_id))
        else:
            self.targets.set_ids([target_id])
        self._retarget()

    def take_zone(self, zone: str) -> None:
        if (creature := self.lead.creature) and (ability := self.ability):
            self.targets.set_ids(zone_around(self.context.session, creature, ability, zone=zone))
            self._retarget()
        else:
            self.context.notify("Choose an ability first, and then the zone to aim it at.", "info")

    def _is_chosen(self, deed: Deed) -> bool:
        lead, side, creature = self.lead, deed.side, self.lead.creature
        if deed.ability or deed.mob or self.ability or self._as_mob:
            return (deed.ability.id if deed.ability else "", bool(deed.mob)) == (self._ability, self._as_mob)
        in_hand = creature is not None and set(side.items or ()) <= set(lead.items_in_use(creature))
        same = (side.skill, side.focus, side.attribute) == (lead.skill, lead.focus, lead.named_attribute)
        return in_hand and (same or is_fixed(creature))

    def _deeds(self, creature: Creature) -> list[Deed]:
        session, lead = self.context.session, self.lead
        if self._own[0] is not creature:
            self._own = creature, own_deeds(session.ruleset, creature)
        mob = mob_deeds(session, creature)
        deeds = [*self._own[1][:1], *mob, *self._own[1][1:]]
        if not (any(map(self._is_chosen, deeds)) or is_fixed(creature)):
            side = Side(creature.id, lead.skill, lead.focus, lead.named_attribute)
            deeds.append(Deed(lead.focus or lead.skill or side.attribute, side, lead.rules.summary))
        return deeds

    def _words(self, deed: Deed, plan: Plan | None) -> ChipWords:
        """`plan` is the form's own, if this is the chosen deed."""
        session = self.context.session
        if plan and not deed.mob:
            return deed_words(session, deed, plan)
        return self._odds.words(session, deed, lambda: command_for(session, deed, *self._carried(deed)))

    def refresh(self) -> None:
        lead, session, before = self.lead, self.context.session, self.lead.side().actor
        lead.offer_creatures()
        # Whoever steps in for one who has left does not take over their target.
        if lead.side().actor != before:
            self.targets.set_ids(())
        creature = lead.creature
        self.targets.ids = tuple(one.id for one in self.targets.creatures(session))
        foe = session.find(self.aimed_at())
        self._as_mob = self._as_mob and creature is not None and bool(mob_deeds(session, creature))
        can_defend = is_fixed(foe) and not (is_fixed(creature) or self.ability or self._as_mob)
        self.defends.setVisible(can_defend)
        lead.defends = can_defend and self.defends.isChecked()
        super().refresh()
        ability = self.ability
        self._ability = ability.id if ability else ""
        rolled = ability is None or ability.is_rolled
        for widget in (
            () if rolled and not self._as_mob else (lead.attribute, lead.gear, *lead.talents.widgets)
        ):
            widget.hide()
        lead.modifier.setEnabled(rolled)
        self.need.setEnabled(rolled and not self._as_mob)
        uses = lead.rules.uses if creature and not (ability or is_fixed(creature)) else ()
        for button, use in zip(self._uses, uses, strict=False):
            button.set_text(use.name)
            button.setChecked(use.name == lead.focus)
        for at, button in enumerate(self._uses):
            button.setVisible(at < len(uses))
        self.targets.setVisible(creature is not None)

    def show_plan(self, plan: Plan) -> None:
        self.need.follow(plan.check.rolls[0].need if plan.later_need is None else plan.later_need)

    def show_deeds(self, plan: Plan | None) -> None:
        session, ruleset, creature = self.context.session, self.context.ruleset, self.lead.creature
        deeds = self._deeds(creature) if creature else []
        chosen = next(filter(self._is_chosen, deeds), None)
        told = briefing(ruleset, creature) if creature and is_fixed(creature) and not self.ability else []
        told = told or ([chosen.details(ruleset), chosen.about] if chosen else ["Dice with no character"])
        self.briefing.setText(" · ".join(map(single_spaced, filter(None, dict.fromkeys(told)))))
        if creature is None:
            self.chips.show_chips([])
            return
        self.targets.refresh(session, creature, self.ability is not None, is_meant_as_help(self.command))
        statuses = [one.statuses for one in session.creatures]
        carried = self._spent or (self.lead.modifier.value(),)
        self._odds.rest_on(
            creature, self.targets.creatures(session), carried, session.house_rules, session.stash, statuses
        )
        self.chips.show_chips(
            [
                RowChip(
                    deed.name,
                    partial(self._pick_deed, deed),
                    partial(self._do, deed),
                    "Roll" if deed.is_rolled else "Use",
                    partial(self._words, deed, plan if deed is chosen else None),
                    deed.is_rolled and not deed.mob,
                    partial(self._odds.cost, session, creature, deed),
                    deed is chosen,
                )
                for deed in deeds
            ]
        )

    def command(self) -> TrayCommand:
        session, side, creature = self.context.session, self.lead.side(), self.lead.creature
        if self.lead.defends:
            return RollDefense(side, self.aimed_at(), self.need.need)
        deed = Deed(
            "", side, ability=self.ability, mob=mob_of(session, creature) if creature and self._as_mob else ()
        )
        targets = self.targets.ids if creature else ()
        return command_for(
            session, deed, side, targets, self.targets.helps, self.need.need, self.need.open_ended
        )

    def load(self, command: TrayCommand) -> None:
        match command:
            case RollCheck():
                self.lead.load(command.side)
                self.targets.set_ids([command.target], command.helps)
                self.need.ask_for(command.need, command.open_ended)
            case RollDefense():
                self.lead.load(command.side)
                self.targets.set_ids([command.attacker])
                self.defends.setChecked(True)
                self.need.ask_for(command.need)
            case RollMob():
                self.lead.load(Side(command.attackers[0], modifier=command.modifier))
                self.targets.set_ids([command.target])
                self._as_mob = True
            case RollAbility() | UseAbility():
                side = command.user if isinstance(command, RollAbility) else Side(command.user)
                abilities = self.context.session.creature(side.actor).abilities
                for one in (one for one in abilities if one.id == command.ability):
                    self.lead.load(
                        replace(
                            side, skill=one.skill, focus=one.focus, attribute=side.attribute or one.attribute
                        )
                    )
                self._ability = command.ability
                self.targets.set_ids(command.targets, command.helps)
                self.need.ask_for(command.need if isinstance(command, RollAbility) else None)

    def aimed_at(self) -> str:
        return self.targets.ids[-1] if self.lead.creature and self.targets.ids else ""
