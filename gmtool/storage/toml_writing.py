"""Plain data as TOML that is pleasant to edit. The standard library only reads it."""

from typing import Any

import msgspec


def toml_text(document: dict[str, Any], long_lists: tuple[str, ...]) -> str:
    """Each item of the `long_lists` becomes a [[table]] of its own, at the end."""
    blocks = [_toml_lines({key: value for key, value in document.items() if key not in long_lists})]
    blocks += [f"[[{key}]]\n{_toml_lines(table)}" for key in long_lists for table in document.get(key, ())]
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
