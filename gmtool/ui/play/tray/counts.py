"""Real dice that are given by their successes: a number and Enter for each further thing that is asked."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from gmtool.dice.pushing import joined
from gmtool.model.check import Roll
from gmtool.rules.checks.called_out import bane_groups
from gmtool.rules.checks.push import Push
from gmtool.rules.checks.rolling import RollCommand
from gmtool.rules.engine.play import Command


class Counts:
    """Each question comes with what Enter alone answers. `command` gets all of the answers."""

    def __init__(
        self, story: str, roll: Roll, questions: list[tuple[str, int]], command: Callable[..., Command]
    ) -> None:
        self.story, self.roll, self._questions, self._command = story, roll, questions, command
        self.answers: list[int] = []

    @property
    def question(self) -> str:
        return self._questions[len(self.answers)][0]

    @property
    def usual(self) -> int:
        return self._questions[len(self.answers)][1]

    @property
    def so_far(self) -> str:
        return "".join(
            f"{asked}: {answer}. " for (asked, _), answer in zip(self._questions, self.answers, strict=False)
        )

    def answer(self, text: str) -> Command | None:
        """The command, once it has all of its numbers. If that is refused, the asking starts again."""
        self.answers.append(int(text) if text else self.usual)
        if len(self.answers) < len(self._questions):
            return None
        answers, self.answers = self.answers, []
        return self._command(*answers)


def counts_of_push(push: Push, roll: Roll) -> Counts:
    pool = joined(roll.pool, roll.joining)
    harmful, wearing = bane_groups(pool)

    def answered(got: int, *banes: int) -> Push:
        return replace(push, got=got, banes=banes[: len(harmful)], wear=banes[len(harmful) :])

    questions = [
        ("Successes in all", roll.successes),
        *((f"Banes on {pool[at].label}", 0) for at in (*harmful, *wearing)),
    ]
    return Counts(
        f"{roll.side.name or 'The open pool'} pushes", replace(roll, pool=pool), questions, answered
    )


def _with_banes(command: RollCommand, ones: int) -> RollCommand:
    return replace(command, banes=(*command.banes, *[0] * (len(command.got) - len(command.banes) - 1), ones))


def counts_of_roll(story: str, command: RollCommand, roll: Roll) -> Counts | None:
    """For the roll whose successes were given last, if a 1 on some of its dice bars the push."""
    barring = " and ".join(group.label for group in roll.pool if group.bars_push)
    return Counts(story, roll, [(f"1s on {barring}", 0)], partial(_with_banes, command)) if barring else None
