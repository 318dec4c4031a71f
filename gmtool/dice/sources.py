"""Where faces come from: chance, or real dice that the GM types."""

import random
from collections.abc import Iterable
from typing import Protocol

from msgspec.structs import replace

from gmtool.dice.pool import Pool, notation, size
from gmtool.errors import Refusal


class DiceSource(Protocol):
    def roll(self, pool: Pool) -> Pool:
        """The pool with its faces. A command asks once, for all of its dice."""

    def finish(self) -> None:
        """Called after the command, so that dice typed for nothing are not silently dropped."""


class RandomDice:
    def __init__(self, seed: int | str | None = None) -> None:
        self.random = random.Random(seed)

    def roll(self, pool: Pool) -> Pool:
        throw = self.random.randint
        return tuple(
            replace(group, faces=tuple(throw(1, group.die.sides) for _ in range(group.count)))
            for group in pool
        )

    def finish(self) -> None:
        pass


class WrongDiceCount(Refusal):
    """Carries the dice that were wanted, so that the tray can ask for them."""

    def __init__(self, pool: Pool, typed: int) -> None:
        wanted = size(pool)
        dice = "die" if wanted == 1 else "dice"
        detail = f" ({notation(pool)})" if wanted else ""
        spaces = typed and wanted > 1 and any(group.die.sides > 9 for group in pool)
        advice = " Put spaces between the dice." if spaces else ""
        super().__init__(f"Expected {wanted} {dice}{detail}, but got {typed}.{advice}")
        self.pool, self.typed = pool, typed


def check_face(face: int, sides: int, label: str) -> None:
    if not 1 <= face <= sides:
        raise Refusal(f"A d{sides} cannot show {face}: {label or 'these'} dice go from 1 to {sides}.")


class TypedDice:
    """Real dice, in tray order."""

    def __init__(self, faces: Iterable[int] = ()) -> None:
        self._faces = tuple(faces)

    def roll(self, pool: Pool) -> Pool:
        if all(group.die.sides <= 9 for group in pool):
            # In a game with larger dice a line gives numbers, yet 625 is three dice here.
            self._faces = tuple(int(digit) for face in self._faces for digit in str(face))
        if len(self._faces) != size(pool):
            raise WrongDiceCount(pool, len(self._faces))
        rolled = []
        for group in pool:
            faces, self._faces = self._faces[: group.count], self._faces[group.count :]
            for face in faces:
                check_face(face, group.die.sides, group.label)
            rolled.append(replace(group, faces=faces))
        return tuple(rolled)

    def finish(self) -> None:
        if self._faces:
            raise WrongDiceCount((), len(self._faces))


class PlayersDice:
    """The players' dice are real, and the app rolls the GM's."""

    def __init__(self, real: DiceSource, app: DiceSource) -> None:
        self._real, self._app = real, app

    def roll(self, pool: Pool) -> Pool:
        real = iter(self._real.roll(tuple(group for group in pool if not group.by_gm)))
        app = iter(self._app.roll(tuple(group for group in pool if group.by_gm)))
        return tuple(next(app if group.by_gm else real) for group in pool)

    def finish(self) -> None:
        self._real.finish()
