"""The dice tray: a procedure's form, what it would roll, and the outcome of the last roll."""

from functools import partial
from html import escape

from PySide6.QtCore import Qt
from PySide6.QtGui import QActionGroup
from PySide6.QtWidgets import QSizePolicy

from gmtool.errors import Refusal
from gmtool.model.session import Session
from gmtool.rules.checks.plan import Plan
from gmtool.rules.checks.rolling import RollCommand
from gmtool.rules.engine.play import Command
from gmtool.rules.procedures.check import RollCheck, RollDefense
from gmtool.rules.procedures.listing import command_of
from gmtool.rules.procedures.split import RollSplit
from gmtool.ui.context import Context
from gmtool.ui.play.tray.forms.checks import CheckForm
from gmtool.ui.play.tray.forms.form import Form
from gmtool.ui.play.tray.modes import Mode, modes_of
from gmtool.ui.play.tray.outcome import OutcomeView
from gmtool.ui.play.tray.readout import brief_warning, chances_html, dice_each, inked
from gmtool.ui.widgets import theme
from gmtool.ui.widgets.controls import STRETCH, Button, action_button, column, row
from gmtool.ui.widgets.panel import Panel
from gmtool.ui.widgets.tab_order import move_focus
from gmtool.ui.widgets.text import label, shortened, tip


