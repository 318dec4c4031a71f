"""The lower half of the tray: the dice that were rolled, what they came to, and Push."""

from collections import defaultdict
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QMenu, QSizePolicy, QWidget
from shiboken6 import isValid

from gmtool.dice.amounts import range_text
from gmtool.dice.pushing import Place
from gmtool.model.check import Check
from gmtool.record import LARGEST
from gmtool.rules.checks.hits import ApplyDamage, Hit, hits_of, waiting_hits
from gmtool.rules.checks.push import Push, likeliest_push, push_obstacle
from gmtool.rules.checks.results import initiator_of
from gmtool.rules.checks.rolling import RollCommand
from gmtool.rules.checks.tray import ClearTray, RevealCheck, ShowNeed
from gmtool.rules.creatures.trackers import change_text
from gmtool.rules.engine.play import Command
from gmtool.rules.engine.wording import dice_text
from gmtool.ui.context import Context
from gmtool.ui.play.creatures.briefing import short_label
from gmtool.ui.play.tray.follow_ups import FollowUps
from gmtool.ui.play.tray.readout import blank_cells, cells, details_html, verdict_of
from gmtool.ui.play.tray.real_dice import RealDice
from gmtool.ui.play.tray.stage import Stage
from gmtool.ui.widgets import theme
from gmtool.ui.widgets.amount_box import AmountBox
from gmtool.ui.widgets.controls import Button, column, menu_button, row, shortcut_text
from gmtool.ui.widgets.stepper import Stepper
from gmtool.ui.widgets.text import ElidedLabel, label, set_style, tip


