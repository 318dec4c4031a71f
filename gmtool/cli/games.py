"""What --game names."""

from pathlib import Path

from gmtool.errors import Refusal
from gmtool.model.ruleset import Ruleset
from gmtool.storage.rulesets import built_in, game_ids, read_ruleset


def ruleset_of(game: str) -> Ruleset:
    if game.lower() in game_ids():
        return built_in(game.lower())
    if not Path(game).suffix and not Path(game).is_file():
        raise Refusal(f"There is no game called {game}. Choose {', '.join(game_ids())} or a ruleset file.")
    return read_ruleset(Path(game))
