"""The party, in a line or a form, is those who are alive."""

import pytest

from tests.phrases.playing import refusal, say
from tests.support import tides


def mourning():
    return say(tides(), "party damage 5", "zoe dead")


def test_the_dead_are_not_healed_with_the_party():
    assert [one.health for one in say(mourning(), "party heal 3").party] == [12, 7, 8, 6]
    assert say(mourning(), "tamsin restoration on zoe = 6666 666").creature("zoe").health == 6


@pytest.mark.parametrize(
    "line", ["party perception", "support athletics", "party perception by zoe, ang", "weak link melee"]
)
def test_the_dead_do_not_roll(line):
    check = say(mourning(), line).check
    assert check.rolls and "zoe" not in str(check)


def test_nor_when_a_check_is_rolled_again():
    session = say(tides(), "party perception", "zoe dead", "again")
    assert len(session.check.rolls) == 3
    assert refusal(mourning(), "zoe athletics helped by ang") == "The dead do not roll."


def test_the_dead_join_no_fight_but_can_be_brought_back_and_cleared_away():
    assert say(mourning(), "fight").fight.combatant("zoe") is None
    assert not say(mourning(), "party alive").creature("zoe").dead
    session = say(tides(), "add 2 bandit", "foes damage 2", "bandit 1 dead", "foes heal 2")
    assert [foe.max_health - foe.health for foe in session.foes] == [2, 0]
    assert say(session, "remove foes").foes == ()


@pytest.mark.parametrize(
    "line", ["zoe heal 3", "ang, zoe stamina +3", "poison zoe lethal 3", "ang athletics helped by zoe"]
)
def test_naming_the_dead_is_refused(line):
    assert "dead" in refusal(mourning(), line)
