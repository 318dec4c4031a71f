"""Which entries of the log the players were told of, and in which words."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from gmtool.model.log import HIDDEN, REVEALED, Entry


def _never_shown(entries: list[Entry], goes_on: bool) -> set[int]:
    """The places, within one blackout, of what was put on the table screen and gone before it came back."""
    unseen, latest = set(), {entry.shows: at for at, entry in enumerate(entries)}
    revealed: dict[str, bool] = {}
    for at, entry in enumerate(entries):
        if entry.shows == REVEALED:
            # A secret entry is of foes who came hidden, or under fog.
            revealed |= {} if entry.secret else dict.fromkeys(entry.creatures, True)
        elif entry.shows == HIDDEN:
            revealed |= {foe: False for foe in entry.creatures if foe in revealed}
        elif entry.shows and (goes_on or latest[entry.shows] != at):
            unseen.add(at)
    strangers = {foe for foe, stays in revealed.items() if goes_on or not stays}
    return unseen | {at for at, entry in enumerate(entries) if not strangers.isdisjoint(entry.creatures)}


def told_to_players(entries: Iterable[Entry], blackout: int = 0) -> Iterator[tuple[Entry, str]]:
    """`blackout` is the start of the one that is still going on."""
    for start, alike in groupby(entries, lambda entry: entry.blackout):
        during = list(alike)
        unseen = _never_shown(during, start == blackout) if start else set()
        for at, entry in enumerate(during):
            if at not in unseen and (text := entry.for_players):
                yield entry, text


def scene_title(entry: Entry, text: str) -> str:
    """If the entry, in these words, opens a scene."""
    opens = entry.kind == "scene" and entry.shows in ("", "title") and text.startswith("Scene: ")
    return text.removeprefix("Scene: ") if opens else ""
