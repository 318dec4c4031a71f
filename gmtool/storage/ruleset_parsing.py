"""From the text of a ruleset to the game, or to what is wrong with it and where."""

import re
import tomllib
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any, TypeVar

import msgspec

from gmtool.bad_value import BadValue, PathStep, bad_value, place_in_words
from gmtool.errors import Refusal
from gmtool.model.revision import Revision
from gmtool.model.ruleset import Ruleset
from gmtool.rules.campaign.ruleset_faults import MOST_FAULTS, faults
from gmtool.rules.engine.faults import nearest
from gmtool.rules.engine.wording import series
from gmtool.rules.game.places import path_of
from gmtool.rules.game.renaming import with_references_mended
from gmtool.storage.migrations.ruleset_keys import OldKeys, with_trackers
from gmtool.storage.ruleset_shorthand import PlacedFault, take_renames, write_in_full
from gmtool.storage.toml_limits import refuse_deep_keys
from gmtool.storage.toml_lines import TomlLines

_LONGEST_QUOTE = 300

T = TypeVar("T")


def parse_revision(text: str) -> Revision:
    refuse_deep_keys(text)
    try:
        document = tomllib.loads(text)
    except RecursionError as error:
        raise Refusal("this is not valid TOML: it is nested too deeply.") from error
    except ValueError as error:
        raise Refusal(_syntax_fault(text, str(error))) from error
    try:
        renames = take_renames(document)
        document = with_trackers(document, _converted(text, document, OldKeys), renames=renames)
        write_in_full(document, renames)
    except PlacedFault as fault:
        raise Refusal(_told(text, [(fault.place, fault.cause)])) from fault
    ruleset = with_references_mended(_converted(text, document, Ruleset), renames)
    if found := list(islice(faults(ruleset), MOST_FAULTS + 1)):
        more = f"\nThese are the first {MOST_FAULTS} faults." * (len(found) > MOST_FAULTS)
        raise Refusal(_told(text, found[:MOST_FAULTS]) + more)
    return Revision(ruleset, renames)


def parse_ruleset(text: str) -> Ruleset:
    return parse_revision(text).ruleset


def _converted(text: str, document: dict[str, Any], kind: type[T]) -> T:
    try:
        return msgspec.convert(document, kind)
    except msgspec.ValidationError as error:
        bad = bad_value(error)
        steps = list(_named_steps(document, bad.path))
        line = TomlLines(text).line_of((*(step for step, _ in steps), bad.unknown_key)) or 1
        place = place_in_words(steps) or "top level"
        raise Refusal(f"line {line}, {place}: {bad.cause}{_advice(bad, kind)}.") from error


def _told(text: str, found: Iterable[tuple[str, str]]) -> str:
    """Each cause once, with all of its lines, since one renaming breaks many. The caller knows the file."""
    document, lines = tomllib.loads(text), TomlLines(text)
    places: dict[str, list[tuple[int, str]]] = {}
    for place, cause in found:
        # Release 1.0 listed its conditions apart from the trackers.
        paths = (path_of(document, one, cause) for one in (place, place.replace("trackers", "conditions", 1)))
        places.setdefault(cause, []).append((lines.line_of(max(paths, key=len)) or 1, place))
    told = []
    for cause, its_places in sorted(places.items(), key=lambda pair: min(pair[1])):
        (line, place), *others = sorted(its_places)
        also = [str(number) for number in dict.fromkeys(number for number, _ in others) if number != line]
        ending = f" Also at line{'s' * (len(also) > 1)} {series(also, len(also))}." if also else ""
        told.append(f"line {line}, {place}: {cause}.{ending}")
    return "\n".join(told)


def _syntax_fault(text: str, error: str) -> str:
    where = re.search(r" \(at (?:line (\d+), column (\d+)|end of document)\)$", error)
    if where is None:
        return f"this is not valid TOML: {error}."
    number = int(where[1] or text.rstrip().count("\n") + 1)
    column = f", column {where[2]}" if where[2] else ", at the end of the file"
    line = text.split("\n")[number - 1].strip()
    cause = error[: where.start()]
    return f"line {number}{column}: this is not valid TOML: {cause}.{_syntax_advice(text, line)}"


def _syntax_advice(text: str, line: str) -> str:
    if text.startswith("{\\rtf"):
        return " The file is rich text. Save it as plain text."
    if re.search(r"[=\[,]\s*[“”„‘’]|[“”]\s*([,\]}]|$)", line):
        return ' Write straight quotes (") in place of the curly ones.'
    return f" The line reads: {line}" if 0 < len(line) <= _LONGEST_QUOTE else ""


def _advice(bad: BadValue, root: type) -> str:
    """What may stand at this path, for an unknown key or choice."""
    from msgspec import inspect

    kind: Any = inspect.type_info(root)
    for key in bad.fields:
        kind = next(field.type for field in kind.fields if field.name == key)
        while isinstance(kind, inspect.UnionType | inspect.VarTupleType | inspect.ListType):
            kinds = kind.types if isinstance(kind, inspect.UnionType) else [kind.item_type]
            kind = max(kinds, key=lambda one: hasattr(one, "fields"))
    if isinstance(kind, inspect.LiteralType):
        return f" (choose from {', '.join(sorted(filter(None, map(str, kind.values))))})"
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