class OutcomeView(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._check: Check | None = None
        self._index = 0
        self._keys_came_from: QWidget | None = None
        self._held: dict[int, set[Place]] = defaultdict(set)
        self._hit: tuple[int, Hit] | None = None
        self.real_dice = RealDice(context)
        self.stage = Stage()
        self.story, self.verdict = ElidedLabel(role="muted"), ElidedLabel(role="display")
        self.details = label(role="muted", wrap=True)
        self.details.setTextFormat(Qt.TextFormat.RichText)
        self.details.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.details.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.details.setFixedHeight(34)
        self.damage = Stepper("Damage", 0, LARGEST, caption=False, dice=True)
        # The button says what it comes to.
        self.damage.result.setMaximumWidth(0)
        self.apply = Button("", self._apply_damage, "danger", once=True)
        self.push = Button("", self._push, "primary", once=True)
        self.enter = Button("Enter the dice", self.real_dice.enter, "primary", once=True)
        self.more = menu_button("", self._fill_menu, "More for this roll", "ellipsis", "quiet")
        self.follow_ups = FollowUps(context)
        for button in (self.apply, self.push, self.enter):
            button.setFixedHeight(40)
        self._add_actions()

        result = row(
            column(self.story, self.verdict, spacing=0),
            self.damage,
            self.apply,
            self.push,
            self.enter,
            self.more,
        )
        result.setStretch(0, 1)
        details = row(self.details, self.follow_ups.redirect)
        details.setStretch(0, 1)
        self.setLayout(column(self.stage, result, details, self.follow_ups, spacing=3))
        self.stage.key_taker = self.real_dice.take_key
        self.stage.roll_picked.connect(self._pick_roll)
        self.stage.die_clicked.connect(self._hold)
        self.stage.push_wanted.connect(self._push_roll)
        self.stage.deal_wanted.connect(lambda index: context.dispatch(ApplyDamage(roll=index)))
        self.damage.stepped.connect(self._name_damage)
        self.real_dice.changed.connect(self.refresh)
        context.controller.dice_wanted.connect(self._take_keys)
        context.controller.played.connect(self._animate)
        context.changed.connect(self._follow_session)
        context.planned.connect(self._follow_plan)
        theme.current.changed.connect(self.refresh)
        self._follow_session()

    def _add_actions(self) -> None:
        context, add = self._context, self._context.actions.add
        if context.ruleset.push:
            add("dice.push", "Dice", "Push", self._push, "Ctrl+P", enabled=self._can_push, explains=True)
        damage = add(
            "dice.damage",
            "Dice",
            "Apply Damage",
            self._apply_damage,
            "Ctrl+D",
            enabled=self._can_deal,
            explains=True,
        )
        self.apply.setToolTip(tip(f"Apply the damage ({shortcut_text(damage)})"))
        self._show_need = add(
            "dice.show_need",
            "Dice",
            f"Show the Players the {context.ruleset.need_name}",
            lambda: context.dispatch(ShowNeed(not self._shows_need())),
            section=2,
            enabled=self._check_in_view,
            checked=self._shows_need,
        )
        self._reveal = add(
            "dice.reveal",
            "Dice",
            "Reveal the Secret Roll",
            partial(context.dispatch, RevealCheck()),
            section=2,
            enabled=lambda: (check := self._check_in_view()) and check.secret,
        )
        self._clear = add(
            "dice.clear",
            "Dice",
            "Clear the Tray",
            partial(context.dispatch, ClearTray()),
            section=2,
            enabled=self._check_in_view,
        )

    def _check_in_view(self) -> Check | None:
        return self._check if self.real_dice.command is None else None

    def _shows_need(self) -> bool:
        return bool((check := self._check_in_view()) and check.show_need)

    def _can_push(self) -> bool:
        check, held = self._check, self._held[self._index]
        return check is not None and not push_obstacle(self._context.session, check, self._index, held)

    def _can_deal(self) -> bool:
        return bool(waiting_hits(self._context.session))

    def _fill_menu(self, menu: QMenu) -> None:
        menu.addActions([self._show_need, self._reveal, self._clear])

    def _take_keys(self) -> None:
        self._keys_came_from = self.window().focusWidget()
        self.window().activateWindow()
        self.stage.setFocus()

    def _give_keys_back(self) -> None:
        field, self._keys_came_from = self._keys_came_from, None
        # Only to a line that was being typed: any other control would take stray digits as input.
        if isinstance(field, AmountBox):
            return
        if isinstance(field, QLineEdit) and isValid(field) and self.stage.hasFocus():
            field.setFocus()

    def _pick_roll(self, index: int) -> None:
        # Cells also stand for a roll that is still to come.
        if self._check and self.real_dice.command is None:
            self._index = index
            self.refresh()

    def _hold(self, index: int, group: int, position: int) -> None:
        self._held[index] ^= {(group, position)}
        self._pick_roll(index)

    def _push_roll(self, index: int) -> None:
        self._index = index
        self._push()

    def _push(self) -> None:
        self._context.dispatch(Push(self._index, tuple(sorted(self._held[self._index]))))

    def _apply_damage(self) -> None:
        if not self._hit:
            self._context.dispatch(ApplyDamage())
        elif self.damage.box.fault:
            self._context.notify(self.damage.box.fault, "bad")
        else:
            self._context.dispatch(ApplyDamage(self.damage.box.value(), roll=self._hit[0]))

    def _name_damage(self) -> None:
        if self._hit:
            box = self.damage.box
            amount = "…" if box.fault else range_text(box.value()).replace(" to ", "–")
            self.apply.set_text(f"Deal {amount} to {short_label(self._hit[1].victim, 12)}")

    def _animate(self, command: Command) -> None:
        if self._context.animates and isinstance(command, RollCommand | Push):
            self.stage.animate(self._index if isinstance(command, Push) else None)

    def _follow_plan(self) -> None:
        if self._check is None:
            self.refresh()

    def _follow_session(self) -> None:
        session, before = self._context.session, self._check
        self._check = check = session.check
        self.real_dice.command = None
        if check and (before is None or before.id != check.id):
            self._held.clear()
            self._index = likeliest_push(session, check) if session.ruleset.push else 0
        elif check and before:
            # After a push from the command bar, show the roll that was pushed.
            changed = [at for at, roll in enumerate(check.rolls) if roll.pushed != before.rolls[at].pushed]
            if check.rolls[self._index].dealt != before.rolls[self._index].dealt:
                changed += [at for at in range(len(check.rolls)) if hits_of(session, check, at)]
            self._index = changed[0] if changed else self._index
        self.refresh()

    def refresh(self) -> None:
        typing = self.real_dice.command is not None
        check = self._check_in_view()
        if typing:
            self._show_typing()
        elif check:
            self._show_check(check)
        else:
            self._show_plan()
        if not typing:
            self._give_keys_back()
        self._offer_push(check)
        self._offer_damage(check)
        self.follow_ups.refresh(check, self._index)
        self.enter.setVisible(typing)
        self.more.setVisible(check is not None)
        self._context.actions.refresh()

    def _tell(self, story: str, verdict: str, details: str, tone: str = "plain") -> None:
        self.story.setText(story)
        self.verdict.setText(verdict)
        set_style(self.verdict, "tone", tone)
        self.details.setText(details)
        self.details.setToolTip(f"<p>{details}</p>")

    def _show_typing(self) -> None:
        missing = self.real_dice.missing
        cells, story = self.real_dice.cells(), self.real_dice.story
        self.stage.show_cells(cells, next((at for at, cell in enumerate(cells) if cell.cursor), -1))
        verdict = f"Type {dice_text(missing)}" if missing else "Press Enter"
        how = "A space after each die" if self.real_dice.has_large_dice else "One key a die"
        self._tell(story, verdict, f"{how}, from left to right. Backspace corrects, and Escape cancels.")
        self.enter.setEnabled(not missing)

    def _show_plan(self) -> None:
        context = self._context
        self.stage.show_cells(blank_cells(context.session, context.plan.check) if context.plan else [], -1)
        self._tell("Nothing is rolled yet", "Ready to roll", "Pick a character and a skill, then press Roll.")

    def _show_check(self, check: Check) -> None:
        session = self._context.session
        self.stage.show_cells(cells(session, check, self._held), self._index)
        story, verdict, tone = verdict_of(session, check, self._index)
        self._tell(story, verdict, details_html(session, check, self._index, self._held[self._index]), tone)

    def _offer_push(self, check: Check | None) -> None:
        session, rules = self._context.session, self._context.ruleset.push
        self.push.setVisible(check is not None and rules is not None)
        if check and rules:
            obstacle = push_obstacle(session, check, self._index, self._held[self._index])
            keys = shortcut_text(self._context.actions["dice.push"])
            tracker = session.ruleset.push_tracker
            cost = f", {change_text(tracker, tracker.harm(rules.stress))}" if tracker else ""
            self.push.set_text("Pushed" if check.rolls[self._index].pushed else f"Push{cost}")
            self.push.setMinimumWidth(140)
            self.push.setToolTip(tip(obstacle or f"Push ({keys}). Click dice to hold them back."))
            self.push.setEnabled(not obstacle)

    def _offer_damage(self, check: Check | None) -> None:
        session, before = self._context.session, self._hit
        # Only the hit of the roll in view, or the one that it failed to ward off.
        order = (
            [at for at in (self._index, initiator_of(check, self._index)) if at is not None] if check else []
        )
        self._hit = next(((at, hit) for at in order if check for hit in hits_of(session, check, at)), None)
        self.damage.setVisible(self._hit is not None)
        self.apply.setVisible(self._hit is not None)
        if self._hit and self._hit != before:
            self.damage.box.setText(str(self._hit[1].proposal))
        self._name_damage()
