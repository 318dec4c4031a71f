"""What --game names."""

from pathlib import Path

from gmtool.errors import Refusal
from gmtool.model.ruleset import Ruleset
from gmtool.storage.rulesets import BUILT_IN, built_in, read_ruleset


def ruleset_of(game: str) -> Ruleset:
    if game.lower() in BUILT_IN:
        return built_in(game.lower())
    if not Path(game).suffix and not Path(game).is_file():
        raise Refusal(f"There is no game called {game}. Choose {', '.join(BUILT_IN)} or a ruleset file.")
    return read_ruleset(Path(game))