class TrayPanel(Panel):
    def __init__(self, context: Context) -> None:
        super().__init__("Dice")
        self._context = context
        self._modes = modes_of(context.ruleset)
        self._mode = self._modes[0]
        self._forms: dict[str, Form] = {}
        self._before = context.session
        self._refreshing = False
        # Right after a roll the form still describes it, and warnings about rolling it again are noise.
        self._just_rolled = False
        # The tab was opened only to describe a roll from elsewhere, and gives way to the next pick.
        self._passing = False
        self._own_roll: RollCommand | None = None
        self._add_actions()
        actions = context.actions
        self.odds = label(role="muted", wrap=True)
        self.odds.setTextFormat(Qt.TextFormat.RichText)
        self.odds.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.odds.setFixedHeight(64)
        self.odds.setAccessibleName("The pool and its odds")
        self.split = Button(
            "Split it", lambda: self._split(self.form.command()), hint="Divide the pool between two actions"
        )
        self.roll = action_button(actions["dice.roll"], role="primary")
        self.roll.setMinimumWidth(76)
        self.outcome = OutcomeView(context)
        self._form_place = column()
        switches = [
            action_button(actions[key], text)
            for key, text in (("dice.secret", "Secret"), ("dice.real", "Real dice"))
        ]
        self._numbers_place = column()
        controls = row(
            self.odds,
            column(self._numbers_place, row(STRETCH, self.split, *switches, self.roll), spacing=6),
            spacing=10,
        )
        controls.setStretch(0, 1)
        self.body.addLayout(self._form_place)
        self.body.addLayout(controls)
        self.body.addWidget(self.outcome, 1)

        self.form = self._form(self._modes[0])
        self._show_mode(self._modes[0])
        context.changed.connect(self._follow_session)
        context.controller.played.connect(self._follow_roll)
        context.controller.played.connect(self._offer_split_instead)
        context.selected.connect(self._pick)
        context.targeted.connect(self._aim)
        context.skill_wanted.connect(self._choose_skill)
        context.tray_wanted.connect(self._set_up)
        theme.current.changed.connect(self._refresh)
        if context.session.party:
            context.select(context.session.party[0].id)
            self._aim("")

    def _add_actions(self) -> None:
        context, add = self._context, self._context.actions.add
        add("dice.roll", "Dice", "Roll", self._roll, "Ctrl+R")
        add("dice.skill", "Dice", "Choose a Skill…", self._choose_skill, "Ctrl+J")
        add("dice.target", "Dice", "Choose a Target…", self._choose_target, "Ctrl+G")
        controller = context.controller
        controller.secret_rolls = context.flag("dice/secret", False)
        controller.real_dice = context.flag("dice/real", False)
        add(
            "dice.secret",
            "Dice",
            "Roll in Secret",
            self._switch_secrecy,
            "Ctrl+E",
            1,
            checked=lambda: controller.secret_rolls,
        )
        add(
            "dice.real",
            "Dice",
            "Type Real Dice",
            self._switch_dice,
            "Ctrl+T",
            1,
            checked=lambda: controller.real_dice,
        )
        group = QActionGroup(self)
        for number, mode in enumerate(self._modes, 1):
            keys = f"Ctrl+{number}" if number < 10 else ""
            action = add(
                f"tray.{mode.name}",
                "Dice",
                f"{mode.name} Roll",
                partial(self._show_mode, mode),
                keys,
                3,
                checked=partial(self._shows, mode),
            )
            group.addAction(action)
            button = action_button(action, mode.name, "tab")
            action.triggered.connect(partial(self._enter_form, button))
            button.setAutoExclusive(True)
            button.setMinimumWidth(36)
            self.add_tools(button)

    def _shows(self, mode: Mode) -> bool:
        return self._mode is mode

    def _enter_form(self, tab: Button) -> None:
        """A shortcut leads into the form, unless that has already taken the focus."""
        if not (tab.underMouse() or self.form.isAncestorOf(self.focusWidget() or self)):
            self.body.activate()
            move_focus([self.form], None, forward=True)

    def _switch_secrecy(self) -> None:
        self._context.controller.secret_rolls ^= True
        self._context.settings.setValue("dice/secret", self._context.controller.secret_rolls)
        self._refresh()
        self.outcome.refresh()

    def _switch_dice(self) -> None:
        self._context.controller.real_dice ^= True
        self._context.settings.setValue("dice/real", self._context.controller.real_dice)
        self.outcome.real_dice.cancel()

    def _form(self, mode: Mode) -> Form:
        """Forms are built on first use, to keep the launch short."""
        if mode.name not in self._forms:
            self._forms[mode.name] = form = mode.form(self._context)
            form.hide()
            form.numbers.hide()
            form.changed.connect(self._touch)
            form.lead.who.picked.connect(self._tell_pick)
            self._form_place.addWidget(form)
            self._numbers_place.addWidget(form.numbers)
        return self._forms[mode.name]

    def _show_mode(self, mode: Mode) -> None:
        """The skill that was chosen comes along into any form that lets the GM choose one."""
        before, self.form, self._passing = self.form, self._form(mode), False
        if self.form is not before:
            before.hide()
            before.numbers.hide()
            self.form.open_for(self._context.selection)
            if before.lead.chooses_skill and self.form.lead.chooses_skill:
                self.form.lead.set_skill(before.lead.skill, before.lead.focus)
            if target := before.aimed_at():
                self.form.take_target(target)
        self._mode = mode
        self._context.actions.refresh()
        self.form.show()
        self.form.numbers.show()
        self._touch()

    def _tell_pick(self) -> None:
        if creature := self.form.lead.creature:
            self._context.select(creature.id)

    def _pick(self, creature_id: str) -> None:
        if self._passing and not self._refreshing:
            self._show_mode(self._modes[0])
        self.form.pick(creature_id)
        self._touch()

    def _aim(self, target_id: str) -> None:
        self._show_mode(self._modes[0])
        assert isinstance(self.form, CheckForm)
        self.form.aim(target_id)

    def _choose_target(self) -> None:
        self._show_mode(self._modes[0])
        assert isinstance(self.form, CheckForm)
        if self.form.lead.creature:
            self.form.target.setFocus()
            self.form.target.showPopup()

    def _choose_skill(self) -> None:
        if not self.form.lead.chooses_skill:
            self._show_mode(self._modes[0])
        self.form.lead.choose_skill()

    def _set_up(self, command: RollCommand, mode: Mode | None = None) -> None:
        self._show_mode(mode or next(mode for mode in self._modes if mode.command is type(command)))
        self.form.load(command)
        self._refresh()

    def _split(self, command: RollCommand) -> None:
        self._set_up(command, next(mode for mode in self._modes if mode.command is RollSplit))

    def _roll(self) -> None:
        try:
            self._own_roll = self.form.checked_command()
            self._context.dispatch(self._own_roll)
        except Refusal as refusal:
            self._context.notify(str(refusal), "bad")

    def _touch(self) -> None:
        if not self._refreshing:
            self._just_rolled = self._passing = False
            self._refresh()

    def _follow_session(self, old: Session, new: Session) -> None:
        self._before = old
        fresh = new.check is not None and not new.check.closed
        self._just_rolled = fresh and (self._just_rolled or new.check is not old.check)
        self._refresh()

    def _follow_roll(self, command: Command) -> None:
        """The form describes the dice that lie below it, wherever they were asked for."""
        kind = RollCheck if isinstance(command, RollDefense) else type(command)
        mode = next((mode for mode in self._modes if mode.command is kind), None)
        if mode and isinstance(command, RollCommand) and command is not self._own_roll:
            self._refreshing = True
            self._show_mode(mode)
            self.form.load(command)
            self._tell_pick()
            self._refreshing, self._just_rolled, self._passing = False, True, True
            self._refresh()

    def _offer_split_instead(self, command: Command, warnings: tuple[str, ...]) -> None:
        def split_instead(check: RollCheck) -> None:
            self._context.controller.undo()
            self._split(check)

        if warnings and isinstance(command, RollCheck) and command.plan(self._before).offers_split:
            undo_and_split = partial(split_instead, command)
            self._context.notify(" ".join(warnings), "warning", [("Undo it and split", undo_and_split)])

    def _refresh(self) -> None:
        # Filling a control can make it report a change of its own.
        if self._refreshing:
            return
        self._refreshing = True
        try:
            self.form.refresh()
            self._explain(
                self._context.controller.as_played(self.form.checked_command()).plan(self._context.session)
            )
        except Refusal as refusal:
            ink = theme.colors().muted if self._just_rolled else theme.colors().warning
            self._say("", inked(refusal, ink), str(refusal), None)
        finally:
            self._refreshing = False

    def _explain(self, plan: Plan) -> None:
        self.form.show_plan(plan)
        pools = plan.explanations
        if len({roll.side.name for roll in plan.check.rolls}) > 1:
            named = zip(plan.check.rolls, pools, strict=True)
            pools = [f"{roll.side.name}: {pool}" if roll.side.name else pool for roll, pool in named]
        main, *others = command_of(plan.check).chances(plan)
        warnings = [] if self._just_rolled else list(dict.fromkeys(plan.warnings))
        odds = chances_html(main, others[:1] if warnings else others)
        if warnings:
            odds += "<br>" + inked(brief_warning(plan.check, warnings), theme.colors().warning)
        self._say(" · ".join([*pools, *plan.notes]), odds, "\n".join(warnings), plan)

    def _say(self, explanation: str, odds: str, hint: str, plan: Plan | None) -> None:
        # A warning takes its room from the explanation. The tooltip has all of both.
        crowd = plan and len(plan.check.rolls) > 2 and all(roll.against is None for roll in plan.check.rolls)
        shown = escape(
            shortened(dice_each(plan.check) if plan and crowd else explanation, 50 if hint else 118)
        )
        self.odds.setText(f"{shown}<br>{odds}" if shown else odds)
        self.odds.setToolTip(tip(f"{explanation}\n{hint}".strip()))
        self.split.setVisible(bool(hint and plan and plan.offers_split) and isinstance(self.form, CheckForm))
        self._context.set_plan(plan)
