"""The built-in rulesets, and those that GMs write."""

import re
import tomllib
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

import msgspec

from gmtool.errors import Refusal
from gmtool.model.ruleset import Ruleset
from gmtool.model.ruleset_faults import faults

BUILT_IN: tuple[str, ...] = ("tides", "magitech")
MOST_BYTES = 500_000


def built_in_text(game_id: str) -> str:
    if game_id not in BUILT_IN:
        raise Refusal(f"There is no game called {game_id}. Choose {' or '.join(BUILT_IN)}.")
    return (files("gmtool.resources") / "rulesets" / f"{game_id}.toml").read_text(encoding="utf-8")


@cache
def built_in(game_id: str) -> Ruleset:
    return _parsed(built_in_text(game_id))


def check_ruleset(ruleset: Ruleset) -> None:
    """Refuses with the place and cause of the first fault. The caller knows the file."""
    for place, cause in faults(ruleset):
        raise Refusal(f"{place}: {cause}.")


def read_ruleset(path: Path) -> Ruleset:
    try:
        with path.open("rb") as file:
            content = file.read(MOST_BYTES + 1)
        if len(content) > MOST_BYTES:
            raise Refusal(f"a ruleset is at most {MOST_BYTES // 1000} kB.")
        return _parsed(content.decode("utf-8-sig"))
    except OSError as error:
        raise Refusal(f"{path.name} cannot be read: {error.strerror}.") from error
    except UnicodeError as error:
        raise Refusal(f"{path.name} is not UTF-8 text. Save it again with that encoding.") from error
    except Refusal as refusal:
        raise Refusal(f"{path.name}: {refusal}") from refusal


def _parsed(text: str) -> Ruleset:
    try:
        document = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        cause = "it is nested too deeply" if isinstance(error, RecursionError) else error
        raise Refusal(f"this is not valid TOML: {cause}.") from error
    try:
        ruleset = msgspec.convert(document, Ruleset)
    except msgspec.ValidationError as error:
        cause, _, path = str(error).partition(" - at `$")
        raise Refusal(f"{_place(document, path)}: {plain_cause(cause)}.") from error
    check_ruleset(ruleset)
    return ruleset


def _place(document: Any, path: str) -> str:
    """`.skills[3].role` as `skills "Melee", role`, since nobody counts the tables of a file."""
    place = ""
    for key, index in re.findall(r"\.(\w+)|\[(\d+)\]", path):
        document = document[key or int(index)]
        name = document.get("name") if isinstance(document, dict) else None
        place += f", {key}" if key else f' "{name}"' if name else f" number {int(index) + 1}"
    return place.removeprefix(", ") or "top level"


def plain_cause(cause: str) -> str:
    for jargon, words in {
        "Object contains unknown field": "unknown key",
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
    }.items():
        cause = cause.replace(jargon, words)
    return cause
