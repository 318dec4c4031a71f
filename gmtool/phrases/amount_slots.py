"""The blanks that take sums and dice."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from gmtool.dice.amounts import parse_amount
from gmtool.errors import Refusal
from gmtool.phrases.matching import Cost, Scan, State, Taken
from gmtool.phrases.prices import parse_price
from gmtool.phrases.slots import NumberSlot, Slot

# What was meant as an amount, right or wrong: the parser names the fault.
_ATTEMPT = re.compile(r"[-+*/.()]+|[-+*/.(d]*[0-9][-+*/.()dxkhl%0-9]*|d%[-+0-9]*")
_OPERATORS = tuple("+-*/")
_TIMES = ("x", "×")
_IN_WORDS = [
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
]


def _past_commas(scan: Scan, end: int) -> int:
    """A comma between two digits is a part of the number."""
    while scan.bare(end) == "," and re.match("[0-9],[0-9]", scan.line[scan.words[end].start - 1 :]):
        end += 2
    return end


def _end_of_sum(scan: Scan, first: int) -> int:
    end = _past_commas(scan, first + 1)
    while _ATTEMPT.fullmatch(word := scan.bare(end)) and (
        word.startswith(_OPERATORS) or scan.bare(end - 1).endswith(_OPERATORS)
    ):
        end = _past_commas(scan, end + 1)
    return end


def _text(scan: Scan, first: int, end: int) -> str:
    return scan.line[scan.words[first].start : scan.words[end - 1].end]


@dataclass(frozen=True, eq=False)
class AmountSlot(NumberSlot):
    """Its value is a number, or an Amount if it has dice."""

    dice: bool = True
    # What its first word must start with.
    opening: str = ""

    def read(self, scan: Scan, state: State) -> Iterator[tuple[Taken, Cost]]:
        word = scan.bare(state.at)
        if _ATTEMPT.fullmatch(word) and re.match(self.opening, word):
            end = _end_of_sum(scan, state.at)
            yield self.parsed(_text(scan, state.at, end), state.at, end), Cost.KEYWORD

    def parsed(self, text: str, first: int, end: int) -> Taken:
        try:
            return Taken(
                self.key, parse_amount(text, self.least, self.most, self.what, self.dice), first, end
            )
        except Refusal as refusal:
            return Taken(self.key, 0, first, end, problem=str(refusal))


class CountSlot(AmountSlot):
    """`3`, `1d4`, `x3`, `x 3`, `3x`, `3 x` or `three`. With a capital, Three starts a name."""

    def read(self, scan: Scan, state: State) -> Iterator[tuple[Taken, Cost]]:
        if (word := scan.words[state.at]).text in _IN_WORDS and not word.quoted and state.at == 1:
            yield self.taken(_IN_WORDS.index(word.text) + 1, state.at, state.at + 1), Cost.KEYWORD
        first = state.at + (scan.bare(state.at) in _TIMES)
        if _ATTEMPT.fullmatch(scan.bare(first).strip("x×")):
            end = _end_of_sum(scan, first)
            text = _text(scan, first, end).strip("xX×")
            yield self.parsed(text, state.at, end + (scan.bare(end) in _TIMES)), Cost.KEYWORD


class PriceSlot(Slot):
    """It has no spaces, since a modifier may follow it."""

    def read(self, scan: Scan, state: State) -> Iterator[tuple[Taken, Cost]]:
        first = state.at
        if _ATTEMPT.fullmatch(scan.bare(first)):
            end = _past_commas(scan, first + 1)
            try:
                yield Taken(self.key, parse_price(_text(scan, first, end)), first, end), Cost.KEYWORD
            except Refusal as refusal:
                yield Taken(self.key, 0, first, end, problem=str(refusal)), Cost.KEYWORD
