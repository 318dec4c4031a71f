"""Sentences with two readings, the GM's and the players', and the words that they are made of."""

import re
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple
from unicodedata import combining, normalize

from gmtool.model.check import Side
from gmtool.model.creature import Creature, Foe


class Private(NamedTuple):
    """Words for the GM alone. The players get `instead`; with None they lose the whole sentence."""

    text: str
    instead: str | None = ""


Part = str | Creature | Private
Sentence = tuple[Part, ...]


def _readings(part: Part) -> Private:
    if isinstance(part, Private):
        return part
    return Private(part, part) if isinstance(part, str) else Private(part.label, part.public_label)


def for_gm(parts: Iterable[Part]) -> str:
    return "".join(_readings(part).text for part in parts)


def for_players(parts: Iterable[Part]) -> str | None:
    """None if the sentence names someone whom the players must not know of."""
    words = [_readings(part).instead for part in parts]
    return None if None in words else "".join(filter(None, words)) or None


def optional(*parts: Part, instead: str = "") -> Private:
    """A clause that the players lose if it names someone hidden, while the sentence stands."""
    return Private(for_gm(parts), for_players(parts) or instead)


def listed(creatures: Iterable[Creature]) -> Private:
    """Several names; the players get only those that they know."""
    everyone = list({creature.id: creature for creature in creatures}.values())
    known = [label for creature in everyone if (label := creature.public_label)]
    return Private(series([creature.label for creature in everyone]), series(known) or None)


def listed_with_numbers(creatures: Iterable[Creature]) -> Private:
    """For a sentence that holds a number: the players never learn a foe's."""
    everyone = list(creatures)
    return Private(listed(everyone).text, listed(one for one in everyone if not isinstance(one, Foe)).instead)


# Unicode does not take these apart into a letter and its accent.
_STROKED = str.maketrans("øłđħı’−–", "oldhi'--")
_NOT_ASCII = re.compile(r"[^\x00-\x7f]+")


@cache
def _bare(letter: str) -> str:
    parts = normalize("NFKD", letter).casefold().translate(_STROKED)
    return "".join(part for part in parts if not combining(part))


def folded(text: str) -> str:
    """For comparing texts with no regard to case and accents."""
    if text.isascii():
        return text.lower()
    return _NOT_ASCII.sub(lambda letters: "".join(map(_bare, letters[0])), text.lower())


def holds_words(text: str, query: str) -> bool:
    """Whether a search finds the text: every word of it, in any order."""
    text = folded(text)
    return all(word in text for word in folded(query).split())


def single_spaced(text: str) -> str:
    return " ".join(text.split())


def series(words: list[str], most: int = 6, last: str = "and") -> str:
    if len(words) > most:
        words = [*words[: most - 1], f"{len(words) - most + 1} more"]
    return f" {last} ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def one_of(choices: list[str]) -> str:
    return series(choices, 8, "or")


def unbroken(words: object) -> str:
    """A line may end before or after them, and never within."""
    return str(words).replace(" ", "\N{NO-BREAK SPACE}")


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number} {one if number == 1 else many or one + 's'}"


def quantity_text(name: str, quantity: int) -> str:
    return name if quantity == 1 else f"{quantity} {name}"


def successes_text(number: int) -> str:
    return counted(number, "success", "successes")


def dice_text(number: int) -> str:
    return counted(number, "die", "dice")


def signed(number: int) -> str:
    return f"{number:+d}".replace("-", "−")


def percent(chance: float) -> str:
    """Never rounds a possibility into a certainty."""
    if 1e-12 < chance < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 - 1e-12 else f"{chance:.0%}"


def withheld(sentence: Sentence) -> Sentence:
    """All of it for the GM alone."""
    return (Private(for_gm(sentence), None),)


def skill_label(side: Side) -> str:
    return f"{side.skill} ({side.focus})" if side.focus else side.skill or side.attribute
