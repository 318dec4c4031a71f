"""Checks, attacks and defenses; splits; opposed rolls."""

from msgspec.structs import replace

from gmtool.errors import Refusal
from gmtool.model.creature import Foe
from gmtool.record import MOST_DICE
from gmtool.rules.checks.plan import Plan
from gmtool.rules.checks.pools import is_fixed, usual_attack
from gmtool.rules.checks.rolling import RollCommand
from gmtool.rules.engine.wording import single_spaced
from gmtool.rules.procedures.check import RollCheck, RollDefense
from gmtool.rules.procedures.healing import RollHealing
from gmtool.rules.procedures.listing import claimed
from gmtool.rules.procedures.opposed import RollOpposed
from gmtool.rules.procedures.split import RollSplit
from gmtool.ui.context import Context
from gmtool.ui.play.creatures.briefing import briefing, short_label
from gmtool.ui.play.tray.forms.form import Form
from gmtool.ui.play.tray.quick_skills import QuickSkills
from gmtool.ui.play.tray.side_editor import FIXED, LOOSE, SideEditor, options_of
from gmtool.ui.widgets.controls import Button, Choice
from gmtool.ui.widgets.stepper import Stepper
from gmtool.ui.widgets.text import ElidedLabel, label, shortened

MOST_SPLIT_GROUPS = 8


class CheckForm(Form):
    def __init__(self, context: Context) -> None:
        super().__init__(context, SideEditor(context, others=(LOOSE,)))
        self.target = Choice[str]("Target")
        self._at = label("at", "muted")
        self.defends = Button(
            "Defends", self.changed.emit, hint="Roll against this foe's attack", checkable=True
        )
        self.need = self.need_stepper()
        self.quick = QuickSkills(context.ruleset, self.lead)
        self.briefing = ElidedLabel(role="muted")
        self.target.picked.connect(self.need.forget)
        self.lead.restarted.connect(self._drop_stray_target)
        self.lead.skill_picked.connect(self._open_procedure)
        self.line(self.lead, self._at, self.target, self.defends)
        self.lines.addWidget(self.quick)
        self.lines.addWidget(self.briefing)

    def _open_procedure(self) -> None:
        ruleset, check = self.context.ruleset, RollCheck(self.lead.side())
        if ruleset.healing and check.side.skill == ruleset.healing.skill and ruleset.cure(check.side.focus):
            self.context.tray_wanted.emit(RollHealing(check.side, ""))
        elif (command := claimed(ruleset, check)) is not check:
            self.context.tray_wanted.emit(command)

    def _drop_stray_target(self) -> None:
        """A target outlives a change of weapon, but not a change to some other kind of check."""
        self.defends.setChecked(False)
        if self.context.ruleset.skill(self.lead.skill).role == "other":
            self.target.choose("")

    def pick(self, creature_id: str) -> None:
        if self.lead.creature is not self.context.session.find(creature_id):
            self.target.choose("")
        super().pick(creature_id)

    def aim(self, target_id: str) -> None:
        """The usual attack, unless the GM has already chosen another for this creature."""
        creature, ruleset = self.lead.creature, self.context.ruleset
        attacks = [skill.name for skill in ruleset.skills if skill.role == "attack"]
        if creature and attacks and not (self.lead.chosen and self.lead.skill in attacks):
            attack = usual_attack(ruleset, creature)
            self.lead.set_skill(attack.skill, attack.focus)
        self.refresh()
        self.target.choose(target_id)
        self.need.forget()
        self.changed.emit()

    def refresh(self) -> None:
        super().refresh()
        self.quick.refresh()
        lead = self.lead.creature
        self.briefing.setVisible(is_fixed(lead))
        if lead and is_fixed(lead):
            self.briefing.setText(
                " · ".join(single_spaced(line) for line in briefing(self.context.ruleset, lead))
            )
        options = [("No target", ""), *options_of(self.others())]
        self.target.set_options(options)
        self.target.setVisible(self.lead.creature is not None)
        self._at.setVisible(bool(self.aimed_at()))
        foe = self.context.session.find(self.target.value())
        self.defends.setVisible(isinstance(foe, Foe) and is_fixed(foe) and not is_fixed(self.lead.creature))

    def command(self) -> RollCommand:
        target = self.aimed_at()
        if self.defends.isChecked() and not self.defends.isHidden():
            return RollDefense(self.lead.side(), target, self.need.need)
        # All that a foe with fixed values does here is attack, whichever skill was chosen before it.
        side = (
            replace(self.lead.side(), skill="", focus="")
            if is_fixed(self.lead.creature)
            else self.lead.side()
        )
        return claimed(self.context.ruleset, RollCheck(side, self.need.need, target, self.need.open_ended))

    def load(self, command: RollCommand) -> None:
        assert isinstance(command, RollCheck | RollDefense)
        self.lead.load(command.side)
        self.refresh()
        self.target.choose(command.target if isinstance(command, RollCheck) else command.attacker)
        self.defends.setChecked(isinstance(command, RollDefense))
        self.need.ask_for(command.need, isinstance(command, RollCheck) and command.open_ended)

    def aimed_at(self) -> str:
        return self.target.value() if self.lead.creature else ""

    def show_plan(self, plan: Plan) -> None:
        self.need.follow(plan.check.rolls[0].need)


