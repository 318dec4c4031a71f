"""The odds subcommand."""

import json
from argparse import Namespace

from gmtool.cli.games import ruleset_of
from gmtool.dice import odds
from gmtool.dice.pool import notation
from gmtool.errors import Refusal
from gmtool.model.check import LooseDice
from gmtool.model.ruleset import Ruleset
from gmtool.record import MOST_DICE
from gmtool.rules.checks.pool_odds import pool_chances
from gmtool.rules.checks.pool_parts import loose_pool
from gmtool.rules.engine.wording import folded, one_of


def _levels(game: Ruleset, given: list[tuple[str, int]]) -> dict[str, int]:
    trackers = [game.tracker(kind.dice_from) for kind in game.die_kinds if kind.dice_from]
    levels = {}
    for name, level in given:
        tracker = next((one for one in trackers if folded(name) in (folded(one.name), folded(one.key))), None)
        if tracker is None:
            choice = f" Choose {one_of([one.name for one in trackers])}." if trackers else ""
            raise Refusal(f"{game.name} has no tracker called {name} that adds dice.{choice}")
        if level > (most := min(tracker.most or MOST_DICE, MOST_DICE)):
            raise Refusal(f"{tracker.name} gives at most {most} dice.")
        levels[tracker.key] = level
    return levels


def run_odds(options: Namespace) -> list[str]:
    game, trained = ruleset_of(options.game), options.expert or options.mastery
    if trained and game.expertise and options.mastery != game.expertise.whole_pool:
        given, right = ("mastery", "expert") if options.mastery else ("expert", "mastery")
        raise Refusal(f"{game.name} has no --{given}. Use --{right}.")
    rare, levels = tuple(options.rare), _levels(game, options.tracker)
    loose = LooseDice(options.attribute, options.skill, options.gear, trained, rare, levels)
    pool, joining = loose_pool(game, loose, options.modifier)
    need = (game.default_need or 1) if options.need is None else options.need
    exactly, chances = odds.distribution(pool), list(pool_chances(game, pool, joining, need))
    if options.json:
        return [json.dumps({"successes": exactly, **{one.key: one.chance for one in chances}})]
    return [
        f"{notation(pool)}, {game.need_name} {need}",
        *(f"{one.label:<30}{one.chance:7.1%}" for one in chances),
        "",
        "Successes  Exactly  At least",
        *(
            f"{count:>9}{chance:9.1%}{odds.at_least(exactly, count):10.1%}"
            for count, chance in enumerate(exactly)
        ),
    ]
