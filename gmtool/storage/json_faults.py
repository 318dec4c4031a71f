"""Where a JSON file is wrong and why, in the words of someone who has it open in an editor."""

import codecs
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import get_origin

import msgspec
from msgspec import Raw
from msgspec.structs import fields

from gmtool.bad_value import PathStep, bad_value, place_in_words
from gmtool.errors import Refusal
from gmtool.model.check import Check
from gmtool.model.creature import Creature
from gmtool.model.fight import Fight
from gmtool.model.session import Session
from gmtool.model.tracker import Belief

Json = bytes | Raw
_NOT_UTF8 = "it is not UTF-8 text. Save it again with that encoding."


class Damaged(Refusal):
    """The content is faulty, so a backup may help."""


def _fits(content: Json, kind: object) -> bool:
    try:
        msgspec.json.decode(content, type=kind)
    except msgspec.ValidationError:
        return False
    return True


def _is_utf8(content: Json) -> bool:
    """A last letter that is cut in two does not count against it."""
    try:
        codecs.getincrementaldecoder("utf-8")().decode(bytes(content))
    except UnicodeError:
        return False
    return True


def _members(content: Json) -> dict[str, Raw]:
    return msgspec.json.decode(content, type=dict[str, Raw]) if _fits(content, dict[str, Raw]) else {}


def _faulty_key(content: Json, field_name: str) -> str:
    """msgspec's paths leave out the keys of a mapping."""
    records = (Creature, Belief, Check, Fight, Session)
    kinds = {
        one.name: one.type for record in records for one in fields(record) if get_origin(one.type) is dict
    }
    pairs = ((key, msgspec.json.encode({key: value})) for key, value in _members(content).items())
    return next((key for key, pair in pairs if not _fits(pair, kinds[field_name])), "")


def _named_steps(content: Json, path: Iterable[PathStep]) -> Iterator[tuple[str | int, str]]:
    key = ""
    for step in path:
        if isinstance(step, int):
            content = msgspec.json.decode(content, type=list[Raw])[step]
            name = bytes(_members(content).get("name", b""))
            yield step, name.decode(errors="replace").removeprefix('"').removesuffix('"')
        else:
            key = step or _faulty_key(content, key)
            content = _members(content).get(key, b"null")
            yield key, ""


@contextmanager
def explaining(content: Json, within: str = "") -> Iterator[None]:
    """Turns a failure to decode `content` into `Damaged`."""
    try:
        try:
            yield
        except msgspec.ValidationError as error:
            bad = bad_value(error)
            place = (within + place_in_words(_named_steps(content, bad.path))).removeprefix("session, ")
            raise Damaged(f"{place.strip() or 'top level'}: {bad.cause[:200]}.") from error
    except msgspec.DecodeError as error:
        if not _is_utf8(content):
            raise Damaged(_NOT_UTF8) from error
        if not (found := re.search(r": (.*) \(byte (\d+)\)", str(error))):
            raise Damaged("it is empty or cut short.") from error
        line = bytes(content).count(b"\n", 0, int(found[2])) + 1
        raise Damaged(f"line {line} is not valid JSON: {found[1]}.") from error
    except RecursionError as error:
        raise Damaged("it is nested too deeply.") from error
    except MemoryError as error:
        raise Refusal("there is not enough memory to read it.") from error
    except UnicodeError as error:
        raise Damaged(_NOT_UTF8) from error
