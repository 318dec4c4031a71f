"""The dice tray: a form, what it would roll, and the outcome of the last roll."""

from functools import partial
from typing import cast

from msgspec.structs import replace
from PySide6.QtGui import QActionGroup, QResizeEvent
from PySide6.QtWidgets import QBoxLayout

from gmtool.errors import Refusal
from gmtool.model.session import Session
from gmtool.rules.checks.effects import UseAbility
from gmtool.rules.checks.rolling import RollCommand
from gmtool.rules.engine.play import Command
from gmtool.rules.procedures.abilities import RollAbility
from gmtool.rules.procedures.check import RollCheck, RollDefense, RollMob
from gmtool.rules.procedures.split import RollSplit
from gmtool.ui.context import Context
from gmtool.ui.play.tray.form_area import FormArea
from gmtool.ui.play.tray.forms.check import CheckForm
from gmtool.ui.play.tray.forms.form import Form, TrayCommand, more_button
from gmtool.ui.play.tray.modes import Mode, modes_of
from gmtool.ui.play.tray.odds import OddsLabel
from gmtool.ui.play.tray.outcome import OutcomeView
from gmtool.ui.play.tray.switches import Switches
from gmtool.ui.widgets import theme
from gmtool.ui.widgets.controls import Button, action_button, framed, row
from gmtool.ui.widgets.panel import Panel
from gmtool.ui.widgets.tab_order import move_focus
from gmtool.ui.widgets.text import set_style

# What the first form rolls, beside a plain check.
_DEEDS = (RollDefense, RollMob, RollAbility, UseAbility)
_WIDE, _HIGH, _LOWEST, _LOWEST_WIDE = 620, 330, 300, 256
_ODDS_AND_ROLL = 330


