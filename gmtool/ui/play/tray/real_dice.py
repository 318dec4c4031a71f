"""Typing real dice: their number of successes, or one key a die, and then Enter."""

from functools import partial
from itertools import islice

from msgspec.structs import replace
from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent

from gmtool.dice.pool import Pool, most_successes, notation
from gmtool.dice.pushing import Place
from gmtool.dice.shown import shown
from gmtool.dice.sources import TypedDice, check_face
from gmtool.errors import Refusal
from gmtool.model.check import Check, Roll
from gmtool.rules.checks.called_out import called_order
from gmtool.rules.checks.push import Push
from gmtool.rules.checks.rolling import RollCommand
from gmtool.rules.checks.throwing import is_gms
from gmtool.rules.engine.play import Command
from gmtool.rules.engine.wording import dice_text, successes_text
from gmtool.ui.context import Choices, Context
from gmtool.ui.play.tray.counts import Counts, counts_of_push, counts_of_roll
from gmtool.ui.play.tray.readout import blank_cells, story_of
from gmtool.ui.play.tray.stage import Cell
from gmtool.ui.widgets.controls import ENTER_KEYS
from gmtool.ui.widgets.keys import digit_of

_LONGEST_COUNT = 3


class RealDice(QObject):
    changed = Signal()

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._context = context
        self.command: Command | None = None
        self._pool: Pool = ()
        # What the dice are for, unless they are those of a push or an amount.
        self._check: Check | None = None
        self._called: Counts | None = None
        self._places: list[Place] = []
        self._faces: list[int] = []
        # The digits so far, which may be a number of successes. Some, like 0, can be nothing else.
        self._digits, self._only_a_count = "", False
        # Whether a digit goes on with the last face, as the 7 of 17 does.
        self._within_face = False
        context.controller.dice_wanted.connect(self._begin)
        context.controller.counts_wanted.connect(self._begin_push)

    def _begin(self, command: Command, pool: Pool, called: Counts | None = None) -> None:
        self.command, self._pool, self._faces, self._called = command, pool, [], called
        self._digits, self._only_a_count, self._within_face = "", False, False
        self._check = command.plan(self._context.session).check if isinstance(command, RollCommand) else None
        self._places = [(index, at) for index, group in enumerate(pool) for at in range(group.count)]
        self.changed.emit()

    def _begin_push(self, push: Push, roll: Roll) -> None:
        self._begin(push, (), counts_of_push(push, roll))

    def cancel(self) -> None:
        if self.command:
            self.command = None
            self.changed.emit()

    @property
    def missing(self) -> int:
        return len(self._places) - len(self._faces)

    def _is_asked(self, check: Check, roll: Roll) -> bool:
        by_app = self._context.controller.players_only and is_gms(self._context.session, check, roll)
        return bool(roll.pool) and roll.got is None and not by_app

    def _caller(self) -> tuple[int, Roll] | None:
        """The roll whose successes may be given now, and its place among those that are called."""
        check = self._check
        rolls = [check.rolls[at] for at in called_order(self._context.session, check)] if check else []
        return next(
            ((at, roll) for at, roll in enumerate(rolls) if check and self._is_asked(check, roll)), None
        )

    def _as_count(self, digits: str) -> int | None:
        caller = self._caller()
        is_number = 0 < len(digits) <= _LONGEST_COUNT and digits == str(int(digits))
        return int(digits) if caller and is_number and int(digits) <= most_successes(caller[1].pool) else None

    @property
    def can_enter(self) -> bool:
        return not self.missing or self._as_count(self._digits) is not None

    @property
    def story(self) -> str:
        if self._called:
            return self._called.story
        if self._check:
            secret = self._check.secret or self._context.controller.secret_rolls
            return story_of(self._context.session, replace(self._check, secret=secret), 0)
        return "The rerolled dice only" if isinstance(self.command, Push) else f"Roll {notation(self._pool)}"

    def prompt(self) -> tuple[str, str]:
        """What to type next, and how."""
        keys = "Backspace corrects, and Escape cancels."
        if called := self._called:
            how = f"{called.so_far}Type the number, then Enter. Enter alone gives {called.usual}."
            return f"{called.question}{f': {self._digits}' if self._digits else '?'}", how
        each = "a space after each die" if self.has_large_dice else "one key a die"
        caller, count = self._caller(), self._as_count(self._digits)
        whose = f" of {caller[1].side.name or 'the open pool'}" if caller and len(self.cells()) > 1 else ""
        if not self.missing:
            return "Press Enter", keys
        if count is not None:
            more = keys if self._only_a_count else f"Or go on with the faces, {each}."
            return f"{successes_text(count)}?", f"Enter takes it as the successes{whose}. {more}"
        if caller and not self._digits:
            return "How many successes?", f"Type the successes{whose}, or the faces, {each}. Then Enter."
        return f"Type {dice_text(self.missing)}", f"{each.capitalize()}, from left to right. {keys}"

    @property
    def has_large_dice(self) -> bool:
        return any(group.die.sides > 9 for group in self._pool)

    def cells(self) -> list[Cell]:
        """One for each roller, with the cursor on the first die that has no face yet."""
        if self._called:
            return [Cell(shown(self._called.roll.pool))]
        check, faces = self._check, iter(self._faces)
        cells = blank_cells(self._context.session, check) if check else []
        asked: dict[int, Pool] = {}
        for at, roll in enumerate(check.rolls if check else ()):
            if check and self._is_asked(check, roll):
                asked[at] = roll.pool
            elif roll.pool:
                score = "by the app" if roll.got is None else successes_text(roll.got)
                cells[at] = cells[at]._replace(score=score)
        # The dice of an amount come last.
        if rest := self._pool[sum(map(len, asked.values())) :]:
            asked[len(cells)] = rest
            cells.append(Cell((), "Amount" * bool(check)))
        for index, pool in asked.items():
            typed = tuple(replace(group, faces=tuple(islice(faces, group.count))) for group in pool)
            gaps = [
                (at, len(group.faces)) for at, group in enumerate(typed) if len(group.faces) < group.count
            ]
            cursor = gaps[0] if gaps and not any(cell.cursor for cell in cells) else None
            cells[index] = cells[index]._replace(groups=shown(typed), cursor=cursor)
        return cells

    def enter(self) -> None:
        count = self._as_count(self._digits)
        if self._called:
            command, self._digits = self._called.answer(self._digits), ""
            if command:
                self._context.dispatch(command)
            self.changed.emit()
        elif count is None:
            self._give_faces()
        elif self.missing:
            self._give_count(count)
        else:
            # With a single die, a 1 may be either.
            choices: Choices = [
                (successes_text(count), partial(self._give_count, count)),
                ("Its face", self._give_faces),
            ]
            self._context.notify(f"Is {self._digits} the successes, or the face?", "warning", choices)

    def _give_faces(self) -> None:
        if self.command:
            self._context.controller.dispatch(self.command, TypedDice(self._faces))

    def _give_count(self, count: int) -> None:
        """Any dice that are still wanted are then asked for. A roll with no dice has no successes."""
        if isinstance(asked := self.command, RollCommand) and (caller := self._caller()):
            command = replace(asked, got=(*asked.got, *[0] * (caller[0] - len(asked.got)), count))
            if more := counts_of_roll(self.story, command, caller[1]):
                self._begin(asked, (), more)
            else:
                self._context.dispatch(command)

    def take_key(self, event: QKeyEvent) -> bool:
        if self.command is None:
            return False
        if event.key() == Qt.Key.Key_Escape:
            self.cancel()
        elif event.key() in ENTER_KEYS:
            if not event.isAutoRepeat():
                self.enter()
        elif event.key() == Qt.Key.Key_Backspace:
            self._take_back()
        elif event.key() == Qt.Key.Key_Space and self.has_large_dice:
            self._within_face = False
        elif (digit := digit_of(event)) is not None:
            if not event.isAutoRepeat():
                self._add(digit)
        else:
            return False
        self.changed.emit()
        return True

    def _take_back(self) -> None:
        if self._called and not self._digits:
            del self._called.answers[-1:]
        self._faces, self._within_face, self._only_a_count = self._faces[:-1], False, False
        self._digits = "".join(map(str, self._faces))

    def _add(self, digit: int) -> None:
        digits, face = f"{self._digits}{digit}", digit
        if self._called:
            self._digits = digits[:_LONGEST_COUNT]
            return
        if self._within_face:
            face, self._within_face = self._faces.pop() * 10 + face, False
        try:
            self._check_next(face)
        except Refusal as refusal:
            if self._as_count(digits) is None:
                self._context.notify(str(refusal), "bad")
            else:
                self._digits, self._only_a_count, self._faces = digits, True, []
        else:
            self._faces.append(face)
            self._digits, self._within_face = "".join(map(str, self._faces)), self.has_large_dice

    def _check_next(self, face: int) -> None:
        if self._only_a_count:
            raise Refusal(
                f"{self._digits} can only be the successes. Press Enter, or Backspace to correct it."
            )
        if not self.missing:
            raise Refusal("All of the dice are typed. Press Enter, or Backspace to correct one.")
        group = self._pool[self._places[len(self._faces)][0]]
        check_face(face, group.die.sides, group.label)
