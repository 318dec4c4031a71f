"""Groups, healing, poison, disguise, mending and time, as Tides has them."""

import pytest

from gmtool.control.controller import Controller
from gmtool.errors import Refusal
from gmtool.model.check import Side
from gmtool.rules.campaign.game_time import AdvanceTime, clock_text
from gmtool.rules.checks.push import Push
from gmtool.rules.checks.results import results
from gmtool.rules.combat.fights import StartFight
from gmtool.rules.creatures.beliefs import as_believed
from gmtool.rules.creatures.items import AdjustGear
from gmtool.rules.creatures.standing import out_word
from gmtool.rules.creatures.statuses import Afflict
from gmtool.rules.engine.play import Question
from gmtool.rules.procedures.disguise import RollDisguise, RollObserver
from gmtool.rules.procedures.groups import RollGroup, RollLead, SupportFirst
from gmtool.rules.procedures.healing import RollHealing
from gmtool.rules.procedures.mending import RollMending
from gmtool.rules.procedures.poison import Antidote, RollPoison
from tests.support import conditions_of, edited, outcome, passes, played, played_all, tides

ROUND = AdvanceTime("round")


def climbers(*ids):
    return tuple(Side(one, "Athletics") for one in ids)


def test_the_weak_link_is_found_with_the_final_pool():
    members = (Side("anghor", "Athletics", modifier=-5), *climbers("mirel", "zoe"))
    session = played(tides(), RollGroup("weak_link", members), "6")
    assert [roll.side.actor for roll in session.check.rolls] == ["anghor"]


def test_with_no_help_each_stands_alone():
    session = played(tides(), RollGroup("no_help", climbers("anghor", "mirel")), "6661 11 11 1")
    assert passes(session) == [True, False]


def test_each_helpers_success_is_a_die_for_the_lead():
    session = played_all(
        tides(), (RollGroup("helping_hand", climbers("anghor", "mirel", "zoe")), "66 1 61"), RollLead()
    )
    assert [group.count for group in session.check.rolls[0].pool] == [4, 5]
    with pytest.raises(Refusal, match="at most 2 helpers"):
        played(tides(), RollGroup("helping_hand", climbers("anghor", "mirel", "zoe", "tamsin")))


def test_support_passes_only_the_surplus():
    session = played(tides(), RollGroup("support", climbers("anghor", "mirel", "zoe")), "6611 11 11 1 11")
    assert passes(session) == [True, True, False]
    assert passes(played(session, SupportFirst(2))) == [True, False, True]


def heal(focus, patient="anghor"):
    return RollHealing(Side("tamsin", focus=focus), patient)


def successes(count, dice):
    return "6" * count + "3" * (dice - count)


@pytest.mark.parametrize(
    ("focus", "dice", "count", "tracker", "level"),
    [
        ("Restoration", 7, 2, "health", 8),
        ("Restoration", 7, 5, "health", 14),
        ("Catharsis", 7, 2, "Stress", 1),
        ("Clarity", 7, 2, "Dazed", 2),
        ("Clarity", 7, 5, "Dazed", 1),
        ("Repose", 6, 6, "Exhaustion", 0),
        ("Courage", 6, 3, "Fear", 1),
    ],
)
def test_each_cure(focus, dice, count, tracker, level):
    hurt = edited(tides(), "anghor", health=2, stress=3, conditions={"Dazed": 2, "Exhaustion": 2, "Fear": 2})
    assert played(hurt, heal(focus), successes(count, dice)).creature("anghor").level(tracker) == level


def test_healing_follows_the_push():
    hurt = edited(tides(), "anghor", health=2)
    session = played_all(hurt, (heal("Restoration"), successes(1, 7)), (Push(), successes(2, 6)))
    assert session.creature("anghor").health == 11


def test_healing_is_once_per_patient_and_shift_even_after_a_failure():
    session = played_all(tides(), (heal("Restoration"), successes(0, 7)), AdvanceTime("stretch"))
    with pytest.raises(Refusal, match="once per patient and shift"):
        played(session, heal("Catharsis"))
    assert len(played(session, heal("Catharsis", "mirel")).healings) == 2
    assert len(played_all(session, AdvanceTime("shift"), heal("Catharsis")).healings) == 1


def poisoning(name, wins=True, **options):
    return RollPoison(Side("anghor"), name, 2, **options), "61 1111 11" if wins else "61 6611 11"


