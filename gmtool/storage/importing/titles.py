"""Which of the game's columns a title in a header names."""

import re
from collections.abc import Mapping, Sequence

from gmtool.model.session import Session
from gmtool.storage.importing.cells import is_blank, is_rating, word_key
from gmtool.storage.importing.columns import columns_of

NAME = "Name"
# What else the GM can say that a column is.
LEFT_OUT, COUNTER = "", "Counter"
_NAME_TITLES = ("name", "character", "charactername", "pc")
_BRACKETED = re.compile(r"(.+?)\s*[(\[](.+)[)\]]:?")


def _abbreviations(title: str) -> set[str]:
    """Its start, with or without the vowels: AGI, MND."""
    key = word_key(title)
    forms = (key, key[0] + re.sub("[aeiou]", "", key[1:]))
    return {form[:length] for form in forms for length in range(3, len(form) + 1)}


class RosterTitles:
    def __init__(self, session: Session) -> None:
        ruleset = session.ruleset
        self.columns = columns_of(session)
        self.required = [NAME, *(column.title for column in self.columns if column.use == "required")]
        self.counters = {word_key(own.name): own.name for one in session.characters for own in one.trackers}
        aliases = {word_key(alias): column.title for column in self.columns for alias in column.aliases}
        titles = {word_key(column.title): column.title for column in self.columns}
        self._exact = {**self.counters, **dict.fromkeys(_NAME_TITLES, NAME), **aliases, **titles}
        self._health = ruleset.health_name
        self._short: dict[str, list[str]] = {}
        for title in dict.fromkeys((*self.required[1:], *(skill.name for skill in ruleset.skills))):
            for form in _abbreviations(title):
                self._short.setdefault(form, []).append(title)
        self._attributes = {
            form for one in ruleset.attributes for form in (word_key(one.name), *_abbreviations(one.name))
        }

    def _key(self, text: str) -> str:
        """Without the attribute in a title like Melee (Body)."""
        key = word_key(text := text[:200])
        if key in self._exact or not (found := _BRACKETED.fullmatch(text)):
            return key
        named = {word_key(part) for part in re.split("[/,]| or ", found[2])}
        return word_key(found[1]) if named <= self._attributes else key

    def exact(self, text: str) -> str:
        return self._exact.get(self._key(text), "")

    def likely(self, text: str) -> str:
        key = self._key(text)
        short = self._short.get(key, [])
        return self._exact.get(key) or (short[0] if len(short) == 1 else "")

    def score(self, header: Sequence[str]) -> tuple[int, int]:
        """How many of the columns that a new character needs it names, and how many in all."""
        named = {self.likely(text) for text in header if text} - {""}
        return len(named.intersection(self.required)), len(named)

    def meanings(
        self, header: Sequence[str], cells: Sequence[Sequence[str]], said: Mapping[int, str]
    ) -> list[list[str]]:
        """For each column, what it may be. `cells` are its filled ones, and `said` is what the GM says."""
        found = [said[at] if at in said else self.exact(text) for at, text in enumerate(header)]
        guessed = [at for at in range(len(header)) if at not in said]
        health = [at for at in guessed if found[at] == self._health]
        levels = [at for at in health if "max" not in word_key(header[at])]
        if (len(health), len(levels)) == (2, 1):
            found[levels[0]] = self.exact(f"Current {self._health}")
        corner = next(
            (at for at, text in enumerate(header) if text or not all(map(is_rating, cells[at]))), -1
        )
        if NAME not in found and corner in guessed and not header[corner]:
            found[corner] = NAME
        meanings = [[title] if title else [] for title in found]
        for at in guessed:
            short = [] if found[at] else self._short.get(self._key(header[at]), [])
            # A column of words, such as Lead, only happens to start like a skill.
            if short and (any(map(is_rating, cells[at])) or all(map(is_blank, cells[at]))):
                meanings[at] = [title for title in short if title not in found]
        return meanings
