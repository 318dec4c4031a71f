"""The one gate between the windows and the rules."""

import time
from collections.abc import Callable
from typing import TypeVar

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from gmtool.dice.sources import DiceSource, PlayersDice, RandomDice, TypedDice, WrongDiceCount
from gmtool.errors import Refusal
from gmtool.model.session import Session
from gmtool.rules.campaign.pages import notes_of, with_notes
from gmtool.rules.checks.called_out import CountsWanted
from gmtool.rules.checks.effects import UseAbility
from gmtool.rules.checks.plain_dice import RollAmount
from gmtool.rules.checks.rolling import RollCommand
from gmtool.rules.creatures.game_tables import RollGameTables
from gmtool.rules.engine.play import Command, random_id
from gmtool.rules.engine.running import run
from gmtool.storage.history.undo import Snapshot, UndoStack

# Deleting more letters than this at once keeps the text before it in the history.
_A_FEW_LETTERS = 20


AnyCommand = TypeVar("AnyCommand", bound=Command)


class Controller(QObject):
    # The old session and the new one, after a command, an undo or a redo.
    changed = Signal(object, object)
    # In place of `changed`: a window is built for one ruleset, so it must be built again.
    ruleset_changed = Signal()
    drafted = Signal(str, object)
    # The command that was just carried out, and its warnings.
    played = Signal(object, object)
    refused = Signal(object)
    # A question that a command leaves, after it was carried out.
    offered = Signal(object)
    # Sentences about what a command brought about by itself, such as the end of a status.
    happened = Signal(object)
    # With real dice: the command that waits, and the blank pool to type.
    dice_wanted = Signal(object, object)
    # The push that waits, and its roll, which was given by its successes.
    counts_wanted = Signal(object, object)

    def __init__(
        self,
        session: Session | UndoStack,
        dice: DiceSource | None = None,
        new_id: Callable[[], str] = random_id,
        clock: Callable[[], float] = time.time,
        parent: QObject | None = None,
    ) -> None:
        super().__init__(parent)
        # An open file gives its own stack, whose steps go into its history.
        self.undo_stack = session if isinstance(session, UndoStack) else UndoStack(Snapshot(session))
        self.session = self.undo_stack.session
        # Text that was typed in forms and not saved, by form.
        self.drafts: dict[str, bytes] = {}
        self.dice = dice or RandomDice()
        self.real_dice = False
        # With real dice, the app still rolls those of the GM.
        self.players_only = False
        self.secret_rolls = False
        # When the table screen went black or froze, for as long as it stays so.
        self.blackout = 0
        self._new_id, self._clock = new_id, clock
        # Throws that the rules have called for, and whose turn has not come.
        self._due: list[Command] = []

    def as_played(self, command: AnyCommand) -> AnyCommand:
        """The Secret switch holds for every roll, wherever it was asked for."""
        is_roll = isinstance(command, RollCommand | RollAmount | RollGameTables | UseAbility)
        return replace(command, secret=True) if is_roll and self.secret_rolls else command

    def dispatch(self, command: Command, dice: DiceSource | None = None) -> bool:
        """Whether the command was carried out. A refusal is signalled, never raised."""
        asking = dice is None and self.real_dice
        try:
            source: DiceSource = TypedDice() if asking else dice or self.dice
            if isinstance(source, TypedDice) and self.real_dice and self.players_only:
                source = PlayersDice(source, self.dice)
            outcome = run(
                self.session, self.as_played(command), source, self._new_id, self._clock, self.blackout
            )
        except Refusal as refusal:
            if asking and isinstance(refusal, WrongDiceCount):
                self.dice_wanted.emit(command, refusal.pool)
            elif dice is None and isinstance(refusal, CountsWanted):
                self.counts_wanted.emit(command, refusal.roll)
            else:
                self.refused.emit(refusal)
            return False
        self.replace(outcome.session, outcome.step)
        self.played.emit(command, outcome.warnings)
        if outcome.news:
            self.happened.emit(outcome.news)
        for offer in outcome.offers:
            self.offered.emit(offer)
        self._due[:0] = outcome.due
        if self._due:
            self.dispatch(self._due.pop(0))
        return True

    def replace(self, session: Session, step: str) -> None:
        """Make another state the current one, as one undo step."""
        if session is not self.session:
            self.undo_stack.push(session, step)
            self._show()

    def type_notes(self, record_id: str, notes: str) -> None:
        """Typing is no undo step and no log entry, and undoing play leaves it alone."""
        if (typed := with_notes(self.session, record_id, notes)) is not self.session:
            before = notes_of(self.session, record_id)
            self.undo_stack.type(
                typed, "Delete notes" if len(before) - len(notes) > _A_FEW_LETTERS else "Type notes"
            )
            self._show()

    def undo(self) -> None:
        self._move(self.undo_stack.undo)

    def redo(self) -> None:
        self._move(self.undo_stack.redo)

    def _move(self, move: Callable[[], object]) -> None:
        self._due.clear()
        try:
            move()
        except Refusal as refusal:
            self.refused.emit(refusal)
        else:
            self._show()

    def _show(self) -> None:
        old, self.session = self.session, self.undo_stack.session
        if old.ruleset == self.session.ruleset:
            self.changed.emit(old, self.session)
        else:
            self.ruleset_changed.emit()

    def set_draft(self, form: str, content: bytes) -> None:
        """Empty content drops it."""
        if content != self.drafts.get(form, b""):
            self.drafts[form] = content
            if not content:
                del self.drafts[form]
            self.drafted.emit(form, content)
