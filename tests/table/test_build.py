import msgspec
import pytest

from gmtool.model.check import Side
from gmtool.model.tracker import HEALTH
from gmtool.rules.campaign.handouts import ShowHandout
from gmtool.rules.checks.benefits import SpendSuccess
from gmtool.rules.checks.hits import ApplyDamage
from gmtool.rules.checks.push import Push
from gmtool.rules.checks.tray import ShowNeed
from gmtool.rules.combat.turns import SetReserve
from gmtool.rules.creatures.trackers import AdjustTracker
from gmtool.rules.procedures.check import RollCheck
from gmtool.rules.procedures.disguise import RollDisguise
from gmtool.rules.procedures.healing import RollHealing
from gmtool.rules.procedures.opposed import RollOpposed
from gmtool.rules.procedures.poison import RollPoison
from gmtool.table.build import table_view
from gmtool.table.view import TableView
from tests.support import edited, foe_id, magitech, played, played_all, tides
from tests.table.scenes import BLADES, SCENES, ambush, attack


def as_json(session):
    return msgspec.json.decode(msgspec.json.encode(table_view(session)))


def test_a_roll_shows_its_dice_and_offers_the_push():
    (roll,) = table_view(attack()).last_roll.rolls
    assert (roll.roller, roll.deed, roll.successes, roll.can_push) == ("Anghor", "attacks Bandit 2", 1, 7)
    assert [[die.face for die in group.dice] for group in roll.dice] == [[6, 3, 1, 4], [6, 2, 5], [2, 5]]
    assert (roll.need, roll.passed, roll.verdict) == (None, None, "")


def test_a_push_shows_its_cost_under_the_keys_of_the_command_line():
    shown = as_json(played_all(tides(), (RollCheck(BLADES), "6314 625 25"), (Push(), "12 741 16")))
    assert shown["last_roll"]["successes"] == 3 and "passed" not in shown["last_roll"]
    assert shown["last_roll"]["rolls"][0]["cost"] == "+1 Stress, +1 Exhaustion, Longsword damaged"
    anghor = {"name": "Anghor", "health": 14, "max_health": 14, "stress": 1, "conditions": {"exhaustion": 1}}
    assert shown["game"] == "tides" and anghor.items() <= shown["characters"][0].items()


def test_magitech_shows_nothing_of_tides():
    shown = as_json(played(magitech(), RollCheck(Side("kessa", "Stealth"))))
    assert not {"stress", "conditions"} & shown["characters"][0].keys()
    assert "can_push" not in shown["last_roll"]["rolls"][0]
    assert "locked" not in str(shown)


@pytest.mark.parametrize(("need", "passed", "verdict"), [(1, True, "passes"), (2, False, "needs 2")])
def test_the_gm_can_show_the_need(need, passed, verdict):
    session = played_all(tides(), (RollCheck(BLADES, need), "6314 625 25"), ShowNeed())
    (roll,) = table_view(session).last_roll.rolls
    assert (roll.need, roll.passed, roll.verdict) == (need, passed, verdict)


def test_a_shown_fixed_side_is_a_need():
    session = played(tides(), RollOpposed(BLADES, Side(fixed=3), show_need=True), "6314 625 25")
    (roll,) = table_view(session).last_roll.rolls
    assert roll.verdict == "needs 3"


def test_a_foe_shows_its_successes_under_its_alias_but_no_dice():
    check = table_view(SCENES["duel"]()).last_roll
    assert check.opposed and check.rolls[0].dice
    assert (check.rolls[1].roller, check.rolls[1].dice, check.rolls[1].can_push) == (
        "Woman in a red coat",
        (),
        0,
    )


@pytest.mark.parametrize(("damage", "word"), [(0, "unhurt"), (2, "hurt"), (3, "badly hurt"), (5, "down")])
def test_a_foes_health_is_a_word(damage, word):
    session = played(ambush(), AdjustTracker((foe_id(ambush(), "Bandit 1"),), HEALTH, -damage))
    assert table_view(session).fight.zones[1].foes[0].health == word


def test_only_those_in_view_and_in_play_are_yet_to_act():
    assert table_view(ambush()).fight.yet_to_act == 8
    session = played(ambush(), SetReserve((foe_id(ambush(), "Bandit 1"), "zoe")))
    assert table_view(session).fight.yet_to_act == 6


def test_benefits_and_blows_show_but_a_foes_damage_only_with_the_need():
    strike = RollCheck(BLADES, target=foe_id(ambush(), "Bandit 1"))
    session = played_all(ambush(), (strike, "6664 625 25"), SpendSuccess("Haste"), ApplyDamage())
    assert table_view(session).last_roll.outcome == ("Anghor buys Haste", "Bandit 1 is hit")
    assert table_view(session).last_roll.rolls[0].can_push == 0
    assert table_view(played(session, ShowNeed())).last_roll.outcome[1] == "Bandit 1 takes 3 damage"


@pytest.mark.parametrize(
    ("command", "faces", "outcome"),
    [
        (RollHealing(Side("tamsin", focus="Restoration"), "zoe"), "6222 222", "Zoë: +3 Stamina"),
        (RollPoison(Side("zoe"), "Sleeping", 2), "66 222 2", "The poison takes hold of Zoë"),
        (RollDisguise(Side("zoe"), show_need=True), "222 22", "it falls short"),
    ],
)
def test_procedures_tell_what_came_of_them(command, faces, outcome):
    hurt = edited(tides(), "zoe", health=5)
    assert table_view(played(hurt, command, faces)).last_roll.outcome[0].endswith(outcome)


def test_a_handout_shows_without_its_name():
    shown = as_json(played(tides(), ShowHandout("notice")))
    assert shown["handout"] == {"text": tides().handouts[0].text}


@pytest.mark.parametrize("scene", ["pushed", "battle", "magitech", "empty"])
def test_the_json_is_the_whole_view(scene):
    view = table_view(SCENES[scene]())
    assert msgspec.json.decode(msgspec.json.encode(view), type=TableView) == view
