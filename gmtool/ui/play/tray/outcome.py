"""The lower half of the tray: the dice that were rolled, what they came to, Push, and what still waits."""

from collections import defaultdict
from html import escape

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QLineEdit, QMenu, QSizePolicy, QWidget
from shiboken6 import isValid

from gmtool.dice.pushing import Place
from gmtool.model.check import Check
from gmtool.rules.checks.narration import push_price
from gmtool.rules.checks.push import Push, likeliest_push, push_obstacle
from gmtool.rules.checks.rolling import RollCommand
from gmtool.rules.engine.play import Command
from gmtool.ui.context import Context
from gmtool.ui.play.tray.follow_ups import FollowUps
from gmtool.ui.play.tray.readout import blank_cells, cells, details_wordings, story_of, verdict_of
from gmtool.ui.play.tray.real_dice import RealDice
from gmtool.ui.play.tray.roll_actions import add_roll_actions
from gmtool.ui.play.tray.stage import Stage
from gmtool.ui.play.tray.total import DiceOrTotal
from gmtool.ui.play.tray.waiting_list import WaitingList, height_of
from gmtool.ui.widgets import theme
from gmtool.ui.widgets.amount_box import AmountBox
from gmtool.ui.widgets.announce import announce
from gmtool.ui.widgets.controls import Button, column, framed, menu_button, row, shortcut_text
from gmtool.ui.widgets.painting import text_width
from gmtool.ui.widgets.rich_lines import RichLines
from gmtool.ui.widgets.text import ElidedLabel, set_style, tip

# The result lies beside the dice where the room is at least this wide, and lower than this.
_WIDE, _HIGH = 600, 190
# The least height of the dice with their result, and that of the line under them.
_LOWEST, _LOWEST_BESIDE, _FOLLOW_UPS = 104, 76, 32
# From this height, the stakes under the dice get a second line.
_WHOLE_STAKES = 124
_DISPLAY = 21


