"""What a procedure's module gives to the list of procedures."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from gmtool.model.ruleset import Ruleset
from gmtool.rules.checks.rolling import RollCommand
from gmtool.rules.engine.faults import Faults
from gmtool.rules.engine.lines import Phrase

# A label, and what it says.
Figures = Iterator[tuple[str, str]]


def _nothing(ruleset: Ruleset) -> Iterator[tuple[str, str]]:
    yield from ()


class Procedure(NamedTuple):
    # What a ruleset's topic calls it, and the title of its page in the reference if no topic does.
    subject: str
    title: str
    # Whether a game has it. Its figures, faults and claims are asked for only then.
    in_game: Callable[[Ruleset], object]
    rolls: tuple[type[RollCommand], ...] = ()
    figures: Callable[[Ruleset], Figures] = _nothing
    faults: Callable[[Ruleset], Faults] = _nothing
    # Its lines in the command bar, and the keywords that a game without it lacks.
    phrases: tuple[Phrase, ...] = ()
    keywords: str = ""
    # Finishes "This game has no ...".
    what: str = ""
    # Its own command for a check or an opposed roll of its skill.
    claim: Callable[[Ruleset, RollCommand], RollCommand | None] | None = None
    # One line beside its tick in the game's editor.
    about: str = ""
