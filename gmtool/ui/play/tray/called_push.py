"""The push of a roll that was given by its successes: a number and Enter for each thing that it asks."""

from msgspec.structs import replace

from gmtool.model.check import Roll
from gmtool.rules.checks.push import Push
from gmtool.rules.checks.throwing import bane_groups


class CalledPush:
    def __init__(self, push: Push, roll: Roll) -> None:
        self._push, self.roll = push, roll
        harmful, wearing = bane_groups(roll.pool)
        self._harmful = len(harmful)
        self._questions = [
            "Successes in all",
            *(f"Banes on {roll.pool[at].label}" for at in (*harmful, *wearing)),
        ]
        self.answers: list[int] = []

    @property
    def question(self) -> str:
        return self._questions[len(self.answers)]

    @property
    def usual(self) -> int:
        """What Enter alone answers."""
        return 0 if self.answers else self.roll.successes

    @property
    def so_far(self) -> str:
        return "".join(
            f"{asked}: {answer}. " for asked, answer in zip(self._questions, self.answers, strict=False)
        )

    def answer(self, text: str) -> Push | None:
        """The push, once it has all of its numbers. If that is refused, the asking starts again."""
        self.answers.append(int(text) if text else self.usual)
        if len(self.answers) < len(self._questions):
            return None
        (got, *banes), self.answers = self.answers, []
        return replace(
            self._push, got=got, banes=tuple(banes[: self._harmful]), wear=tuple(banes[self._harmful :])
        )
