"""Poison that outlasts its victim's strength, a paused fight, or the foe who gave it."""

import pytest
from msgspec.structs import replace

from gmtool.model.ability import Dose
from gmtool.model.creature import Item
from gmtool.model.status import EXPOSURE
from gmtool.rules.campaign.game_time import AdvanceTime
from gmtool.rules.combat.foes import AddFoes, blank_foe
from gmtool.table.build import table_view
from tests.phrases.playing import refusal, say
from tests.support import outcome, played, tides

LETHAL = "poison ang lethal 1 = 6 1111 11"


def test_lethal_poison_stays_in_a_victim_who_is_down():
    session = say(tides(), "ang damage 12", LETHAL, "round", "round")
    assert (session.creature("anghor").health, len(session.creature("anghor").afflictions)) == (0, 1)
    assert say(session, "ang heal 3", "round").creature("anghor").health == 2
    assert say(session, "antidote ang", "ang heal 3", "round").creature("anghor").health == 3
    assert say(session, "ang dead", "shift").creature("anghor").dead


def test_poison_that_ran_its_course_offers_the_death():
    session, _, _, [offer], *_ = outcome(say(tides(), LETHAL), AdvanceTime("shift", "ran"))
    assert not session.creature("anghor").dead
    assert played(session, offer.choices[0][1]).creature("anghor").dead


@pytest.mark.parametrize(("fate", "health", "poisons"), [("cured", 4, 0), ("ran", 0, 1)])
def test_time_passes_for_the_poison_in_a_paused_fight(fate, health, poisons):
    session = say(tides(), "add bandit revealed health 5", "poison bandit lethal 3 = 666", "pause")
    assert "Poison is running in Bandit" in refusal(session, "shift")
    later = say(session, f"shift {fate}")
    assert (later.paused_foes[0].health, len(later.paused_foes[0].afflictions)) == (health, poisons)
    assert not any("Bandit" in (entry.for_players or "") for entry in later.log.since(session.log))


def armed(hidden=False):
    club = Item("club", "Club", used_for="Melee", damage=2)
    dagger = Item("dagger", "Dagger", damage=5, coating=Dose("Sleeping", 3))
    return played(tides(), AddFoes(replace(blank_foe("Thug"), gear=(club, dagger)), hidden=hidden))


@pytest.mark.parametrize(
    ("weapon", "health", "poisoned"), [("", 12, 0), ("with dagger", 9, 1), ("barehanded", 13, 0)]
)
def test_a_fixed_foe_hits_with_the_weapon_named(weapon, health, poisoned):
    session = say(armed(), f"thug attacks ang {weapon} = 1", "apply")
    anghor = session.creature("anghor")
    assert (anghor.health, len(anghor.statuses_of(EXPOSURE))) == (health, poisoned)
    assert (
        say(armed(), f"thug attacks ang {weapon} = 6", "again = 1", "apply").creature("anghor").health
        == health
    )


@pytest.mark.parametrize("line", ["ang resists", "poison ang sleeping 3"])
def test_the_poison_of_a_hidden_foe_is_secret_until_the_foe_is_seen(line):
    hit = say(armed(hidden=True), "thug attacks ang with dagger = 1", "apply")
    session = say(hit, f"{line} = 666 1111 11", "round", "round")
    assert table_view(session) == table_view(hit)
    assert not any("poison" in (entry.for_players or "") for entry in session.log)
    assert table_view(say(session, "reveal thug")).characters[0].ailments == ("Dazed 2", "Sleeping poison")
    assert not say(hit, "reveal thug", line).check.secret
