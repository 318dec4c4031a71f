"""The odds subcommand."""

import json
from argparse import Namespace

from gmtool.cli.games import ruleset_of
from gmtool.dice import odds
from gmtool.dice.pool import notation
from gmtool.errors import Refusal
from gmtool.model.check import LooseDice
from gmtool.model.ruleset import HouseRules
from gmtool.rules.checks.pools import loose_pool

_WORDING = {
    "pass": "Pass",
    "pass_with_push": "Pass, pushing after a failure",
    "condition": "A condition from that push",
    "gear_damage": "Gear damage from that push",
}


def run_odds(options: Namespace) -> list[str]:
    game, trained = ruleset_of(options.game), options.expert or options.mastery
    if trained and game.expertise and options.mastery != game.expertise.whole_pool:
        given, right = ("mastery", "expert") if options.mastery else ("expert", "mastery")
        raise Refusal(f"{game.name} has no --{given}. Use --{right}.")
    pool = loose_pool(
        game, LooseDice(options.attribute, options.skill, options.gear, trained), options.modifier
    )
    need = (game.default_need or 1) if options.need is None else options.need
    exactly, chances = odds.distribution(pool), {"pass": odds.pass_chance(pool, need)}
    if game.push:
        pushed = odds.push_odds(pool, need, HouseRules().every_one_is_a_bane)
        chances["pass_with_push"] = pushed.with_push
        chances |= {"condition": pushed.condition} if game.conditions else {}
        chances |= {"gear_damage": pushed.gear_damage} if game.gear else {}
    if options.json:
        return [json.dumps({"successes": exactly, **chances})]
    return [
        f"{notation(pool)}, {game.need_name} {need}",
        *(f"{_WORDING[key]:<30}{chance:7.1%}" for key, chance in chances.items()),
        "",
        "Successes  Exactly  At least",
        *(
            f"{count:>9}{chance:9.1%}{odds.at_least(exactly, count):10.1%}"
            for count, chance in enumerate(exactly)
        ),
    ]
