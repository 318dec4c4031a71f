"""Items, the stash, money and loot."""

import pytest

from gmtool.errors import Refusal
from gmtool.model.creature import PARTY
from gmtool.model.status import Status
from gmtool.rules.creatures.abilities import SaveTalent
from tests.phrases.playing import refusal, say
from tests.support import magitech, played, tides


def carried(session, who, name):
    return [item.quantity for item in session.creature(who).gear if item.name == name]


def archer(*lines):
    return say(tides(), "give mirel 20 Arrows", *lines)


def test_like_things_stack_and_none_is_lost_in_handing_over():
    session = archer("give mirel 2 arrows", "mirel uses arrows", "mirel gives 5 arrows to ang")
    session = say(session, "mirel gives 6 arrows to party", "party gives 1 arrows to ang")
    assert [carried(session, who, "Arrows") for who in ("mirel", "anghor", PARTY)] == [[10], [6], [5]]


def test_a_damaged_weapon_is_handed_over_as_it_is():
    session = say(tides(), "ang gear longsword -1", "ang gives longsword to zoe")
    assert (carried(session, "anghor", "Longsword"), session.creature("zoe").gear[-1].bonus) == ([], 1)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("mirel uses 21 arrows", "20"),
        ("mirel gives 21 arrows to ang", "20"),
        ("mirel gives arrows to mirel", "Mirel"),
        ("mirel gives 5 coins to ang", "Coins"),
        ("mirel wears arrows", "armor"),
        ("give ang 0 Ropes", "1"),
    ],
)
def test_what_cannot_be_done_is_refused(line, cause):
    assert cause in refusal(archer(), line)


def test_loot_takes_the_things_of_the_fallen_alone():
    session = say(tides(), "add 2 captain revealed", "captain 1 damage 99", "loot foes")
    assert (carried(session, PARTY, "Cutlass"), [len(foe.gear) for foe in session.foes]) == ([1], [0, 1])


def test_every_character_has_xp_and_the_games_money():
    assert say(tides(), "ang coins +12", "give ang 3 coins").creature("anghor").level("money") == 15
    assert say(magitech(), "kessa credits +25000").creature("kessa").level("money") == 25_000
    assert "coins" in refusal(magitech(), "kessa coins +1").lower()


def test_the_stash_takes_no_talent():
    with pytest.raises(Refusal, match="has no sheet"):
        played(tides(), SaveTalent((PARTY,), Status("", "Lucky")))
