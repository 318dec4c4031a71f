"""From the words of a fault to the value that it is about."""

import re
from collections.abc import Iterator
from typing import Any

# Keys and places in lists, from the top of a ruleset.
KeyPath = tuple[str | int, ...]

_STEP = re.compile(r'(\w+)(?: "(.*?)"| number (\d+))?(?:, |$)', re.DOTALL)


def _leaves(value: Any, path: KeyPath) -> Iterator[tuple[KeyPath, Any]]:
    if isinstance(value, dict | list | tuple):
        for step, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _leaves(inner, (*path, step))
    else:
        yield path, value


def _named_in(cause: str, leaves: list[tuple[KeyPath, Any]]) -> KeyPath | None:
    """The value that the cause names, or else the key."""
    cause = cause.partition(" (did you mean")[0]
    texts = [(path, value) for path, value in leaves if isinstance(value, str)]
    if twice := re.fullmatch("the name (.*) is used twice|(.*) is already the name of .*", cause):
        name = (twice[1] or twice[2]).casefold()
        alike = [
            path
            for path, value in texts
            if value.casefold() == name and (path[-1] in ("name", "title", "id") or isinstance(path[-1], int))
        ]
        nearest = [path for path in alike if len(path) == min(map(len, alike))]
        return nearest[-1] if nearest else None
    called = [path for path, value in texts if f'"{value}"' in cause or cause.endswith(f"called {value}")]
    keyed = [path for path, _ in leaves if "_" in str(path[-1]) and str(path[-1]) in cause.split()]
    return next(iter(sorted(called, key=lambda path: path[-1] == "name") or keyed), None)


def path_of(document: dict[str, Any], place: str, cause: str) -> KeyPath:
    """As near as the document has it. A key that it leaves out ends the path."""
    value: Any = document
    path: KeyPath = ()
    for key, name, number in _STEP.findall(place):
        if not isinstance(value, dict):
            break
        path = (*path, key)
        if (value := value.get(key)) is None:
            return path
        if (name or number) and isinstance(value, list | tuple):
            names = [one.get("name", one.get("title")) if isinstance(one, dict) else one for one in value]
            if not number and name not in names:
                break
            at = int(number) - 1 if number else names.index(name)
            value, path = value[at], (*path, at)
    return _named_in(cause, list(_leaves(value, path))) or path
