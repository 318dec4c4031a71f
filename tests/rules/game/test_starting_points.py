"""The three starting points, played with real dice."""

from pathlib import Path

import pytest
from msgspec.structs import replace

import gmtool
from gmtool.control.controller import Controller
from gmtool.dice.die import DieKind
from gmtool.dice.pool import notation
from gmtool.dice.sources import RandomDice
from gmtool.model.check import LooseDice
from gmtool.model.ruleset import Pushing
from gmtool.phrases.preview import preview
from gmtool.phrases.reading import parse
from gmtool.rules.campaign.reference import page_text, reference_pages
from gmtool.rules.checks.pool_odds import pool_chances
from gmtool.rules.checks.pool_parts import loose_pool
from gmtool.rules.checks.push import Push, push_obstacle
from gmtool.rules.checks.results import results
from gmtool.rules.checks.stakes import push_stakes
from gmtool.rules.combat.forecast.choices import wants_push
from gmtool.rules.creatures.roster import SaveCharacters
from gmtool.rules.creatures.standing import out_word
from gmtool.storage.exporting.roster import roster_csv
from gmtool.storage.importing.roster import paste_roster
from gmtool.storage.rulesets import built_in, starting_points
from gmtool.storage.session_faults import session_faults
from gmtool.table.build import table_view
from tests.phrases.playing import refusal, request_of, say
from tests.support import newcomers, outcome, played


def play(session, *lines):
    """As the window does, where a line is a throw that has come due if it starts with =."""
    controller, asked = Controller(session, RandomDice(1)), []
    controller.real_dice = True
    controller.dice_wanted.connect(lambda command, pool: asked.append(command))
    controller.refused.connect(lambda refused: pytest.fail(str(refused)))
    for text in lines:
        line = parse(f"roll 1d6 {text}" if text[0] == "=" else text, controller.session)
        controller.dispatch(asked.pop() if text[0] == "=" else line.request, line.dice)
    assert not asked
    return controller.session


def levels(session, *keys):
    return [session.creature("ada").level(key) for key in keys]


def dice(session, line):
    return notation(request_of(session, line).plan(session).check.rolls[0].pool)


@pytest.mark.parametrize("game", starting_points())
def test_each_is_whole_and_is_only_data(game):
    session = newcomers(game)
    assert [one.name for one in session.ruleset.attributes] == ["Might", "Grace", "Wits", "Heart"]
    assert (len(session.ruleset.skills), len(session.library), list(session_faults(session))) == (12, 4, [])
    sources = (path.read_text(encoding="utf-8") for path in Path(gmtool.__file__).parent.rglob("*.py"))
    assert not [text for text in sources if f'"{game}.toml"' in text or f'built_in("{game}' in text]


def test_attrition_rerolls_the_ones_of_skill_dice_and_counts_every_other():
    session = say(newcomers("attrition"), "give ada Axe +2 for brawl", "ada brawl = 163 12 14")
    assert list(map(str, push_stakes(session, session.check, 0).risks)) == [
        "100% to lose Might",
        "100% Axe damaged",
    ]
    session = say(session, "push = 1 16 3")
    assert (
        session.log[-1].text
        == "Ada pushes Brawl: 2 successes, passes, 1 extra; −2 Might, +2 Resolve, Axe damaged"
    )
    assert dice(session, "ada brawl") == "1d6 Might + 2d6 Brawl + 1d6 Axe"
    session = say(session, "ada brawl = 2 22 2", "push = 1 22 2")
    assert (levels(session, "Might", "Resolve"), out_word(session, session.creature("ada"))) == (
        [0, 3],
        "spent",
    )
    assert levels(say(session, "rest"), "Might", "Resolve") == [3, 3]


def test_a_new_score_is_the_new_maximum():
    session = say(newcomers("attrition"), "ada might to 2")
    ada = session.creature("ada")
    session = played(
        session, SaveCharacters((replace(ada, attributes={**ada.attributes, "Might": 5, "Wits": 4}),))
    )
    assert (levels(session, "Might", "Wits"), session.creature("ada").maxima["Might"]) == ([2, 4], 5)


def test_a_secret_loss_of_an_attribute_stays_off_the_table():
    session = say(newcomers("attrition"), "secret ada might to 1")
    assert table_view(session).characters == table_view(newcomers("attrition")).characters
    assert "A secret changes these dice" in preview(session, request_of(session, "ada brawl")).warnings[0]


def test_a_rare_item_adds_a_die_that_scores_several_and_is_never_worn():
    session = say(newcomers("attrition"), "give ada Sunblade +1 for brawl rare d12")
    assert say(session, "ada brawl = 2 2 2 2 2 2 12").check.rolls[0].successes == 4
    session = say(session, "ada brawl = 6 6 6 6 6 6 1", "push = 1")
    assert session.creature("ada").gear[0].bonus == 1
    assert "Put spaces between" in refusal(session, "ada brawl = 22222212")
    assert "“d20” is not understood" in refusal(session, "give ada Rod +1 rare d20")


