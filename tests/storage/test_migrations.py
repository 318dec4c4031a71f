"""What release 1.0 wrote opens whole, and play goes on from it."""

import json

import pytest

from gmtool.dice.die import ATTRIBUTE, GEAR, SKILL
from gmtool.dice.pushing import reroll_count
from gmtool.errors import Refusal
from gmtool.model.status import POISON
from gmtool.rules.checks.narration import cost_words
from gmtool.rules.checks.push import Push
from gmtool.rules.checks.results import results
from gmtool.rules.creatures.describing import status_text
from gmtool.rules.engine.wording import for_gm
from gmtool.rules.procedures.abilities import RollAbility
from gmtool.rules.procedures.check import RollMob
from gmtool.rules.procedures.listing import PROCEDURES, command_of
from gmtool.storage.ruleset_parsing import parse_ruleset
from gmtool.storage.rulesets import built_in, built_in_text, read_ruleset, ruleset_text
from gmtool.storage.session_file import decode_session, read_session
from gmtool.storage.transfer import read_transfer
from gmtool.table.build import table_view
from tests.phrases.playing import say
from tests.support import FIXTURES, conditions_of, played, tides


def opened(name):
    return read_session(FIXTURES / f"version-1-{name}.json")


def stored(name):
    return json.loads((FIXTURES / f"version-1-{name}.json").read_bytes())["session"]


def chips(creature):
    return [status_text(status) for status in creature.statuses]


@pytest.mark.parametrize("name", ["tides", "magitech", "tides-procedures", "magitech-procedures"])
def test_every_number_and_word_is_kept(name):
    old, new = stored(name), opened(name)
    for was, now in zip(old["characters"] + old.get("fight", {}).get("foes", []), new.creatures, strict=True):
        assert (now.health, now.max_health, now.level("Stress")) == (
            was["health"],
            was["max_health"],
            was.get("stress", 0),
        )
        assert conditions_of(now) == was.get("conditions", {})
        assert [one.secret for one in now.afflictions] == [
            one.get("secret", False) for one in was.get("afflictions", ())
        ]
        assert len(now.believed) == len(was.get("believed", ()))
    assert [entry.text for entry in new.log] == [
        entry["text"] for page in old["log"]["pages"] for entry in page
    ]


def test_each_old_roll_is_told_as_it_was():
    procedures = set()
    for session in (opened("tides-procedures"), opened("magitech-procedures")):
        for entry in session.log:
            if entry.check and entry.kind == "roll":
                command, check = command_of(entry.check), entry.check
                rolls = [command.roll_sentence(session, check, at) for at in range(len(check.rolls))]
                assert ". ".join(map(for_gm, (*rolls, *command.consequences(session, check)))) == entry.text
                procedures.add(type(command))
    assert procedures == {command for procedure in PROCEDURES for command in procedure.rolls} - {
        RollAbility,
        RollMob,
    }


def test_each_special_field_becomes_a_status():
    session = opened("tides-procedures")
    assert chips(session.creature("anghor")) == ["Bonus dice +1", "Defense bonus +1"]
    assert chips(session.creature("zoe")) == [
        "The grey hand",
        "Sleeping poison: in 2 rounds",
        "Disguise: Other gender 2",
    ]
    assert chips(session.foes[0]) == ["Poison to resist: Lethal 3"]
    assert chips(opened("magitech-procedures").creature("kessa")) == ["Stealth 3"]


def test_secrets_stay_secret():
    anghor, mirel, _, zoe = table_view(session := opened("tides-procedures")).characters
    assert (anghor.health, session.creature("anghor").health) == (14, 11)
    assert ("Marsh fever" in mirel.ailments, session.creature("mirel").afflictions) == (True, ())
    assert (zoe.stress, session.creature("zoe").level("Stress")) == (0, 2)


def test_a_push_keeps_its_cost_and_its_banes():
    session = opened("tides-procedures")
    roll = next(entry.check.rolls[0] for entry in session.log if entry.kind == "push")
    assert cost_words(session.ruleset, roll.cost).text == "+1 Stress, +1 Exhaustion, Longsword damaged"
    assert [group.banes for group in roll.pool] == [(1,), (), (0,)]


def test_the_roll_in_the_tray_can_still_be_pushed():
    session = opened("tides-procedures")
    fought_off = played(session, Push(), "6" * reroll_count(session.check.rolls[1].pool))
    assert results(fought_off.check)[0].passed == bool(fought_off.creature("zoe").statuses_of(POISON))
    assert say(session, "round", "round").creature("zoe").level("Dazed") == 2


@pytest.mark.parametrize("game", ["tides", "magitech"])
def test_an_unchanged_built_in_game_becomes_todays(game):
    assert opened(f"{game}-procedures").ruleset == built_in(game)


def test_a_changed_one_keeps_its_changes_and_loses_what_was_overruled():
    content = (FIXTURES / "version-1-tides-procedures.json").read_bytes().replace(b'"Stamina"', b'"Grit"')
    ruleset = decode_session(content, "x").ruleset
    assert [tracker.name for tracker in ruleset.trackers] == [
        "Grit",
        "Stress",
        "Exhaustion",
        "Dazed",
        "Fear",
        "XP",
        "Coins",
    ]
    assert b"stops when its victim is down" in content
    assert "stops when its victim is down" not in str(ruleset.topics)


@pytest.mark.parametrize("game", ["tides", "magitech"])
def test_an_old_ruleset_file_is_the_same_game(game):
    old, new = read_ruleset(FIXTURES / f"version-1-{game}.toml"), built_in(game)
    assert (old.trackers[:-1], old.poison) == (new.trackers[:-1], new.poison)
    assert [old.die_kind(kind) for kind in (ATTRIBUTE, SKILL, GEAR)] == [
        new.die_kind(kind) for kind in (ATTRIBUTE, SKILL, GEAR)
    ]
    assert game == "magitech" or old.healing == new.healing
    assert parse_ruleset(ruleset_text(old)) == old


def test_the_old_keys_work_beside_the_new():
    text = 'health_name = "Grit"\nconditions = [{ name = "Shaken", out = "broken" }]\n' + built_in_text(
        "tides"
    )
    ruleset = parse_ruleset(text)
    assert (ruleset.health_name, ruleset.conditions[-1].out) == ("Grit", "broken")
    with pytest.raises(Refusal, match='conditions "Shaken": missing key "out"'):
        parse_ruleset(text.replace(', out = "broken"', ""))


def test_an_old_transfer_file_comes_in():
    session = played(tides(), read_transfer(FIXTURES / "version-1-transfer.json", tides()))
    assert [chips(one) for one in session.party] == [chips(one) for one in opened("tides-procedures").party]
    assert session.creature("anghor").health == 11
