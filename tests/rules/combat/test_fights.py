import pytest
from msgspec.structs import replace

from gmtool.errors import Refusal
from gmtool.model.ability import Dose
from gmtool.model.check import Side
from gmtool.model.status import EXPOSURE
from gmtool.rules.campaign.game_time import AdvanceTime
from gmtool.rules.checks.benefits import SpendSuccess
from gmtool.rules.checks.hits import ApplyDamage
from gmtool.rules.checks.push import Push
from gmtool.rules.checks.results import results
from gmtool.rules.combat.fights import PauseFight, ResumeFight, StartFight
from gmtool.rules.combat.foes import RevealFoes
from gmtool.rules.creatures.items import AdjustGear
from gmtool.rules.creatures.standing import out_word
from gmtool.rules.creatures.trackers import AdjustTracker
from gmtool.rules.procedures.check import RollCheck
from gmtool.rules.procedures.opposed import RollOpposed
from gmtool.rules.procedures.poison import CoatWeapon, RollPoison
from gmtool.rules.procedures.split import RollSplit
from gmtool.table.build import table_view
from tests.phrases.playing import refusal, request_of, say
from tests.support import (
    dice_from,
    edited,
    first_hit,
    foe_id,
    magitech,
    outcome,
    played,
    played_all,
    tides,
    with_foes,
    with_house_rules,
)

BLADES = Side("anghor", "Melee", "Blades")


def against(library_id, session=None):
    session = with_foes(played(session or tides(), StartFight()), library_id)
    return session, session.foes[0].id


def left(session, creature_id):
    return session.fight.combatant(creature_id).actions_left


def told(before, after):
    return [entry.for_players for entry in list(after.log)[len(before.log) :] if entry.for_players]


@pytest.mark.parametrize(("faces", "damage"), [("6111 111 11", None), ("6611 111 11", 2), ("6661 811 11", 4)])
def test_an_attack_meets_the_foes_number_and_extras_add_damage(faces, damage):
    session, troll = against("troll")
    session = played(session, RollCheck(BLADES, target=troll), faces)
    hit = first_hit(session, session.check, 0)
    assert (hit and hit.proposal, left(session, "anghor")) == (damage, 1)


def test_damage_is_applied_once_and_ends_the_roll():
    session, troll = against("troll")
    session = played_all(
        session, (RollCheck(BLADES, target=troll), "6666 222 22"), SpendSuccess("Haste"), ApplyDamage()
    )
    assert session.creature(troll).health == 13
    for command in (ApplyDamage(), Push(), SpendSuccess("Extra damage", refund=True)):
        with pytest.raises(Refusal, match=r"damage|No hit"):
            played(session, command)


def test_a_weapon_that_breaks_on_the_push_still_lands_its_blow():
    session, bandit = against("bandit")
    session = played_all(session, (RollCheck(BLADES, target=bandit), "6111 111 22"), (Push(), "11"))
    assert first_hit(session, session.check, 0).proposal == 2


@pytest.mark.parametrize(("faces", "health"), [("661", 9), ("611", 7)])
def test_a_player_defends_by_meeting_the_foes_number_at_no_action(faces, health):
    session, archer = against("archer")
    session = played(session, RollCheck(Side(archer), target="mirel"), faces)
    if first_hit(session, session.check, 0):
        session = played(session, ApplyDamage())
    assert (session.creature("mirel").health, left(session, "mirel"), left(session, archer)) == (health, 2, 1)


def test_a_player_wins_a_tie_against_a_fixed_initiator():
    session, bandit = against("bandit")
    session = played(session, RollOpposed(Side(bandit, "Perception"), Side("mirel", "Athletics")), "61 1")
    assert [result.passed for result in results(session.check)] == [False, True]


def test_the_defense_bonus_helps_one_defense_only():
    session, captain = against("captain", edited(tides(), "mirel", defense_dice=1, bonus_dice=1))
    split = RollSplit(Side(captain, "Melee", "Blades"), targets=("mirel", "mirel"))
    session = played(session, split)
    assert [sum(group.count for group in roll.pool) for roll in session.check.rolls[2:]] == [5, 3]
    assert dice_from(session.creature("mirel"), "Defense bonus") == 0


@pytest.mark.parametrize(
    ("faces", "strict", "wins"),
    [
        ("6111 11 61 1", False, True),
        ("6111 11 66 1", False, False),
        ("1111 11 11 1", False, True),
        ("1111 11 11 1", True, False),
        ("6111 11 61 1", True, True),
    ],
)
def test_opposed_ties_go_to_the_initiator(faces, strict, wins):
    session = with_house_rules(tides(), initiator_needs_a_success=strict)
    session = played(session, RollOpposed(Side("anghor", "Athletics"), Side("mirel", "Athletics")), faces)
    assert [result.passed for result in results(session.check)] == [wins, not wins]


def test_the_initiator_pushes_first():
    contest = RollOpposed(Side("anghor", "Athletics"), Side("mirel", "Athletics")), "3333 33 33 3"
    assert all(roll.pushed for roll in played_all(tides(), contest, Push(0), Push(1)).check.rolls)
    with pytest.raises(Refusal, match="initiator pushes first"):
        played_all(tides(), contest, Push(1), Push(0))


def test_a_bare_push_is_the_players_even_when_winning():
    session, captain = against("captain")
    session = played_all(session, (RollCheck(BLADES, target=captain), "6333 333 33 333 33"), Push())
    assert [roll.pushed for roll in session.check.rolls] == [True, False]


def test_a_repeated_action_warns_and_offers_the_split_until_the_next_round():
    session, bandit = against("bandit")
    attack = RollCheck(BLADES, target=bandit)
    session = played(session, attack)
    assert attack.plan(session).offers_split
    assert outcome(session, attack).warnings[0].startswith("Split dice")
    assert not outcome(played(session, AdvanceTime("round")), attack).warnings


