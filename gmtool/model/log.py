"""The log, in pages, so that an entry is added without copying or re-encoding the rest."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain
from typing import TYPE_CHECKING, Any, Literal

from msgspec.json import decode, encode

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


_LOST = "This entry is lost: the history and the file are both damaged."


def lost_digest(text: bytes) -> str:
    """If this text stands in for a page that could not be read, the digest of that page."""
    return decode(text, type=tuple[Entry, ...])[0].shows if _LOST.encode() in text[:200] else ""


class StoredPage(Sequence[Entry]):
    """A full page that stays on disk until it is looked at. While it cannot be read, its entries say so."""

    def __init__(self, digest: str, read: Callable[[str], bytes], text: bytes = b"") -> None:
        self.digest = digest
        self._read, self._text = read, text
        self._entries: tuple[Entry, ...] = ()
        # It names the page, so that one which was only out of reach can take its place again.
        self._lost = Entry(0, "scene", _LOST, secret=True, shows=digest)

    @property
    def text(self) -> bytes:
        """Empty while it cannot be read."""
        self._text = self._text or self._read(self.digest)
        return self._text

    @property
    def entries(self) -> tuple[Entry, ...]:
        if not self._entries and (text := self.text):
            entries = decode(text, type=tuple[Entry, ...])
            # Another thread may have been quicker, and entries are told apart by identity.
            self._entries = self._entries or entries
        return self._entries or (self._lost,) * PAGE

    def __len__(self) -> int:
        return PAGE

    def __getitem__(self, index: Any) -> Any:
        return self.entries[index]

    def __iter__(self) -> Iterator[Entry]:
        return iter(self.entries)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, tuple):
            return len(other) == PAGE and other == self.entries
        return isinstance(other, StoredPage) and other.digest == self.digest


if TYPE_CHECKING:
    LogPage = Sequence[Entry]
else:
    # The records define the file format, and a file always holds the entries themselves.
    LogPage = tuple[Entry, ...]


def page_text(page: LogPage) -> bytes:
    """As the file and the history hold it: an entry to a line."""
    return (isinstance(page, StoredPage) and page.text) or b"[\n%b\n]" % b",\n".join(map(encode, page))


class Log(Record, frozen=True):
    """Every page but the last is full."""

    pages: tuple[LogPage, ...] = ()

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
