"""What still waits: hits to deal, and earlier rolls that can be pushed."""

import re
from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QSizePolicy, QWidget

from gmtool.dice.amounts import Amount, range_text
from gmtool.errors import Refusal
from gmtool.model.check import Check
from gmtool.record import LARGEST
from gmtool.rules.checks.hits import ApplyDamage, DismissHit, Hit, waiting_hits
from gmtool.rules.checks.push import Push, push_obstacle
from gmtool.rules.checks.stakes import push_stakes
from gmtool.rules.checks.tray import RecallCheck
from gmtool.rules.engine.play import Command
from gmtool.ui.context import Context
from gmtool.ui.play.creatures.briefing import short_label
from gmtool.ui.play.tray.readout import verdict_of
from gmtool.ui.widgets.controls import STRETCH, Button, column, framed, row
from gmtool.ui.widgets.stepper import Stepper
from gmtool.ui.widgets.tab_order import TabbingArea
from gmtool.ui.widgets.text import ElidedLabel, label, set_style, shortened, tip

ROW_HEIGHT, GAP = 32, 3
# Of each kind. The others move up as these go.
MOST_ROWS = 20
# The check, the roll in it, and the victim.
HitKey = tuple[str, int, str]


def height_of(rows: int) -> int:
    return rows * (ROW_HEIGHT + GAP) - GAP


def _key(hit: Hit) -> HitKey:
    return hit.check, hit.roll, hit.victim.id


class _WaitingRow(QFrame):
    def __init__(self, *controls: QWidget) -> None:
        super().__init__()
        self.setObjectName("card")
        self.setFixedHeight(ROW_HEIGHT)
        self.who, self.words = label(role="strong"), ElidedLabel(role="muted")
        layout = row(self.who, self.words, *controls)
        layout.setContentsMargins(10, 0, 3, 0)
        layout.setStretch(1, 1)
        self.setLayout(layout)


class HitRow(_WaitingRow):
    def __init__(self, context: Context, on_edit: Callable[["HitRow"], object]) -> None:
        self.amount = Stepper("Damage", 0, LARGEST, caption=False, dice=True)
        self.button, self._dismiss = (
            Button("Deal", once=True),
            Button("", None, "quiet", "Dismiss", "x", once=True),
        )
        super().__init__(self.amount, self.button, self._dismiss)
        self._context = context
        self.hit: Hit | None = None
        self.button.setFixedWidth(56)
        self.button.clicked.connect(self.deal)
        self._dismiss.clicked.connect(self._drop)
        self.amount.box.returnPressed.connect(self.deal)
        self.amount.stepped.connect(lambda: on_edit(self))

    def show_hit(self, hit: Hit, text: str) -> None:
        if (hit, text) == (self.hit, self.amount.box.text()):
            return
        self.hit = hit
        if text != self.amount.box.text():
            self.amount.box.setText(text)
        self.who.setText(short_label(hit.victim, 16))
        self.describe()

    def by_hand(self) -> int | Amount | None:
        """None while the amount is the one that the rules give."""
        assert self.hit
        return None if self.amount.box.text() == str(self.hit.proposal) else self.amount.box.value()

    def describe(self) -> None:
        hit, box = self.hit, self.amount.box
        assert hit
        changed = box.text() != str(hit.proposal)
        worth = re.sub(r"^\d+(?=,|$)", r"\g<0> damage", hit.sum_text)
        self.words.setText(f"{'in place of ' * changed}{worth} · from {hit.attacker.label}")
        amount = "…" if box.fault else range_text(box.value()).replace(" to ", "–")
        self.button.setAccessibleName(f"Deal {amount} to {hit.victim.label}")
        self.button.setAccessibleDescription(self.words.text())
        self._dismiss.setAccessibleName(f"Dismiss the hit on {hit.victim.label}")

    def deal(self) -> None:
        if hit := self.hit:
            try:
                self._context.dispatch(
                    ApplyDamage(self.by_hand(), check=hit.check, roll=hit.roll, victim=hit.victim.id)
                )
            except Refusal as refusal:
                self._context.notify(str(refusal), "bad")

    def _drop(self) -> None:
        if hit := self.hit:
            self._context.dispatch(DismissHit(check=hit.check, roll=hit.roll, victim=hit.victim.id))