def test_a_roster_carries_a_rare_die_and_a_worn_attribute():
    session = say(newcomers("attrition"), "give ada Sunblade +1 rare d10", "ada might to 1")
    empty = replace(session, characters=())
    ada = played(
        empty, SaveCharacters(paste_roster(roster_csv(session).decode("utf-8-sig"), empty).characters)
    ).party[0]
    assert (ada.gear[0].rare_die, ada.attributes["Might"], ada.level("Might"), ada.level("Grace")) == (
        10,
        3,
        1,
        2,
    )


def test_going_out_rolls_its_table_for_a_character_only():
    session = play(
        newcomers("attrition"),
        "ada damage 10",
        "= 3",
        "ada damage 1",
        "fight trouble 0",
        "brigand 1 damage 9",
    )
    assert [entry.for_players for entry in session.log if "Injuries" in entry.text] == [
        None,
        "Ada: Injuries: A cracked rib, which makes every climb slow",
    ]
    secret = say(newcomers("attrition"), "secret ada damage 10")
    assert "Injuries" in secret.log[-1].text and secret.log[-1].secret


def test_a_push_in_dread_adds_a_die_of_stress():
    session = say(newcomers("dread"), "ada brawl = 116 23")
    assert table_view(session).last_roll.rolls[0].can_push == 5
    assert list(map(str, push_stakes(session, session.check, 0).risks)) == ["17% Panic"]
    session = say(session, "push = 11 11 6")
    assert (session.check.rolls[0].successes, levels(session, "Stress")) == (2, [1])
    assert dice(session, "ada brawl") == "3d6 Might + 2d6 Brawl + 1d6 Stress"
    session = say(session, "ada brawl = 666 66 6")
    assert not push_obstacle(session, session.check, 0)


def test_a_one_on_a_stress_die_bars_the_push_and_brings_panic():
    session = play(newcomers("dread"), "ada stress +3", "ada brawl = 622 22 114", "= 6")
    assert session.log[-1].text == "Ada: Panic 9: Lets go of whatever is in hand (rolled 1d6: 6, + 3 Stress)"
    assert refusal(session, "push") == "A 1 on the Stress dice bars the push."
    shown = table_view(session).last_roll
    assert (shown.outcome, shown.rolls[0].may_push) == (
        ("Ada: Panic: Lets go of whatever is in hand",),
        False,
    )
    assert [die.state for die in shown.rolls[0].dice[-1].dice] == ["bane", "bane", "miss"]


def test_panic_after_a_push_counts_the_new_stress():
    session = play(newcomers("dread"), "ada stress +1", "ada brawl = 666 66 2", "push = 3 1", "= 6")
    assert session.check.rolls[0].drawn[0].total == 8


def test_panic_is_one_step_with_the_apps_dice_and_is_as_secret_as_its_roll():
    session = say(newcomers("dread"), "ada stress +60", "secret ada brawl")
    assert "Panic" in session.log[-1].text and session.log[-1].secret
    assert table_view(session).last_roll is None


def test_dread_by_its_counts():
    session = say(newcomers("dread"), "ada stress +2")
    assert "bars the push" in refusal(say(session, "ada brawl got 1 banes 1"), "push got 2")
    assert "cannot give 3 banes" in refusal(session, "ada brawl got 1 banes 3")
    assert "at most 5" in refusal(session, "ada brawl got 6 banes 2")
    session = say(session, "ada brawl got 1", "push got 5 banes 3")
    assert levels(session, "Stress") == [3] and "Panic" in session.log[-1].text


def test_steps_has_a_die_for_each_rating():
    session = newcomers("steps")
    assert [dice(session, f"ada {line}") for line in ("brawl", "brawl +1", "brawl -2", "notice")] == [
        "1d10 Might + 1d8 Brawl",
        "1d10 Might + 1d10 Brawl",
        "1d8 Might + 1d6 Brawl",
        "1d8 Wits",
    ]
    assert say(session, "ada brawl = 10 6").check.rolls[0].successes == 3
    assert say(session, "ada brawl -2 = 76").check.rolls[0].successes == 2
    assert dice(say(session, "ada brawl = 10 6", "spend edge"), "ada brawl") == "1d10 Might + 1d10 Brawl"
    assert "like 3a 2s" in refusal(session, "3d")


def test_each_one_in_steps_costs_by_attribute():
    session = newcomers("steps")
    assert levels(say(session, "ada brawl = 1 4", "push = 1"), "health", "Stress") == [4, 0]
    assert levels(say(session, "ada notice +1 = 3 1", "push = 6"), "health", "Stress") == [6, 1]
    assert levels(say(session, "ada brawl got 0", "push got 0 banes 2"), "health", "Stress") == [4, 0]
    assert "no dice to reroll" in refusal(say(session, "ada brawl = 1 6"), "push")