class TrayPanel(Panel):
    def __init__(self, context: Context) -> None:
        super().__init__("Dice")
        self._context = context
        self._modes = modes_of(context.ruleset)
        self._mode = self._modes[0]
        self._forms: dict[str, Form] = {}
        self._before = context.session
        # Until all is built and picked.
        self._refreshing = True
        # Right after a roll the form still describes it, and warnings about rolling it again are noise.
        self._just_rolled = False
        # The form was opened only to describe a roll from elsewhere, and gives way to the next pick.
        self._passing = False
        # The last roll that the form describes.
        self._own_roll: Command | None = None
        self._add_actions()
        self.odds = OddsLabel()
        self.split = Button("Split it", self._split_this, hint="Divide the pool between two actions")
        self.roll = action_button(context.actions["dice.roll"], role="primary")
        self.roll.setFixedSize(72, 34)
        self.outcome = OutcomeView(context)
        self._area = FormArea()
        self._odds_line = odds = row(self.odds, self.split, self.roll)
        odds.setStretch(0, 1)
        self._is_flat = False
        self.body.addWidget(self._area)
        self.body.addLayout(odds)
        self.body.addWidget(self.outcome, 1)
        self.setMinimumSize(380, _LOWEST)

        self._check_mode = next(mode for mode in self._modes if mode.command is RollCheck)
        self.form = self._form(self._check_mode)
        self.check_form = cast(CheckForm, self.form)
        self.check_form.roll_wanted.connect(self._roll)
        back = action_button(context.actions[f"tray.{self._check_mode.name}"], "Back", icon="undo-2")
        self._ways_out = framed(row(back, more_button(context), spacing=5))
        self.add_tools(self._ways_out, self._switches)
        self._show_mode(self._check_mode)
        self._switches.changed.connect(self._follow_switches)
        context.controller.dice_wanted.connect(self._follow_wanted)
        context.changed.connect(self._follow_session)
        context.controller.played.connect(self._follow_roll)
        context.controller.played.connect(self._offer_split_instead)
        context.selected.connect(self._pick)
        context.targeted.connect(self._aim)
        context.targets_toggled.connect(self._toggle_targets)
        context.zone_targeted.connect(self.check_form.take_zone)
        context.skill_wanted.connect(self._choose_skill)
        context.tray_wanted.connect(self._set_up)
        theme.current.changed.connect(self._refresh)
        if context.session.party:
            context.select(context.session.party[0].id)
            self._aim("")
        self._refreshing = False
        self._touch()

    def _add_actions(self) -> None:
        context, add = self._context, self._context.actions.add
        add("dice.roll", "Dice", "Roll", self._roll, "Ctrl+R")
        add("dice.skill", "Dice", "Choose a Skill…", self._choose_skill, "Ctrl+J")
        add("dice.target", "Dice", "Choose a Target…", self._choose_target, "Ctrl+G")
        self._switches = Switches(context)
        group = QActionGroup(self)
        for number, mode in enumerate(self._modes, 1):
            keys = f"Ctrl+{number}" if number < 10 else ""
            action = add(
                f"tray.{mode.name}",
                "Dice/Rolls",
                f"{mode.name} Roll",
                partial(self._open, mode),
                keys,
                3,
                checked=partial(self._shows, mode),
            )
            group.addAction(action)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """What the tray has room for follows its size alone, so that nothing moves in play."""
        width, height = self.width(), self.height()
        self.setMinimumHeight(_LOWEST_WIDE if width >= _WIDE else _LOWEST)
        self._is_flat = width >= _WIDE and height < _HIGH
        is_roomy = height >= (390 if width >= _WIDE else 440)
        self.check_form.fit(1 + (height >= _HIGH), is_roomy)
        self.odds.set_lines(2 + is_roomy)
        self.outcome.fit(
            1 + sum(height >= least for least in (_HIGH if width >= _WIDE else 480, 490, 580, 680))
        )
        self._switches.show_words(width >= (880 if self._is_flat else 560))
        self._place_numbers()
        self._area.updateGeometry()

    def _place_numbers(self) -> None:
        for form in self._forms.values():
            room = self.width() - _ODDS_AND_ROLL if self._is_flat and form is self.form else 0
            form.place_numbers(self._is_flat, self._odds_line, room)

    def _shows(self, mode: Mode) -> bool:
        return self._mode is mode

    def _open(self, mode: Mode) -> None:
        """By hand, which also leads the keys into the form."""
        self._show_mode(mode)
        self.body.activate()
        move_focus([self.form.head if self.form is self.check_form else self.form], None, forward=True)
        self.form.take_keys()

    def _follow_switches(self, dice_changed: bool) -> None:
        if dice_changed:
            self.outcome.real_dice.cancel()
        self._refresh()
        self.outcome.refresh()

    def _form(self, mode: Mode) -> Form:
        """Forms are built on first use, to keep the launch short."""
        if mode.name not in self._forms:
            self._forms[mode.name] = form = mode.form(self._context)
            form.hide()
            form.head.hide()
            cast(QBoxLayout, self.header.layout()).insertWidget(1, form.head, 1000)
            form.changed.connect(self._touch)
            form.lead.who.picked.connect(self._tell_pick)
            form.lines.addWidget(form.numbers)
            self._area.forms.addWidget(form)
        return self._forms[mode.name]

    def _show_mode(self, mode: Mode) -> None:
        """The skill that was chosen comes along into any form that lets the GM choose one."""
        before, self.form, self._passing = self.form, self._form(mode), False
        if self.form is not before:
            before.hide()
            before.head.hide()
            self.form.open_for(self._context.selection)
            if before.lead.chooses_skill and self.form.lead.chooses_skill:
                self.form.lead.set_skill(before.lead.skill, before.lead.focus, before.lead.named_attribute)
            if target := before.aimed_at():
                self.form.take_target(target)
        self._mode = mode
        self._context.actions.refresh()
        self.form.show()
        is_first = self.form is self.check_form
        self.form.head.show()
        self.heading.setText(mode.name.upper())
        self.heading.setVisible(not is_first)
        self._ways_out.setVisible(not is_first)
        self._area.updateGeometry()
        self._touch()

    def _tell_pick(self) -> None:
        if creature := self.form.lead.creature:
            self._context.select(creature.id)

    def _pick(self, creature_id: str) -> None:
        if self._passing and not self._refreshing:
            self._show_mode(self._check_mode)
        self.form.pick(creature_id)
        self._touch()

    def _aim(self, target_id: str) -> None:
        self._show_mode(self._check_mode)
        self.check_form.aim(target_id)

    def _toggle_targets(self, ids: tuple[str, ...]) -> None:
        self._show_mode(self._check_mode)
        self.check_form.toggle_targets(ids)

    def _choose_target(self) -> None:
        self._show_mode(self._check_mode)
        if self.form.lead.creature:
            self.check_form.targets.list.setFocus()
            self.check_form.targets.list.showPopup()

    def _choose_skill(self) -> None:
        if not self.form.lead.chooses_skill:
            self._show_mode(self._check_mode)
        self.form.lead.choose_skill()

    def _mode_of(self, command: Command) -> Mode | None:
        kind = RollCheck if isinstance(command, _DEEDS) else type(command)
        return next((mode for mode in self._modes if mode.command is kind), None)

    def _load(self, mode: Mode, command: TrayCommand) -> None:
        self._show_mode(mode)
        if isinstance(command, UseAbility):
            self.check_form.load(command)
        else:
            self.form.load(command)

    def _set_up(self, command: TrayCommand, mode: Mode | None = None) -> None:
        self._load(mode or self._mode_of(command) or self._check_mode, command)
        self._refresh()
        self.form.take_keys()

    def _split_this(self) -> None:
        self._split(self.form.command())

    def _split(self, command: TrayCommand) -> None:
        self._set_up(command, next(mode for mode in self._modes if mode.command is RollSplit))

    def _roll(self) -> None:
        try:
            self._own_roll = self.form.checked_command()
            # Both the new session and the roll would refresh the form, and once is enough.
            self._refreshing = True
            self._context.dispatch(self._own_roll)
        except Refusal as refusal:
            self._context.notify(str(refusal), "bad")
        finally:
            self._refreshing = False
        self._refresh()

    def _touch(self) -> None:
        if not self._refreshing:
            self._just_rolled, self._passing, self._own_roll = False, False, None
            self._refresh()

    def _follow_session(self, old: Session, new: Session) -> None:
        self._before = old
        fresh = new.check is not None and not new.check.closed
        self._just_rolled = fresh and (self._just_rolled or new.check is not old.check)
        self._refresh()

    def _follow_wanted(self, command: Command) -> None:
        self._describe(command, rolled=False)

    def _follow_roll(self, command: Command) -> None:
        self._describe(command, rolled=True)

    def _describe(self, command: Command, rolled: bool) -> None:
        """The form describes the dice that lie below it, wherever they were asked for."""
        if not (isinstance(command, TrayCommand) and (mode := self._mode_of(command))):
            return
        command = replace(command, got=()) if isinstance(command, RollCommand) else command
        if command != self._own_roll:
            self._refreshing = True
            self._load(mode, command)
            self._tell_pick()
            self._refreshing, self._passing, self._own_roll = False, True, command
        self._just_rolled = rolled
        if rolled:
            self.check_form.note_roll()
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
        self._refreshing, plan, is_refused = True, None, False
        try:
            self.form.refresh()
            command = self._context.controller.as_played(self.form.checked_command())
            self.roll.set_text("Use" if isinstance(command, UseAbility) else "Roll")
            if isinstance(command, UseAbility):
                warnings = [] if self._just_rolled else command.warnings(self._context.session)
                self.odds.say("It has no roll, and just happens.", warnings)
            else:
                plan = command.plan(self._context.session)
                self.form.show_plan(plan)
                self.odds.explain(plan, [] if self._just_rolled else plan.warnings)
        except Refusal as refusal:
            is_refused = True
            self.odds.say(str(refusal) * self._just_rolled, [str(refusal)] * (not self._just_rolled))
        finally:
            self._refreshing = False
        # It still takes a press, and then names the rule.
        set_style(self.roll, "role", "" if is_refused else "primary")
        is_first = self.form is self.check_form
        if is_first:
            self.check_form.show_deeds(plan)
        splits = plan and plan.offers_split and isinstance(plan.inputs, RollCheck)
        self.split.setVisible(bool(is_first and splits and not self._just_rolled))
        self._place_numbers()
        self._context.set_plan(plan)
        aimed = self.check_form.targets.ids if is_first else (self.form.aimed_at(),)
        self._context.set_targets(tuple(filter(None, aimed)))