class SplitForm(Form):
    def __init__(self, context: Context) -> None:
        super().__init__(context, SideEditor(context, others=(LOOSE,)))
        self.need = self.need_stepper()
        self.need.least = 1
        self.targets = Choice[str]("First target"), Choice[str]("Second target")
        self.shares = [
            Stepper(f"First part, group {at + 1}", 0, MOST_DICE) for at in range(MOST_SPLIT_GROUPS)
        ]
        self.suggest = Button("Suggest", self._suggest, hint="The split with the most passes on average")
        self._first: tuple[int, ...] | None = None
        self._counts: list[int] = []
        for share in self.shares:
            share.stepped.connect(self._take_shares)
        self.line(self.lead, *self.targets)
        self.line("First part", *self.shares, self.suggest)

    def _take_shares(self) -> None:
        self._first = tuple(share.value() for share in self.shares[: len(self._counts)])

    def _suggest(self) -> None:
        self._first = None
        self.changed.emit()

    def load(self, command: RollCommand) -> None:
        if isinstance(command, RollCheck):
            self.lead.load(command.side)
            self.take_target(command.target)
        elif isinstance(command, RollSplit):
            self.lead.load(command.side)
            self.refresh()
            for target, target_id in zip(self.targets, command.targets, strict=True):
                target.choose(target_id)
            self._first = command.first
            self.need.ask_for(command.need)

    def take_target(self, target_id: str) -> None:
        self.refresh()
        for target in self.targets:
            target.choose(target_id)

    def refresh(self) -> None:
        super().refresh()
        for target, part in zip(self.targets, ("first", "second"), strict=True):
            target.set_options(
                [
                    (f"No {part} target", ""),
                    *((f"{part} at {short_label(one, 12)}", one.id) for one in self.others()),
                ]
            )
            target.setVisible(self.context.session.fight is not None)
        try:
            pool, first = self.command().shares(self.context.session)
            if [group.count for group in pool] != self._counts and self._first is not None:
                self._first = None
                pool, first = self.command().shares(self.context.session)
        except Refusal:
            pool, first = (), ()
        self._counts = [group.count for group in pool]
        for at, share in enumerate(self.shares):
            share.setVisible(at < len(pool))
            if at < len(pool):
                share.caption.setText(shortened(pool[at].label, 14))
                share.set_value(first[at])
        self.suggest.setEnabled(self._first is not None)

    def command(self) -> RollSplit:
        one, two = (target.value() if self.context.session.fight else "" for target in self.targets)
        return RollSplit(self.lead.side(), self._first, self.need.need, (one, two))

    def show_plan(self, plan: Plan) -> None:
        self.need.follow(plan.check.rolls[0].need)


class OpposedForm(Form):
    def __init__(self, context: Context) -> None:
        super().__init__(context, SideEditor(context, "Initiator", others=(LOOSE,)))
        self.responder = SideEditor(context, "Responder", others=(LOOSE, FIXED))
        self.responder.pick(LOOSE)
        self.lead.names_value = self.responder.names_value = True
        self.lead.restarted.connect(self._answer)
        self.responder.who.picked.connect(self._answer)
        self.line(self.lead)
        self.line("against", self.responder, self.responder.modifier)

    def _answer(self) -> None:
        """Until the GM picks another, an attack is met with the defense, and any other skill with itself."""
        ruleset, lead = self.context.ruleset, self.lead
        if not self.responder.chosen:
            defends = ruleset.skill(lead.skill).role == "attack" and ruleset.defense_skill
            self.responder.set_skill(*((defends, "") if defends else (lead.skill, lead.focus)))
            self.responder.chosen = False

    def take_target(self, target_id: str) -> None:
        self.responder.pick(target_id)
        self._answer()

    def load(self, command: RollCommand) -> None:
        assert isinstance(command, RollOpposed)
        self.lead.load(command.initiator)
        self.responder.load(command.responder)

    def command(self) -> RollCommand:
        return RollOpposed(self.lead.side(), self.responder.side())