@pytest.mark.parametrize(
    ("ties", "passed"),
    [("initiator", [True, False]), ("responder", [False, True]), ("nobody", [False, False])],
)
@pytest.mark.parametrize("line", ["ada sway vs bo got 1 1", "ada brawl at bo got 1 1"])
def test_the_game_says_who_wins_ties(ties, passed, line):
    session = replace(newcomers("dread"), ruleset=replace(built_in("dread"), ties=ties))
    assert [one.passed for one in results(say(session, line).check)] == passed
    assert results(say(session, "ada sway vs 1 got 1").check)[0].passed


def test_a_push_can_cost_the_party():
    game = built_in("dread")
    session = replace(newcomers("dread"), ruleset=replace(game, push=replace(game.push, tracker="Power")))
    session = say(session, "ada brawl = 222 22", "push = 222 22")
    assert (session.stash.level("Power"), levels(session, "Stress")) == (7, [0])


def pushing_with(tracker, *lines):
    game = built_in("dread")
    session = replace(newcomers("dread"), ruleset=replace(game, push=replace(game.push, tracker=tracker)))
    session = say(session, *lines, "ada brawl = 222 22")
    return session, list(map(str, push_stakes(session, session.check, 0).ruin))


def test_a_push_that_cannot_be_paid_for_says_so_before_and_after():
    session, ruin = pushing_with("Power", "party power -7")
    assert (ruin, outcome(session, Push(), "22222").warnings) == ([], ())
    assert wants_push(session, session.check, 0, reckless=True)
    session, ruin = pushing_with("Power", "party power -8")
    assert ruin == ["100% short of Power"]
    assert outcome(session, Push(), "22222").warnings == ("This costs 1 Power, and Ada has none to spend.",)
    assert not wants_push(session, session.check, 0, reckless=True)


def test_the_stakes_count_the_price_of_the_push_towards_going_out():
    assert pushing_with("health", "ada damage 4")[1] == []
    assert pushing_with("health", "ada damage 5")[1] == ["100% down"]
    game = built_in("steps")
    session = replace(newcomers("steps"), ruleset=replace(game, push=Pushing(1, "health")))
    session = say(session, "ada damage 4", "ada brawl = 2 2")
    # One bane on the d10 or the d8 is enough.
    assert push_stakes(session, session.check, 0).ruin[0].chance == pytest.approx(1 - 9 / 10 * 7 / 8)


def test_the_odds_name_a_tracker_that_banes_cost():
    game = replace(built_in("dread"), die_kinds=(DieKind("attribute", (), ("Power",)),))
    chances = {one.key: one.chance for one in pool_chances(game, *loose_pool(game, LooseDice(2, 0)), 1)}
    assert chances["tracker:power"] == pytest.approx(25 / 36 * 11 / 36)


def test_a_roster_needs_no_health_where_the_game_has_a_usual_one():
    roster = paste_roster("Name,Might,Grace,Wits,Heart\nCy,2,2,2,2", newcomers("dread"))
    assert [(one.health, one.max_health) for one in roster.characters] == [(6, 6)]


@pytest.mark.parametrize(
    ("game", "words"),
    [
        ("attrition", "Attribute bane The attribute goes down by 1. +1 Resolve"),
        ("attrition", "Rare item, d12 d12, a success on 6 or 7, 2 successes on 8 or 9"),
        ("attrition", "Attribute and gear dice that stay Successes and 1s"),
        ("attrition", "Skill and rare dice that stay Successes"),
        ("steps", "Dice that stay Successes and 1s"),
        ("dread", "Roll 1d6 + Stress"),
        ("dread", "It bars the push, and rolls on Panic"),
        ("steps", "−1 Health in a roll of Might or Grace. +1 Stress in a roll of Wits or Heart"),
        ("steps", "a tie goes to the one who responds"),
    ],
)
def test_the_reference_follows(game, words):
    assert words in " ".join(map(page_text, reference_pages(built_in(game), built_in(game).house_rules)))


def test_the_games_tables_are_rolled_by_name():
    assert "twisted knee" in say(newcomers("attrition"), "roll injuries = 4").total.result
    session = newcomers("dread")
    assert "roll Panic for" in refusal(session, "roll panic")
    assert say(session, "roll panic = 9").total.result == "Lets go of whatever is in hand"
    own = say(session, "table Panic says Calm; Calm")
    assert say(own, "roll panic").total.result == "Calm"


def test_the_players_see_which_die_scored_twice():
    [roll] = table_view(say(newcomers("steps"), "ada brawl = 10 7")).last_roll.rolls
    assert [(die.state, die.more) for group in roll.dice for die in group.dice] == [
        ("success", 1),
        ("success", 0),
    ]
