"""What msgspec found wrong with a value, and where. Its error text is read only here."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from msgspec import ValidationError

_UNKNOWN_KEY = "Object contains unknown field"
_PLAIN_WORDS = {
    _UNKNOWN_KEY: "unknown key",
    "Object missing required field": "missing key",
    "Invalid enum value": "unknown choice",
    "Expected": "expected",
    " | null": "",
    "`int`": "a whole number",
    "`float`": "a fraction",
    "`str`": "text",
    "`bool`": "true or false",
    "`array`": "a list",
    "`object`": "a table",
    "`": '"',
}
# A field's name or a place in a list. None stands for a mapping's key, which msgspec leaves out.
PathStep = str | int | None


class BadValue(NamedTuple):
    # In the words of someone who edits the file.
    cause: str
    path: tuple[PathStep, ...]
    # For a number out of range, as in "at most 100".
    bound: str
    unknown_key: str

    @property
    def fields(self) -> list[str]:
        return [step for step in self.path if isinstance(step, str)]


def bad_value(error: ValidationError) -> BadValue:
    text = str(error)
    # Anchored at the end, since the cause may quote anything that the user wrote.
    at = re.search(r" - at (?:`key` in )?`\$([\w.\[\]]*)`$", text)
    cause, path = (text[: at.start()], at[1]) if at else (text, "")
    if cause.startswith(_UNKNOWN_KEY) and not cause.endswith("`"):
        cause, path = text, ""
    steps = re.findall(r"\.(\w+)|\[(?:(\d+)|\.\.\.)\]", path)
    limit = re.fullmatch(r"Expected `\w+` ([<>])= (\S+)", cause)
    unknown = re.fullmatch(rf"{_UNKNOWN_KEY} `(.*)`", cause, re.DOTALL)
    for jargon, words in _PLAIN_WORDS.items():
        cause = cause.replace(jargon, words)
    return BadValue(
        cause,
        tuple(field or (int(index) if index else None) for field, index in steps),
        f"at {'most' if limit[1] == '<' else 'least'} {float(limit[2]):,.0f}" if limit else "",
        unknown[1] if unknown else "",
    )


def place_in_words(steps: Iterable[tuple[str | int, object]]) -> str:
    """`skills "Melee", role`, from each step and the name of what it leads to."""
    words = (
        f", {step}" if isinstance(step, str) else f' "{str(name)[:60]}"' if name else f" number {step + 1}"
        for step, name in steps
    )
    return "".join(words).removeprefix(", ")
