"""The built-in rulesets, and those that GMs write."""

import codecs
from functools import cache
from importlib.resources import files
from pathlib import Path

import msgspec

from gmtool.errors import Refusal
from gmtool.model.ruleset import Ruleset
from gmtool.storage.ruleset_parsing import parse_ruleset

BUILT_IN: tuple[str, ...] = ("tides", "magitech")
MOST_BYTES = 500_000
_UTF_16_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


def built_in_text(game_id: str) -> str:
    if game_id not in BUILT_IN:
        raise Refusal(f"There is no game called {game_id}. Choose {' or '.join(BUILT_IN)}.")
    return (files("gmtool.resources") / "rulesets" / f"{game_id}.toml").read_text(encoding="utf-8")


@cache
def built_in(game_id: str) -> Ruleset:
    return parse_ruleset(built_in_text(game_id))


def ruleset_text(ruleset: Ruleset) -> str:
    """A file that reads back as this ruleset. A built-in one comes with its comments."""
    for game_id in BUILT_IN:
        if built_in(game_id) == ruleset:
            return built_in_text(game_id)
    import tomli_w

    return tomli_w.dumps({"statuses": [], **msgspec.to_builtins(ruleset)})


def read_ruleset(path: Path) -> Ruleset:
    try:
        with path.open("rb") as file:
            content = file.read(MOST_BYTES + 1)
        if len(content) > MOST_BYTES:
            raise Refusal(f"a ruleset is at most {MOST_BYTES // 1000} kB.")
        return parse_ruleset(content.decode("utf-16" if content[:2] in _UTF_16_MARKS else "utf-8-sig"))
    except OSError as error:
        raise Refusal(f"{path.name} cannot be read: {error.strerror}.") from error
    except UnicodeError as error:
        raise Refusal(f"{path.name} is not UTF-8 text. Save it again with that encoding.") from error
    except Refusal as refusal:
        raise Refusal(f"{path.name}: {refusal}") from refusal