def test_a_split_costs_two_actions_and_each_hit_adds_the_weapon():
    session, troll = against("troll")
    split = RollSplit(BLADES, (2, 1, 1), targets=(troll, troll))
    session = played_all(session, (split, "66 1 1 66 11 1"), ApplyDamage(), ApplyDamage())
    assert (session.creature(troll).health, left(session, "anghor")) == (12, 0)


def test_at_no_health_a_character_is_down_but_not_dead():
    session = played(tides(), AdjustTracker(("mirel",), "health", -50))
    assert (session.creature("mirel").health, out_word(session, session.creature("mirel"))) == (0, "down")


def test_a_coating_survives_a_miss_and_goes_with_damage_or_the_stretch():
    session, bandit = against("bandit")
    attack, dose = RollCheck(BLADES, target=bandit), Dose("Lethal", 4)
    session = played_all(session, CoatWeapon("anghor", "longsword", dose), (attack, "1111 111 11"))
    assert session.creature("anghor").gear[0].coating == dose
    assert played(session, AdvanceTime("stretch")).creature("anghor").gear[0].coating is None
    session = played_all(session, (attack, "6111 111 11"), ApplyDamage())
    [waiting] = session.creature(bandit).statuses_of(EXPOSURE)
    assert (session.creature("anghor").gear[0].coating, waiting.subject, waiting.strength) == (
        None,
        "Lethal",
        4,
    )


def test_the_players_learn_nothing_of_a_foes_gear_or_numbers():
    before, captain = against("captain")
    after = played_all(
        before,
        CoatWeapon(captain, "cutlass", Dose("Sleeping", 4)),
        AdjustGear(captain, "cutlass", -1),
        AdjustTracker((captain, "zoe"), "health", -1),
        (RollCheck(Side(captain, "Melee", "Blades"), target="mirel"), "6111 111 1 111"),
        ApplyDamage(),
    )
    assert told(before, after) == [
        "Zoë: −1 Stamina",
        "Woman in a red coat attacks Mirel: 1 success. Mirel rolls Mobility: 0 successes."
        " Woman in a red coat wins",
        "Mirel takes 3 damage from Woman in a red coat",
    ]


def test_neither_damage_nor_poison_tells_the_players_a_foes_values():
    session, troll = against("troll")
    before = played_all(
        session, (RollPoison(Side(troll), "Lethal", 1), "6"), (RollCheck(BLADES, target=troll), "6666 111 11")
    )
    assert told(before, played_all(before, ApplyDamage(), AdvanceTime("stretch", "ran")))[:2] == [
        "Weir Troll takes damage from Anghor",
        "Weir Troll: Lethal poison",
    ]


def test_a_coating_dries_in_a_paused_fight_too():
    session, captain = against("captain")
    session = played_all(
        session, CoatWeapon(captain, "cutlass", Dose("Lethal", 4)), PauseFight(), AdvanceTime("shift")
    )
    assert session.paused_fights[0].foes[0].gear[0].coating is None


def test_public_numbers_follow_the_order_of_revealing():
    session = played(tides(), StartFight("ferry"))
    third, first = foe_id(session, "Bandit 3"), foe_id(session, "Bandit 1")
    session = played(session, RevealFoes((third,)))
    assert session.creature(third).public_label == "Bandit"
    session = played(session, RevealFoes((first,)))
    assert [session.creature(one).public_label for one in (third, first)] == ["Bandit 1", "Bandit 2"]
    assert session.library == tides().library


def test_starting_another_fight_pauses_the_first():
    first = played_all(tides(), StartFight("ferry"), AdvanceTime("round"))
    session = played_all(first, StartFight("chapel"), ResumeFight(first.fight.id))
    assert (session.fight, len(session.paused_fights)) == (first.fight, 1)


def test_adding_foes_starts_a_fight_if_none_is_running():
    session = say(tides(), "add 2 bandit")
    assert (len(session.fight.combatants), [foe.hidden for foe in session.foes]) == (6, [True, True])
    assert [entry.for_players for entry in session.log] == [None]
    assert say(session, "add troll").fight.id == session.fight.id


def test_a_split_rolled_again_keeps_the_need_of_each_target():
    session = say(tides(), "add bandit", "add troll", "split ang blades at bandit, troll", "again")
    assert [roll.need for roll in session.check.rolls] == [1, 2]


def test_a_defended_attack_can_be_rolled_again_in_a_game_with_no_opposed_rolls():
    session = replace(magitech(), ruleset=replace(magitech().ruleset, procedures=()))
    session = say(session, "add marine", "marine attacks kessa", "again = 111111 111")
    assert (session.check.rolls[1].side.skill, results(session.check)[0].passed) == ("Athletics", False)
    assert "no opposed rolls" in refusal(session, "kessa ranged vs marine athletics")


@pytest.mark.parametrize("line", ["end fight", "remove captain"])
def test_the_gm_is_offered_the_wounds_of_a_foe_that_leaves_unseen(line):
    session = say(tides(), "fight ambush", "captain attacks ang got 0 9", "apply 14")
    left = outcome(session, request_of(session, line))
    [(_, answer)] = left.offers[0].choices
    assert table_view(left.session).characters[0].health == 14
    assert table_view(played(left.session, answer)).characters[0].health == 0


def test_a_person_and_foes_of_the_same_name_get_a_number_each():
    session = say(tides(), "fight", "person Stranger", "join stranger", "reveal stranger")
    session = say(session, "add 2 bandit", "alias bandit 1 Stranger", "alias bandit 2 Stranger", "reveal all")
    assert sorted(foe.public_label for foe in session.foes) == ["Stranger 1", "Stranger 2", "Stranger 3"]
