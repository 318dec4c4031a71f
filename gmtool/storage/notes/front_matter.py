"""The YAML between two lines of dashes at the top of a Markdown file."""

import re
from collections.abc import Mapping

import yaml

from gmtool.errors import Refusal
from gmtool.rules.engine.wording import single_spaced

LONGEST_FRONT_MATTER = 10_000
_BLOCK = re.compile(r"\s*---[ \t]*\n((?:.*\n)*?)(?:---|\.\.\.)[ \t]*(?:\n|\Z)")
_PROPERTY = re.compile(r"^[\w -]+:", re.MULTILINE)

# By name, in lower case.
Properties = dict[str, list[str]]


def _values(value: object) -> list[str]:
    match value:
        # YAML reads a [[link]] with no quotes as a list in a list.
        case [[str(name)]]:
            return [f"[[{name}]]"]
        case list():
            return [text for one in value for text in _values(one)]
        case dict():
            return [f"{key} {', '.join(_values(one))}" for key, one in value.items()]
    return [text] if (text := single_spaced(str(value).encode(errors="replace").decode())) else []


def read_front_matter(text: str) -> tuple[Properties, str]:
    """And the text below it. Every value is text: a person may be called No, or 007."""
    found = _BLOCK.match(text)
    if not found or (found[1].strip() and not _PROPERTY.search(found[1])):
        return {}, text
    if len(found[1]) > LONGEST_FRONT_MATTER:
        raise Refusal(f"it is over {LONGEST_FRONT_MATTER:,} characters long")
    source = found[1].expandtabs(2)
    try:
        # With references, a few lines can stand for gigabytes.
        if "*" in source and any(isinstance(token, yaml.AliasToken) for token in yaml.scan(source)):
            raise Refusal("a value starts with *, and needs quotes")
        read = yaml.load(source, yaml.BaseLoader) or {}
        if not isinstance(read, dict):
            return {}, text
        properties = {
            "".join(_values(key)).lower().replace("_", " "): _values(one) for key, one in read.items()
        }
    except (yaml.YAMLError, RecursionError, ValueError) as error:
        place = getattr(error, "problem_mark", None)
        raise Refusal(f"line {place.line + 2} is not YAML" if place else "it is not YAML") from error
    return properties, text[found.end() :]


def with_front_matter(properties: Mapping[str, object], text: str) -> str:
    filled = {key: value for key, value in properties.items() if value}
    return f"---\n{yaml.safe_dump(filled, allow_unicode=True, sort_keys=False, width=10_000)}---\n{text}\n"
