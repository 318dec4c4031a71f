"""One kind of line: its pattern, its meaning, and how it becomes a command."""

import re
from collections.abc import Callable
from functools import cached_property
from itertools import takewhile
from typing import NamedTuple

from gmtool.phrases.matching import Chain, End, Piece
from gmtool.phrases.patterns import compiled, usage
from gmtool.rules.engine.lines import TypedLine
from gmtool.rules.engine.play import Command


class RunAction(NamedTuple):
    """A menu action, by its key."""

    key: str
    # The id of what it is to act on, which the action finds as its `data`.
    about: str = ""


class ShowHelp(NamedTuple):
    topic: str


class Find(NamedTuple):
    query: str


Request = Command | RunAction | ShowHelp | Find


class LineForm:
    def __init__(self, pattern: str, meaning: str, build: Callable[[TypedLine], Request]) -> None:
        self.pattern = pattern
        self.meaning = meaning
        self.build = build

    @property
    def usage(self) -> str:
        return usage(self.pattern)

    @property
    def opening(self) -> str:
        """The keywords that it starts with."""
        words = takewhile(str.isalpha, re.sub(r"^\[.*?] ", "", self.usage).split())
        return "".join(f"{word} " for word in takewhile(str.islower, words))

    @cached_property
    def piece(self) -> Piece:
        return Chain((*self._pieces(), End()))

    def _pieces(self) -> list[Piece]:
        return [compiled(self.pattern, self.meaning)]


class SecretForm(LineForm):
    """It may start or end with `secret`."""

    def _pieces(self) -> list[Piece]:
        return [_SECRET, *super()._pieces(), _SECRET]


class DiceForm(LineForm):
    """It may end with real dice."""

    def _pieces(self) -> list[Piece]:
        return [*super()._pieces(), _FACES]


class AmountForm(SecretForm):
    """It may be secret, and end with real dice for its amount."""

    def _pieces(self) -> list[Piece]:
        return [*super()._pieces(), _FACES]


class RollForm(LineForm):
    """Its command is a RollCommand, which may be secret, show its need, and take real dice."""

    def _pieces(self) -> list[Piece]:
        return [_SECRET, _ROLL, *super()._pieces(), _AFTER_A_ROLL, _FACES]


_SECRET = compiled("[secret]")
_ROLL = compiled("[roll]")
_AFTER_A_ROLL = compiled("(secret; shown; got GOT [banes BANES])")
_FACES = compiled("[= [FACES]]")
