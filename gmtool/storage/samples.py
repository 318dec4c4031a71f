"""New sessions, and the samples that are ready to play."""

from importlib.resources import files

import msgspec

from gmtool.model.creature import Foe
from gmtool.model.ruleset import Ruleset
from gmtool.model.session import Session
from gmtool.rules.creatures.sheets import misfit
from gmtool.rules.engine.play import named, random_id
from gmtool.storage.rulesets import BUILT_IN, built_in


def sample_session(game_id: str) -> Session:
    ruleset = built_in(game_id)
    sample = msgspec.toml.decode((files("gmtool.resources") / "samples" / f"{game_id}.toml").read_bytes())
    return msgspec.convert({**sample, "id": random_id(), "ruleset": ruleset}, Session)


def _stock_foes(ruleset: Ruleset) -> tuple[Foe, ...]:
    """A built-in game's foes. Any other ruleset gets them only if all of them fit it."""
    if ruleset.id in BUILT_IN:
        return tuple(foe for foe in sample_session(ruleset.id).library if not misfit(ruleset, foe))
    libraries = (sample_session(game_id).library for game_id in BUILT_IN)
    return next((foes for foes in libraries if not any(misfit(ruleset, foe) for foe in foes)), ())


def new_session(ruleset: Ruleset, title: str) -> Session:
    return Session(random_id(), named(title, "session"), ruleset, library=_stock_foes(ruleset))