class _EarlierRow(_WaitingRow):
    def __init__(self, context: Context) -> None:
        self._push = Button("Push", lambda: self._play(Push(self._index, check=self._check)), once=True)
        hint = "Bring it back into the tray, to hold dice back or to spend successes"
        self._back = Button(
            "Bring back", lambda: self._play(RecallCheck(self._check)), "quiet", hint, once=True
        )
        super().__init__(self._back, self._push)
        self._context = context
        self._check, self._index = "", 0
        self._grounds: object = None

    def _play(self, command: Command) -> None:
        self._context.dispatch(command)

    def show_roll(self, check: Check, index: int) -> None:
        session, side = self._context.session, check.rolls[index].side
        grounds = check, index, session.find(side.actor), session.house_rules
        if grounds == self._grounds:
            return
        self._check, self._index, self._grounds = check.id, index, grounds
        story, verdict, _ = verdict_of(session, check, index)
        stakes = push_stakes(session, check, index)
        risks = (
            f"If pushed: {' · '.join(map(str, (stakes.gain, *stakes.risks, *stakes.ruin)))}" if stakes else ""
        )
        self.who.setText(shortened(side.name, 16))
        self.words.setText(f"{story.removeprefix(side.name).strip()}: {verdict}. {risks}".strip())
        self._push.setToolTip(tip(risks))
        self._push.setAccessibleName(f"Push the roll of {side.name}")
        self._back.setAccessibleName(f"Bring back the roll of {side.name}")


class WaitingList(TabbingArea):
    """Its height does not follow what it holds, so that Push stays put."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self.hits: list[Hit] = []
        self.has_rows = False
        self.rows: list[HitRow] = []
        self._earlier: list[_EarlierRow] = []
        # What the GM typed, and the sum that it stands in for.
        self._typed: dict[HitKey, tuple[str, str]] = {}
        self.deal_all = Button("", self._deal_all, "chip", "Deal every waiting hit", once=True)
        pushes = ", and earlier rolls to push" * bool(context.ruleset.push)
        self._hint = ElidedLabel(f"Hits to deal wait here{pushes}.", "muted")
        self._hint.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._hint.setFixedHeight(ROW_HEIGHT)
        self._column = column(self._hint, STRETCH, spacing=GAP)
        self.setWidget(framed(self._column))
        self.setWidgetResizable(True)
        self.setAccessibleName("Waiting hits and earlier rolls")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def _note_edit(self, edited: HitRow) -> None:
        if hit := edited.hit:
            self._typed[_key(hit)] = edited.amount.box.text(), str(hit.proposal)
            edited.describe()

    def _text(self, hit: Hit) -> str:
        text, instead_of = self._typed.get(_key(hit), ("", ""))
        return text if instead_of == str(hit.proposal) else str(hit.proposal)

    def deal_first(self) -> None:
        if self.hits:
            self.rows[0].deal()
        else:
            self._context.dispatch(ApplyDamage())

    def _deal_all(self) -> None:
        try:
            amounts = enumerate(one.by_hand() for one in self.rows[: len(self.hits)])
            changed = {at: amount for at, amount in amounts if amount is not None}
            self._context.dispatch(ApplyDamage(amounts=changed, every=True))
        except Refusal as refusal:
            self._context.notify(str(refusal), "bad")

    def refresh(self) -> None:
        session, before = self._context.session, list(map(_key, self.hits))
        self.hits = hits = waiting_hits(session)
        keys = list(map(_key, hits))
        self._typed = {key: typed for key, typed in self._typed.items() if key in keys}
        earlier = [
            (check, at)
            for check in session.checks
            if check is not session.check
            for at, roll in enumerate(check.rolls)
            if roll.side.actor and not push_obstacle(session, check, at)
        ][:MOST_ROWS]
        while len(self.rows) < min(len(hits), MOST_ROWS):
            self.rows.append(HitRow(self._context, self._note_edit))
            self._column.insertWidget(len(self.rows), self.rows[-1])
            set_style(self.rows[-1].button, "role", "primary" * (len(self.rows) == 1))
        while len(self._earlier) < len(earlier):
            self._earlier.append(_EarlierRow(self._context))
            self._column.insertWidget(self._column.count() - 1, self._earlier[-1])
        for hit_row, hit in zip(self.rows, hits, strict=False):
            hit_row.show_hit(hit, self._text(hit))
        for roll_row, (check, index) in zip(self._earlier, earlier, strict=False):
            roll_row.show_roll(check, index)
        for rows, count in ((self.rows, len(hits)), (self._earlier, len(earlier))):
            for at, one in enumerate(rows):
                one.setVisible(at < count)
        self.has_rows = bool(hits or earlier)
        self._hint.setVisible(not self.has_rows)
        self.deal_all.set_text(f"Deal all {len(hits)}")
        self.deal_all.setVisible(len(hits) > 1)
        if keys and keys[0] not in before:
            self.verticalScrollBar().setValue(0)
