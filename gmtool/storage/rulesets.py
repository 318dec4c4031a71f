"""The built-in rulesets, and those that GMs write."""

import codecs
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import Path

from gmtool.errors import Refusal
from gmtool.model.revision import Rename, Revision
from gmtool.model.ruleset import Ruleset
from gmtool.rules.engine.wording import one_of
from gmtool.storage.ruleset_parsing import parse_revision, parse_ruleset
from gmtool.storage.ruleset_shorthand import brief_document

# Those with a sample campaign. The starting points come after them, and are whatever their folder holds.
BUILT_IN: tuple[str, ...] = ("tides", "magitech")
MOST_BYTES = 500_000
_UTF_16_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


def _folder(*names: str) -> Traversable:
    return files("gmtool.resources").joinpath("rulesets", *names)


@cache
def starting_points() -> tuple[str, ...]:
    return tuple(
        sorted(
            file.name.removesuffix(".toml")
            for file in _folder("starting").iterdir()
            if file.name.endswith(".toml")
        )
    )


def game_ids() -> tuple[str, ...]:
    return (*BUILT_IN, *starting_points())


def built_in_text(game_id: str) -> str:
    if game_id not in game_ids():
        raise Refusal(f"There is no game called {game_id}. Choose {one_of(list(game_ids()))}.")
    return (
        (_folder() if game_id in BUILT_IN else _folder("starting"))
        .joinpath(f"{game_id}.toml")
        .read_text(encoding="utf-8")
    )


@cache
def built_in(game_id: str) -> Ruleset:
    return parse_ruleset(built_in_text(game_id))


@cache
def blank_game() -> Ruleset:
    return parse_ruleset(_folder("blank.toml").read_text(encoding="utf-8"))


def ruleset_text(ruleset: Ruleset, renames: tuple[Rename, ...] = ()) -> str:
    """A file that reads back as this ruleset. A built-in one comes with its comments."""
    if ruleset.id in game_ids() and built_in(ruleset.id) == ruleset and not renames:
        return built_in_text(ruleset.id)
    import tomli_w

    document = brief_document(Revision(ruleset, renames))
    # The reader takes the Windows line ends of a long text for plain ones.
    return tomli_w.dumps(document, multiline_strings="\\r" not in str(document))


def read_ruleset(path: Path) -> Ruleset:
    return read_revision(path).ruleset


def read_revision(path: Path) -> Revision:
    try:
        with path.open("rb") as file:
            content = file.read(MOST_BYTES + 1)
        if len(content) > MOST_BYTES:
            raise Refusal(f"a ruleset is at most {MOST_BYTES // 1000} kB.")
        return parse_revision(content.decode("utf-16" if content[:2] in _UTF_16_MARKS else "utf-8-sig"))
    except OSError as error:
        raise Refusal(f"{path.name} cannot be read: {error.strerror}.") from error
    except UnicodeError as error:
        raise Refusal(f"{path.name} is not UTF-8 text. Save it again with that encoding.") from error
    except Refusal as refusal:
        raise Refusal(f"{path.name}: {refusal}") from refusal
