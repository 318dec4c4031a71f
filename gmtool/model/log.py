"""The log, in pages, so that an entry is added without copying or re-encoding the rest."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Literal

from gmtool.model.check import Check
from gmtool.record import Count, Index, Record, TallyChange

PAGE = 256

EntryKind = Literal[
    "roll", "push", "tracker", "damage", "affliction", "fight", "time", "party", "scene", "journal"
]


# In `shows`: the entry's creatures came onto the table screen, or left it.
REVEALED, HIDDEN = "revealed", "hidden"


class Milestone(Record, frozen=True):
    """Something for the players' story, in their words."""

    kind: Literal["event", "loot", "gain"]
    # A sentence, an item's name, or a tracker's.
    text: str
    # Who gained. Of two events about the same, only the later is told.
    about: str = ""
    amount: TallyChange = 0


class Entry(Record, frozen=True):
    # Seconds since 1970, UTC.
    at: Index
    kind: EntryKind
    text: str
    evening: Index = 1
    secret: bool = False
    # Set only where the players' wording differs.
    public_text: str = ""
    creatures: tuple[str, ...] = ()
    check: Check | None = None
    milestones: tuple[Milestone, ...] = ()
    # The place on the table screen that it changed, where the players could learn of it in no other way.
    shows: str = ""
    # The start of the blackout or freeze in which it happened, in milliseconds since 1970.
    blackout: Index = 0
    # Character id, health and the tracker that a push costs, for each one that the step changed.
    vitals: tuple[tuple[str, Count, Count], ...] = ()
    # The same for everyone before the log's first entry, and set only there.
    opening_vitals: tuple[tuple[str, Count, Count], ...] = ()

    @property
    def for_players(self) -> str | None:
        return None if self.secret else self.public_text or self.text


class Log(Record, frozen=True):
    """Every page but the last is full."""

    pages: tuple[tuple[Entry, ...], ...] = ()

    def __len__(self) -> int:
        return (len(self.pages) - 1) * PAGE + len(self.pages[-1]) if self.pages else 0

    def __getitem__(self, index: int) -> Entry:
        page, line = divmod(range(len(self))[index], PAGE)
        return self.pages[page][line]

    def __iter__(self) -> Iterator[Entry]:
        return chain.from_iterable(self.pages)

    def since(self, earlier: "Log") -> list[Entry]:
        """The entries that were added to an earlier state of this log."""
        return [self[at] for at in range(len(earlier), len(self))]

    def extended(self, entries: Iterable[Entry]) -> "Log":
        full = len(self) // PAGE
        tail = (*chain.from_iterable(self.pages[full:]), *entries)
        return Log(self.pages[:full] + tuple(tail[at : at + PAGE] for at in range(0, len(tail), PAGE)))

    def rewritten(self, index: int, entry: Entry) -> "Log":
        number, line = divmod(index, PAGE)
        page = self.pages[number]
        return Log(
            (*self.pages[:number], (*page[:line], entry, *page[line + 1 :]), *self.pages[number + 1 :])
        )
