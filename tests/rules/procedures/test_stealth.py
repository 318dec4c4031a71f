"""Whom a Perception roll faces, and for how long."""

import pytest
from msgspec.structs import replace

from gmtool.model.status import STEALTH
from gmtool.rules.combat.foes import EditFoe
from gmtool.table.build import table_view
from tests.phrases.playing import request_of, say
from tests.support import magitech, played, strength_of


def sneaks():
    session = say(magitech(), "add 2 broker revealed", "broker 1 stealth = 61", "broker 2 stealth = 66")
    return say(session, "kessa stealth = 44444")


def need(session, line):
    return request_of(session, line).plan(session).check.rolls[0].need


@pytest.mark.parametrize(
    ("faces", "words"),
    [
        ("1111", "Spots nobody; misses Syndicate Broker 1 and Syndicate Broker 2"),
        ("6111", "Spots Syndicate Broker 1; misses Syndicate Broker 2"),
        ("6611", "Spots Syndicate Broker 1 and Syndicate Broker 2"),
    ],
)
def test_one_roll_is_compared_with_each_sneak_of_the_other_side(faces, words):
    session = say(sneaks(), f"brannoc perception = {faces}")
    assert session.log[-1].text.endswith(words)
    assert "Spots" not in f"{session.log[-1].for_players} {table_view(session).last_roll}"


def test_a_hidden_sneak_is_not_named_even_with_the_need_shown():
    session = say(sneaks(), "hide broker 1", "brannoc perception shown = 6611")
    assert table_view(session).last_roll.outcome == ("Spots Smiling merchant 2",)


def test_neither_the_dead_nor_an_ally_count():
    assert need(say(sneaks(), "broker 1 dead"), "brannoc perception") == 2
    assert need(say(sneaks(), "broker 1 dead", "broker 2 ally"), "brannoc perception") is None
    assert need(sneaks(), "broker 1 perception") == need(sneaks(), "brannoc perception at kessa") == 5


@pytest.mark.parametrize("line", ["end fight", "scene The bridge", "week", "clear party stealth"])
def test_stealth_ends(line):
    assert strength_of(say(sneaks(), "round").creature("kessa"), STEALTH) == 5
    assert strength_of(say(sneaks(), line).creature("kessa"), STEALTH) is None


@pytest.mark.parametrize(
    ("line", "then"), [("brannoc perception", 2), ("brannoc perception dt 4", 4), ("party perception", 2)]
)
def test_again_takes_the_need_as_it_is_now_unless_the_gm_named_it(line, then):
    session = say(sneaks(), line, "broker 1 dead")
    assert need(session, "again") == then


def test_again_follows_a_changed_defense():
    session = say(magitech(), "add drone revealed", "kessa ranged at drone")
    session = played(session, EditFoe(replace(session.foes[0], defense=6)))
    assert need(session, "again") == 6
