"""Typing real dice: one key a die, then Enter."""

from itertools import islice

from msgspec.structs import replace
from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent

from gmtool.dice.pool import Pool, notation
from gmtool.dice.pushing import Place
from gmtool.dice.shown import shown
from gmtool.dice.sources import TypedDice, check_face
from gmtool.errors import Refusal
from gmtool.model.check import Check
from gmtool.rules.checks.push import Push
from gmtool.rules.checks.rolling import RollCommand
from gmtool.rules.engine.play import Command
from gmtool.ui.context import Context
from gmtool.ui.play.tray.readout import blank_cells, story_of
from gmtool.ui.play.tray.stage import Cell
from gmtool.ui.widgets.controls import ENTER_KEYS


class RealDice(QObject):
    changed = Signal()

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._context = context
        self.command: Command | None = None
        self._pool: Pool = ()
        # What the dice are for, unless they are those of a push.
        self._check: Check | None = None
        self._places: list[Place] = []
        self._faces: list[int] = []
        # Whether a digit goes on with the last face, as the 7 of 17 does.
        self._within_face = False
        context.controller.dice_wanted.connect(self._begin)

    def _begin(self, command: Command, pool: Pool) -> None:
        self.command, self._pool, self._faces = command, pool, []
        self._within_face = False
        self._check = command.plan(self._context.session).check if isinstance(command, RollCommand) else None
        self._places = [(index, at) for index, group in enumerate(pool) for at in range(group.count)]
        self.changed.emit()

    def cancel(self) -> None:
        if self.command:
            self.command = None
            self.changed.emit()

    @property
    def missing(self) -> int:
        return len(self._places) - len(self._faces)

    @property
    def story(self) -> str:
        if self._check:
            secret = self._check.secret or self._context.controller.secret_rolls
            return story_of(self._context.session, replace(self._check, secret=secret), 0)
        return "The rerolled dice only" if isinstance(self.command, Push) else f"Roll {notation(self._pool)}"

    @property
    def has_large_dice(self) -> bool:
        return any(group.die.sides > 9 for group in self._pool)

    def cells(self) -> list[Cell]:
        """One for each roller, with the cursor on the first die that has no face yet."""
        check, faces = self._check, iter(self._faces)
        blanks = blank_cells(self._context.session, check) if check else [Cell(())]
        pools = [roll.pool for roll in check.rolls] if check else [self._pool]
        cells: list[Cell] = []
        for blank, pool in zip(blanks, pools, strict=True):
            typed = tuple(replace(group, faces=tuple(islice(faces, group.count))) for group in pool)
            gaps = [
                (at, len(group.faces)) for at, group in enumerate(typed) if len(group.faces) < group.count
            ]
            cursor = gaps[0] if gaps and not any(cell.cursor for cell in cells) else None
            cells.append(blank._replace(groups=shown(typed), cursor=cursor))
        return cells

    def enter(self) -> None:
        if self.command:
            self._context.controller.dispatch(self.command, TypedDice(self._faces))

    def take_key(self, event: QKeyEvent) -> bool:
        if self.command is None:
            return False
        if event.key() == Qt.Key.Key_Escape:
            self.cancel()
        elif event.key() in ENTER_KEYS:
            self.enter()
        elif event.key() == Qt.Key.Key_Backspace:
            self._faces, self._within_face = self._faces[:-1], False
        elif event.key() == Qt.Key.Key_Space and self.has_large_dice:
            self._within_face = False
        elif event.text().isdecimal():
            if not event.isAutoRepeat():
                self._add(int(event.text()))
        else:
            return False
        self.changed.emit()
        return True

    def _add(self, face: int) -> None:
        if self._within_face:
            face, self._within_face = self._faces.pop() * 10 + face, False
        if not self.missing:
            self._context.notify(
                "All of the dice are typed. Press Enter, or Backspace to correct one.", "warning"
            )
            return
        group = self._pool[self._places[len(self._faces)][0]]
        try:
            check_face(face, group.die.sides, group.label)
        except Refusal as refusal:
            self._context.notify(str(refusal), "bad")
        else:
            self._faces.append(face)
            self._within_face = self.has_large_dice
