"""Faults of a ruleset that its parts have in common: a name used twice, or one that names nothing."""

from collections.abc import Iterable, Iterator, Sequence

from gmtool.model.ruleset import Ruleset
from gmtool.rules.engine.wording import single_spaced

# The place, and the cause.
Faults = Iterator[tuple[str, str]]


def nearest(word: str, known: Iterable[str]) -> str:
    """A hint at the likely slip, to go after a cause."""
    from difflib import get_close_matches

    spelled = {one.casefold(): one for one in known}
    close = get_close_matches(word.casefold(), spelled, 1, 0.75)
    return f' (did you mean "{spelled[close[0]]}"?)' if close else ""


def used_twice(place: str, names: Iterable[str]) -> Faults:
    seen = set()
    for name in names:
        if not name.strip() or name != single_spaced(name):
            yield place, f'the name "{name}" is blank or has stray spaces'
        if name.casefold() in seen:
            yield place, f"the name {name} is used twice"
        seen.add(name.casefold())


def unknown(place: str, what: str, known: Sequence[str], *names: str) -> Faults:
    for name in names:
        if name not in known:
            yield place, f'there is no {what} called "{name}"{nearest(name, known)}'


def unknown_skills(ruleset: Ruleset, place: str, *names: str) -> Faults:
    return unknown(place, "skill", [skill.name for skill in ruleset.skills], *names)


def unknown_specializations(ruleset: Ruleset, place: str, skill: str, *names: str) -> Faults:
    known = [focus.name for one in ruleset.skills if one.name == skill for focus in one.specializations]
    return unknown(place, f"{skill} specialization", known, *names)


def unknown_trackers(ruleset: Ruleset, place: str, *keys: str, what: str = "tracker") -> Faults:
    """An empty key names none, and is no fault."""
    return unknown(place, what, [tracker.key for tracker in ruleset.trackers], *filter(None, keys))