def test_purification_ends_the_poison_first_and_heals_nothing():
    session = played_all(
        tides(), Afflict("anghor", "curse"), poisoning("Lethal"), (heal("Purification"), successes(1, 6))
    )
    anghor = session.creature("anghor")
    assert ([one.kind for one in anghor.afflictions], anghor.health) == (["curse"], 13)


def test_the_worked_sleeping_poison():
    session = played_all(tides(), StartFight(), ROUND, poisoning("Sleeping"))
    levels = {}
    for _ in range(6):
        levels[session.fight.round] = session.creature("anghor").level("Dazed")
        session = played(session, ROUND)
    assert levels == {2: 1, 3: 1, 4: 2, 5: 2, 6: 3, 7: 3}
    anghor = session.creature("anghor")
    assert (out_word(session, anghor), anghor.afflictions) == ("unconscious", ())


@pytest.mark.parametrize(
    ("name", "tracker", "once", "twice"),
    [("Lethal", "health", 13, 12), ("Paralyzing", "Exhaustion", 1, 2), ("Hallucinogenic", "Fear", 1, 2)],
)
def test_a_poison_gives_one_dose_and_more_only_if_it_won(name, tracker, once, twice):
    def level(*steps):
        return played_all(tides(), *steps, ROUND).creature("anghor").level(tracker)

    assert level(poisoning(name, wins=False)) == once
    assert level(poisoning(name)) == twice
    assert level(poisoning(name), Antidote("anghor")) == once


def test_a_poison_wins_ties_is_never_pushed_and_can_be_fought_off():
    session = played(tides(), RollPoison(Side("anghor"), "Lethal", 2), "63 6333 33")
    assert session.creature("anghor").afflictions
    with pytest.raises(Refusal, match="never pushed"):
        played(session, Push(0))
    anghor = played(session, Push(), "622 22").creature("anghor")
    assert (anghor.afflictions, anghor.health) == ((), 13)


def test_the_same_poison_does_not_stack():
    assert (
        played_all(tides(), poisoning("Lethal"), poisoning("Lethal"), ROUND).creature("anghor").health == 11
    )


def test_undo_takes_back_a_round_with_its_doses():
    before = played_all(tides(), StartFight(), poisoning("Lethal"), poisoning("Paralyzing"))
    controller = Controller(before)
    controller.dispatch(ROUND)
    assert conditions_of(controller.session.creature("anghor")) == {"Exhaustion": 2}
    controller.undo()
    assert controller.session == before


def test_skipping_time_asks_what_became_of_a_poison():
    session = played(tides(), *poisoning("Lethal"))
    with pytest.raises(Question) as question:
        played(session, AdvanceTime("shift"))
    cured, ran = (played(session, command).creature("anghor") for _, command in question.value.choices)
    assert (cured.health, cured.afflictions, ran.health, len(ran.afflictions)) == (13, (), 0, 1)


def test_a_secret_poison_never_reaches_the_players():
    session = played_all(tides(), poisoning("Paralyzing", secret=True), ROUND, ROUND)
    anghor = session.creature("anghor")
    assert (out_word(session, anghor), out_word(session, as_believed(anghor))) == ("paralyzed", "")
    assert not any(entry.for_players for entry in session.log)


def test_a_new_shift_ends_the_stretch_and_four_make_a_day():
    session = played_all(tides(), AdvanceTime("stretch"), *[AdvanceTime("shift")] * 4)
    assert clock_text(session) == "Day 2, shift 1, stretch 1"


def test_a_disguise_needs_its_highest_tier_and_observers_win_ties():
    session = played(tides(), RollDisguise(Side("zoe"), ("Other gender", "Other kin")), "666 11")
    assert results(session.check)[0][:2] == (3, 3)
    look = RollObserver(Side("anghor"), "zoe")
    assert passes(played(session, look, "666 1"))[0]
    assert passes(played(session, RollObserver(Side(fixed=3), "zoe")))[0]
    with pytest.raises(Refusal, match="nobody checks again"):
        played_all(session, (look, "661 1"), look)


def test_mending_goes_by_material_up_to_the_original_bonus():
    damaged = played(tides(), AdjustGear("anghor", "longsword", -1))
    mend = RollMending(Side("tamsin"), "anghor", "longsword", has_tools=False)
    session, _, warnings, *_ = outcome(damaged, mend, "66")
    assert (session.check.rolls[0].side.focus, warnings) == ("Blacksmithing", ("Mending needs tools.",))
    assert session.creature("anghor").gear[0].bonus == 2
    with pytest.raises(Refusal, match="stays broken"):
        played_all(damaged, AdjustGear("anghor", "longsword", -1), mend)
