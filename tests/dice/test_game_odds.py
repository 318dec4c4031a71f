"""What `gmtool odds` says of each of the five games, against icepool."""

import json

import pytest
from pytest import approx

from gmtool.cli.arguments import main
from gmtool.dice.pool import stepped
from tests.dice.oracles import dice_of, first_throw, pushing_after_a_failure

POOLS = [
    ("tides", 3, 2, 1, 0),
    ("tides", 2, 2, 2, 1),
    ("magitech", 4, 3, 0, 0),
    ("magitech", 2, 1, 0, 1),
    *(("attrition", 3, 2, 1, sides) for sides in (0, 8, 10, 12)),
    ("attrition", 1, 0, 0, 0),
    *(("dread", 3, 1, 1, stress) for stress in (0, 1, 4)),
    ("dread", 0, 0, 0, 0),
    *(("steps", attribute, skill, 0, 0) for attribute, skill in ((1, 0), (1, 1), (2, 3), (4, 2), (4, 4))),
]
EXTRAS = {
    "tides": "--expert",
    "magitech": "--mastery",
    "attrition": "--rare={}",
    "dread": "--tracker=stress={}",
}


@pytest.mark.parametrize("need", [1, 3])
@pytest.mark.parametrize(("game", "attribute", "skill", "gear", "extra"), POOLS)
def test_the_odds_agree_with_icepool(capsys, game, attribute, skill, gear, extra, need):
    line = f"odds --json --game {game} --attribute {attribute} --skill {skill} --gear {gear} --need {need}"
    assert main([*line.split(), *([EXTRAS[game].format(extra)] if extra else [])]) == 0
    ours, pool = json.loads(capsys.readouterr().out), dice_of(game, attribute, skill, gear, extra)
    first = first_throw(pool)
    expected = {"pass": float(first.probability(">=", need))}
    assert ours.pop("successes") == approx([first.probability(n) for n in range(first.max_outcome() + 1)])
    if game == "dread":
        expected["pass_with_push"], panic, expected["barred"] = pushing_after_a_failure(
            game, pool, need, "stress"
        )
        expected["table:panic"] = expected["barred"] + panic
    elif game != "magitech":
        expected["pass_with_push"], expected["condition"], _ = pushing_after_a_failure(
            game, pool, need, "condition"
        )
    if game in ("tides", "attrition"):
        expected["gear_damage"] = pushing_after_a_failure(game, pool, need, "gear")[1]
    assert ours == approx(expected, abs=1e-12)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--game dread --tracker Luck=2", "no tracker called Luck that adds dice. Choose Stress."),
        ("--game tides --tracker Stress=2", "no tracker called Stress that adds dice."),
        ("--game attrition --rare 20", "adds a d8, d10 or d12"),
        ("--game steps --attribute 5", "at most 4"),
    ],
)
def test_dice_that_the_game_lacks_are_refused(capsys, options, message):
    assert main(f"odds --attribute 1 --skill 1 {options}".split()) == 1
    assert message in capsys.readouterr().err


@pytest.mark.parametrize(
    ("ratings", "modifier", "after"),
    [
        ((3, 1), 1, (3, 2)),
        ((3, 1), -1, (2, 1)),
        ((2, 0), 1, (2, 1)),
        ((4, 3), 9, (4, 4)),
        ((2, 2), -9, (1, 0)),
        ((0, 0), -1, (0, 0)),
    ],
)
def test_a_modifier_steps_the_dice(ratings, modifier, after):
    assert stepped(*ratings, modifier, 4) == after
