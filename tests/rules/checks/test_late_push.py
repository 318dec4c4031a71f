"""When time has moved on too far for a push."""

import pytest

from gmtool.table.build import table_view
from tests.phrases.playing import refusal, say
from tests.support import conditions_of, tides

SWING = "ang blades need 2 = 6314 625 25"
# Potency 1 against Mirel's one die.
POISONED = "poison mirel {} 1 = 6 2"


def offer(session):
    return table_view(session).last_roll.rolls[-1].can_push


@pytest.mark.parametrize("later", ["stretch", "shift", "end fight"])
def test_no_push_once_play_has_moved_on(later):
    session = say(tides(), "fight", SWING, f"secret {SWING}", later)
    assert "play has moved on" in refusal(session, "push")
    assert "play has moved on" in refusal(say(session, "clear tray"), "push")
    assert (session.public_check.rolls[0].successes, offer(session)) == (1, 0)
    assert say(session, SWING, "push").check.rolls[0].pushed


def test_a_new_round_leaves_a_push_open_even_for_someone_poisoned():
    session = say(tides(), "fight", "poison ang lethal 1 = 6 222222", SWING, "round", "push = 12 741 16")
    assert session.check.rolls[0].successes == 3


@pytest.mark.parametrize("rolls", [[], ["tamsin purification on mirel = 2222 22"]])
def test_a_further_dose_cannot_be_pushed_away(rolls):
    session = say(tides(), "fight", POISONED.format("lethal"), *rolls)
    assert offer(session)
    assert "play has moved on" in refusal(say(session, "round"), "push")


def test_a_round_with_no_dose_leaves_the_victim_their_push():
    session = say(tides(), "fight", "poison mirel sleeping 1 +1 = 6 22", "round", "push = 66")
    mirel = session.creature("mirel")
    assert (mirel.afflictions, conditions_of(mirel)) == ((), {"Dazed": 1})


def test_a_secret_dose_closes_only_secret_rolls():
    session = say(tides(), "fight", f"secret {POISONED.format('lethal')}")
    assert "play has moved on" in refusal(say(session, "round"), "push")
    session = say(session, "tamsin restoration on mirel = 2222 222")
    assert offer(say(session, "round")) == offer(session) == 7


def test_a_poison_that_was_cured_cannot_be_pushed_against():
    assert "play has moved on" in refusal(say(tides(), POISONED.format("lethal"), "antidote mirel"), "push")
