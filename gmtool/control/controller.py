"""The one gate between the windows and the rules."""

import time
from collections.abc import Callable

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from gmtool.dice.sources import DiceSource, RandomDice, TypedDice, WrongDiceCount
from gmtool.errors import Refusal
from gmtool.model.session import Session
from gmtool.rules.engine.play import Command, random_id, run


class _Step(QUndoCommand):
    """Two snapshots, so that redo never rolls again."""

    def __init__(
        self, name: str, before: Session, after: Session, move: Callable[[Session, Session], None]
    ) -> None:
        super().__init__(name)
        self._before, self._after, self._move = before, after, move

    def undo(self) -> None:
        self._move(self._after, self._before)

    def redo(self) -> None:
        self._move(self._before, self._after)


class Controller(QObject):
    # The old session and the new one, after a command, an undo or a redo.
    changed = Signal(object, object)
    # The command that was just carried out, and its warnings.
    played = Signal(object, object)
    refused = Signal(object)
    # With real dice: the command that waits, and the blank pool to type.
    dice_wanted = Signal(object, object)

    def __init__(
        self,
        session: Session,
        dice: DiceSource | None = None,
        new_id: Callable[[], str] = random_id,
        clock: Callable[[], float] = time.time,
        parent: QObject | None = None,
    ) -> None:
        super().__init__(parent)
        self.session = session
        self.dice = dice or RandomDice()
        self.real_dice = False
        self.undo_stack = QUndoStack(self)
        self._new_id, self._clock = new_id, clock

    def dispatch(self, command: Command, dice: DiceSource | None = None) -> bool:
        """Whether the command was carried out. A refusal is signalled, never raised."""
        asking = dice is None and self.real_dice
        try:
            source = TypedDice() if asking else dice or self.dice
            outcome = run(self.session, command, source, self._new_id, self._clock)
        except Refusal as refusal:
            if asking and isinstance(refusal, WrongDiceCount):
                self.dice_wanted.emit(command, refusal.pool)
            else:
                self.refused.emit(refusal)
            return False
        self.replace(outcome.session, outcome.step)
        self.played.emit(command, outcome.warnings)
        return True

    def replace(self, session: Session, step: str) -> None:
        """Make another state of the same game the current one, as one undo step."""
        if session is not self.session:
            self.undo_stack.push(_Step(step, self.session, session, self._move))

    def type_notes(self, notes: str) -> None:
        """Typing is no undo step and no log entry, and undoing play leaves it alone."""
        if notes != self.session.notes:
            self._show(replace(self.session, notes=notes))

    def _move(self, start: Session, end: Session) -> None:
        typed_since = self.session.notes != start.notes
        self._show(replace(end, notes=self.session.notes) if typed_since else end)

    def _show(self, session: Session) -> None:
        old, self.session = self.session, session
        self.changed.emit(old, session)
