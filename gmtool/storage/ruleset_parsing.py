"""From the text of a ruleset to the game, or to what is wrong with it and where."""

import re
import tomllib
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any, TypeVar

import msgspec

from gmtool.bad_value import BadValue, PathStep, bad_value, place_in_words
from gmtool.errors import Refusal
from gmtool.model.ruleset import Ruleset
from gmtool.rules.campaign.ruleset_faults import faults
from gmtool.rules.engine.faults import nearest
from gmtool.storage.migrations.ruleset_keys import OldKeys, with_trackers
from gmtool.storage.toml_limits import refuse_deep_keys

MOST_CAUSES, MOST_FAULTS_SOUGHT = 4, 60

T = TypeVar("T")


def parse_ruleset(text: str) -> Ruleset:
    refuse_deep_keys(text)
    try:
        document = tomllib.loads(text)
    except RecursionError as error:
        raise Refusal("this is not valid TOML: it is nested too deeply.") from error
    except ValueError as error:
        raise Refusal(f"this is not valid TOML: {error}.{_syntax_advice(text, str(error))}") from error
    ruleset = _converted(with_trackers(document, _converted(document, OldKeys)), Ruleset)
    _refuse_faults(ruleset)
    return ruleset


def _converted(document: dict[str, Any], kind: type[T]) -> T:
    try:
        return msgspec.convert(document, kind)
    except msgspec.ValidationError as error:
        bad = bad_value(error)
        place = place_in_words(_named_steps(document, bad.path)) or "top level"
        raise Refusal(f"{place}: {bad.cause}{_advice(bad, kind)}.") from error


def _refuse_faults(ruleset: Ruleset) -> None:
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


def _syntax_advice(text: str, error: str) -> str:
    if text.startswith("{\\rtf"):
        return " The file is rich text. Save it as plain text."
    number = re.search(r"at line (\d+)", error)
    line = text.split("\n")[int(number[1]) - 1].strip() if number else ""
    if re.search(r"[=\[,]\s*[“”„‘’]|[“”]\s*([,\]}]|$)", line):
        return ' Write straight quotes (") in place of the curly ones.'
    return f" The line reads: {line[:100]}" if line else ""


def _advice(bad: BadValue, root: type) -> str:
    """What may stand at this path, for an unknown key or choice."""
    from msgspec import inspect

    kind: Any = inspect.type_info(root)
    for key in bad.fields:
        kind = next(field.type for field in kind.fields if field.name == key)
        while isinstance(kind, inspect.UnionType | inspect.VarTupleType | inspect.ListType):
            kind = kind.types[0] if isinstance(kind, inspect.UnionType) else kind.item_type
    if isinstance(kind, inspect.LiteralType):
        return f" (choose from {', '.join(sorted(map(str, kind.values)))})"
    if bad.unknown_key:
        if bad.path and bad.unknown_key in (*Ruleset.__struct_fields__, *OldKeys.__struct_fields__):
            return " (it belongs at the top of the file, before the first [table])"
        return nearest(bad.unknown_key, (field.name for field in kind.fields))
    return ""


def _named_steps(document: Any, path: Iterable[PathStep]) -> Iterator[tuple[str | int, object]]:
    for step in path:
        if step is None:
            return
        document = document[step]
        yield step, document.get("name") if isinstance(document, dict) else None
