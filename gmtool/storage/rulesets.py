"""The built-in rulesets, and those that GMs write."""

import codecs
import re
import tomllib
from functools import cache
from importlib.resources import files
from itertools import islice
from pathlib import Path
from typing import Any

import msgspec

from gmtool.errors import Refusal
from gmtool.model.ruleset import Ruleset
from gmtool.model.ruleset_faults import faults, nearest

BUILT_IN: tuple[str, ...] = ("tides", "magitech")
MOST_BYTES = 500_000
MOST_CAUSES, MOST_FAULTS_SOUGHT = 4, 60
_UTF_16_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


def built_in_text(game_id: str) -> str:
    if game_id not in BUILT_IN:
        raise Refusal(f"There is no game called {game_id}. Choose {' or '.join(BUILT_IN)}.")
    return (files("gmtool.resources") / "rulesets" / f"{game_id}.toml").read_text(encoding="utf-8")


@cache
def built_in(game_id: str) -> Ruleset:
    return _parsed(built_in_text(game_id))


def ruleset_text(ruleset: Ruleset) -> str:
    """A file that reads back as this ruleset. A built-in one comes with its comments."""
    for game_id in BUILT_IN:
        if built_in(game_id) == ruleset:
            return built_in_text(game_id)
    document = msgspec.to_builtins(ruleset)
    tables = {key: document.pop(key, ()) for key in ("skills", "topics")}
    blocks = [_toml_lines(document)]
    blocks += [f"[[{key}]]\n{_toml_lines(table)}" for key, each in tables.items() for table in each]
    return "\n".join(blocks)


def _toml_lines(table: dict[str, Any]) -> str:
    return "".join(f"{key} = {_toml_value(value, roomy=True)}\n" for key, value in table.items())


def _toml_value(value: Any, roomy: bool = False) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{key} = {_toml_value(one)}" for key, one in value.items()) + " }"
    if isinstance(value, list | tuple):
        items = [_toml_value(one) for one in value]
        if roomy and sum(map(len, items)) > 80:
            return "[\n" + "".join(f"    {item},\n" for item in items) + "]"
        return f"[{', '.join(items)}]"
    # TOML spells the rest as JSON does, except that it escapes the delete character.
    return msgspec.json.encode(value).decode().replace("\x7f", "\\u007f")


def check_ruleset(ruleset: Ruleset) -> None:
    """Refuses with each cause and its places, since one renaming breaks many. The caller knows the file."""
    places: dict[str, list[str]] = {}
    for place, cause in islice(faults(ruleset), MOST_FAULTS_SOUGHT):
        places.setdefault(cause, []).append(place)
    lines = []
    for cause, (first, *others) in islice(places.items(), MOST_CAUSES):
        also = f" Also in {'; '.join(others[:3])}{' and more' * (len(others) > 3)}." if others else ""
        lines.append(f"{first}: {cause}.{also}")
    if lines:
        raise Refusal("\n".join(lines + ["There are more faults."] * (len(places) > MOST_CAUSES)))


def read_ruleset(path: Path) -> Ruleset:
    try:
        with path.open("rb") as file:
            content = file.read(MOST_BYTES + 1)
        if len(content) > MOST_BYTES:
            raise Refusal(f"a ruleset is at most {MOST_BYTES // 1000} kB.")
        return _parsed(content.decode("utf-16" if content[:2] in _UTF_16_MARKS else "utf-8-sig"))
    except OSError as error:
        raise Refusal(f"{path.name} cannot be read: {error.strerror}.") from error
    except UnicodeError as error:
        raise Refusal(f"{path.name} is not UTF-8 text. Save it again with that encoding.") from error
    except Refusal as refusal:
        raise Refusal(f"{path.name}: {refusal}") from refusal


def _parsed(text: str) -> Ruleset:
    try:
        document = tomllib.loads(text)
    except RecursionError as error:
        raise Refusal("this is not valid TOML: it is nested too deeply.") from error
    except ValueError as error:
        raise Refusal(f"this is not valid TOML: {error}.{_syntax_advice(text, str(error))}") from error
    try:
        ruleset = msgspec.convert(document, Ruleset)
    except msgspec.ValidationError as error:
        cause, _, path = str(error).partition(" - at `$")
        raise Refusal(f"{_place(document, path)}: {plain_cause(cause)}{_advice(cause, path)}.") from error
    check_ruleset(ruleset)
    return ruleset


def _syntax_advice(text: str, error: str) -> str:
    if text.startswith("{\\rtf"):
        return " The file is rich text. Save it as plain text."
    number = re.search(r"at line (\d+)", error)
    line = text.split("\n")[int(number[1]) - 1].strip() if number else ""
    if re.search(r"[=\[,]\s*[“”„‘’]|[“”]\s*([,\]}]|$)", line):
        return ' Write straight quotes (") in place of the curly ones.'
    return f" The line reads: {line[:100]}" if line else ""


def _advice(cause: str, path: str) -> str:
    """What may stand at this path, for an unknown key or choice."""
    from msgspec import inspect

    kind: Any = inspect.type_info(Ruleset)
    for key in re.findall(r"\.(\w+)", path):
        kind = next(field.type for field in kind.fields if field.name == key)
        while isinstance(kind, inspect.UnionType | inspect.VarTupleType):
            kind = kind.types[0] if isinstance(kind, inspect.UnionType) else kind.item_type
    if isinstance(kind, inspect.LiteralType):
        return f" (choose from {', '.join(sorted(map(str, kind.values)))})"
    if unknown := re.search(r"unknown field `(.*)`", cause):
        if path and unknown[1] in Ruleset.__struct_fields__:
            return " (it belongs at the top of the file, before the first [table])"
        return nearest(unknown[1], (field.name for field in kind.fields))
    return ""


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