class OutcomeView(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._check: Check | None = None
        self._index, self._rows = 0, 1
        self._arranged_for: object = None
        # The list takes room. It keeps it until the next roll, or Push would come under a click on Deal.
        self._lists = self._is_roomy = False
        self._keys_came_from: QWidget | None = None
        self._held: dict[int, set[Place]] = defaultdict(set)
        self.real_dice = RealDice(context)
        self.stage = Stage()
        self.story, self.verdict = ElidedLabel(role="muted"), ElidedLabel(role="display")
        self.details = RichLines(2)
        self.waiting = WaitingList(context)
        self.push = Button("", self._push, "primary", once=True)
        self.enter = Button("Enter", self.real_dice.enter, "primary", once=True)
        self.more = menu_button("", self._fill_menu, "More for this roll", "ellipsis", "quiet")
        self.follow_ups = FollowUps(context)
        for button in (self.push, self.enter):
            button.setFixedHeight(34)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
        self._add_actions()

        self._words = column(self.verdict, spacing=0)
        verdict = row(self._words, self.push, self.enter, self.more)
        verdict.setStretch(0, 1)
        self._lines = result = column(verdict, self.details, spacing=0)
        self._result = framed(result)
        result.setContentsMargins(6, 0, 0, 0)
        result.setAlignment(Qt.AlignmentFlag.AlignVCenter)
        self._well = column(self.stage, self._result, spacing=2, margin=4)
        self._well.setStretch(0, 1)
        follow_ups = row(self.follow_ups, self.waiting.deal_all)
        follow_ups.setStretch(0, 1)
        self.top = DiceOrTotal(context, framed(self._well, "well"))
        self._whole = whole = column(self.top, follow_ups, self.waiting, spacing=4)
        self.setLayout(whole)
        whole.setStretch(0, 1)
        whole.setSizeConstraint(QBoxLayout.SizeConstraint.SetNoConstraint)
        self.stage.key_taker = self.real_dice.take_key
        self.stage.roll_picked.connect(self._pick_roll)
        self.stage.die_clicked.connect(self._hold)
        self.stage.push_wanted.connect(self._push_roll)
        self.real_dice.changed.connect(self.refresh)
        self.real_dice.changed.connect(self._announce_prompt)
        context.controller.dice_wanted.connect(self._take_keys)
        context.controller.counts_wanted.connect(self._take_keys)
        context.controller.played.connect(self._animate)
        context.changed.connect(self._follow_session)
        context.planned.connect(self._follow_plan)
        theme.current.changed.connect(self.refresh)
        self._follow_session()

    def fit(self, rows: int) -> None:
        self._rows = rows
        self._arrange()

    def minimumSizeHint(self) -> QSize:
        """Its parts follow its size, and so must not decide it."""
        return QSize()

    def sizeHint(self) -> QSize:
        return self.minimumSize()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        """Outside a fight little waits, and the dice get the room. They give some to many targets."""
        width, ways, rolls = self.width(), QBoxLayout.Direction, self._check.rolls if self._check else ()
        least = _LOWEST_BESIDE if width >= _WIDE else _LOWEST
        self.setMinimumHeight(height_of(1) * self._lists + _FOLLOW_UPS + least)
        rows = self._rows if self._context.session.fight else -(-self._rows // 2)
        kept = _HIGH if len(rolls) > 1 else least if width >= _WIDE else _WHOLE_STAKES
        spare = self.height() - _FOLLOW_UPS - kept
        while rows < self._targets() and height_of(rows + 1) <= spare:
            rows += 1
        while rows > 1 and height_of(rows) > self.height() - _FOLLOW_UPS - least:
            rows -= 1
        listed = height_of(rows) * self._lists
        self.waiting.setFixedHeight(listed)
        self.waiting.setVisible(self._lists)
        height = self.height() - listed - _FOLLOW_UPS
        beside = width >= _WIDE and height < _HIGH
        if (place := self._lines if beside and height >= 96 else self._words).indexOf(self.story) < 0:
            for layout in (self._lines, self._words):
                layout.removeWidget(self.story)
            place.insertWidget(0, self.story)
        self._well.setDirection(ways.LeftToRight if beside else ways.TopToBottom)
        # With no Push and no stakes, the result needs less.
        share = width * 3 // 5 if self._context.ruleset.push else width // 2
        self._result.setFixedWidth(min(500, share) if beside else width - 8)
        self._is_roomy = height >= (96 if beside else 140)
        self._size_verdict()
        lines = 2 + (height >= 114) if beside else 1 + (height >= _WHOLE_STAKES)
        self.details.set_lines(lines)
        # Or the parts would be painted once at their old sizes.
        self._whole.activate()

    def _size_verdict(self) -> None:
        shown = (one for one in (self.push, self.enter) if not one.isHidden())
        buttons = sum(max(one.sizeHint().width(), one.minimumWidth()) + 8 for one in shown)
        fits = text_width(self.verdict.text(), _DISPLAY, theme.BOLD) < self._result.width() - buttons - 44
        set_style(self.verdict, "role", "display" if fits and self._is_roomy else "title")

    def _targets(self) -> int:
        """The hits that the roll in view could leave. It does not change as they are dealt."""
        rolls = self._check.rolls if self._check else ()
        return sum(len(roll.aims) or bool(roll.attack or roll.attacker) for roll in rolls)

    def _add_actions(self) -> None:
        context, add = self._context, self._context.actions.add
        if context.ruleset.push:
            push = add(
                "dice.push", "Dice", "Push", self._push, "Ctrl+P", enabled=self._can_push, explains=True
            )
            self._push_keys = shortcut_text(push)
        deal = self.waiting.deal_first
        add(
            "dice.damage",
            "Dice",
            "Apply Damage",
            deal,
            "Ctrl+D",
            enabled=lambda: self.waiting.hits,
            explains=True,
        )
        self._menu_actions = add_roll_actions(context, self._check_in_view)

    def _check_in_view(self) -> Check | None:
        return self._check if self.real_dice.command is None else None

    def _can_push(self) -> bool:
        check, held = self._check, self._held[self._index]
        return check is not None and not push_obstacle(self._context.session, check, self._index, held)

    def _fill_menu(self, menu: QMenu) -> None:
        menu.addActions(self._menu_actions)

    def _take_keys(self) -> None:
        if not self.stage.hasFocus():
            self._keys_came_from = self.window().focusWidget()
        self.window().activateWindow()
        self.stage.setFocus()

    def _announce_prompt(self) -> None:
        if self.real_dice.command:
            announce(self, self.real_dice.prompt()[0])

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
            self._index = changed[0] if changed else self._index
        self.waiting.refresh()
        stays = self._lists and (check and check.id) == (before and before.id)
        self._lists = bool(stays or session.fight or self._targets() or self.waiting.has_rows)
        grounds = self._lists, session.fight is None, self._targets(), check and len(check.rolls) == 1
        if grounds != self._arranged_for:
            self._arranged_for = grounds
            self._arrange()
        # The window asks the actions' conditions after each change.
        self._show()

    def refresh(self) -> None:
        self._show()
        self._context.actions.refresh()

    def _show(self) -> None:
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
        self.follow_ups.refresh(None if self.top.refresh(typing) else check, self._index)
        self.enter.setVisible(typing)
        self.more.setVisible(check is not None)
        self._size_verdict()

    def _tell(self, story: str, verdict: str, details: list[str], tone: str = "plain") -> None:
        self.story.setText(story)
        self.verdict.setText(verdict)
        set_style(self.verdict, "tone", tone)
        self.details.setToolTip(f"<p>{details[0]}</p>")
        self.details.show_first_of(details)

    def _show_typing(self) -> None:
        cells = self.real_dice.cells()
        self.stage.show_cells(cells, next((at for at, cell in enumerate(cells) if cell.cursor), -1))
        prompt, how = self.real_dice.prompt()
        self._tell(self.real_dice.story, prompt, [escape(how)])
        self.enter.setEnabled(self.real_dice.can_enter)

    def _show_plan(self) -> None:
        context = self._context
        self.stage.show_cells(blank_cells(context.session, context.plan.check) if context.plan else [], -1)
        story = story_of(context.session, context.plan.check, 0) if context.plan else ""
        self._tell(
            story, "Ready to roll" if story else "No dice to roll", ["Pick who does what, then press Roll."]
        )

    def _show_check(self, check: Check) -> None:
        session = self._context.session
        self.stage.show_cells(cells(session, check, self._held), self._index)
        story, verdict, tone = verdict_of(session, check, self._index)
        self._tell(
            story, verdict, details_wordings(session, check, self._index, self._held[self._index]), tone
        )

    def _offer_push(self, check: Check | None) -> None:
        session, rules = self._context.session, self._context.ruleset.push
        self.push.setVisible(check is not None and rules is not None)
        if check and rules:
            obstacle = push_obstacle(session, check, self._index, self._held[self._index])
            cost = f", {price}" if (price := push_price(session.ruleset)) else ""
            self.push.set_text("Pushed" if check.rolls[self._index].pushed else f"Push{cost}")
            self.push.setMinimumWidth(124)
            self.push.setToolTip(tip(obstacle or f"Push ({self._push_keys}). Click dice to hold them back."))
            self.push.setEnabled(not obstacle)
