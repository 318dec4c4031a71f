"""A column of a roster, which reads and writes its own cells."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from gmtool.model.creature import Character

Warn = Callable[[str], None]


class RosterColumn(NamedTuple):
    title: str
    read: Callable[[Character, str, Warn], Character]
    write: Callable[[Character], str]
    # New characters need the required ones. The rare ones are written only when someone has a value.
    use: Literal["required", "usual", "rare"] = "rare"
    aliases: tuple[str, ...] = ()
