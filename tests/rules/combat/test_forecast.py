"""Small fights whose answers can be worked out, and the promises that every forecast keeps."""

from math import sqrt

import pytest
from msgspec.structs import replace

from gmtool.dice.amounts import parse_amount
from gmtool.errors import Refusal
from gmtool.model.ability import Ability, Dose, Effect, Expense
from gmtool.model.check import Side
from gmtool.model.creature import Character, Foe, Item, Training
from gmtool.model.fight import Encounter, Squad
from gmtool.model.status import Status, Tick
from gmtool.rules.combat.fights import StartFight
from gmtool.rules.combat.forecast import report
from gmtool.rules.combat.forecast.choices import wants_push
from gmtool.rules.combat.forecast.matchup import Tactics, enemy_counts, matchup_of, staged, varied
from gmtool.rules.combat.forecast.moves import Playbook
from gmtool.rules.combat.forecast.plans import KeptPlans
from gmtool.rules.combat.forecast.results import Totals, play_fights
from gmtool.rules.combat.forecast.skirmish import MOST_ROUNDS, Skirmish
from gmtool.rules.combat.turns import SetActionsLeft
from gmtool.rules.creatures.trackers import AdjustTracker
from gmtool.rules.procedures.check import RollCheck
from gmtool.storage.rulesets import BUILT_IN, starting_points
from gmtool.storage.samples import sample_session
from tests.support import magitech, newcomers, played, played_all, tides, with_house_rules

FOES_FIRST, RECKLESS = Tactics(first="foes"), Tactics(reckless=True)
# Nobody's dice reach it.
SURE = 99
ZAP = Ability("zap", "Zap", targets="one", effect=Effect(1))


def hero(game=magitech, health=1, dice=2, **fields):
    """Every roll has `dice` dice before penalties. In Magitech each succeeds one time in three."""
    attributes = {attribute.name: dice for attribute in game().ruleset.attributes}
    fields = {"id": "hero", "name": "Hero", "actions": 1, "attributes": attributes, **fields}
    return Character(maxima={"health": health}, **fields)


def foe(health=1, **fields):
    return Foe(**{"id": "foe", "name": "Foe", "maxima": {"health": health}, "actions": 1, **fields})


def duel(party, enemy, game=magitech, count=1, reserve=False):
    party = party if isinstance(party, tuple) else (party,)
    encounter = Encounter("duel", "Duel", (Squad(enemy.id, count, reserve=reserve),))
    return replace(game(), characters=party, library=(enemy,), encounters=(encounter,))


def matchup(session, tactics=None):
    return matchup_of(session, None if session.fight else session.encounters[0], tactics or Tactics())


def forecast(session, fights=3, tactics=None, seed=1):
    asked = matchup(session, tactics)
    return play_fights(Playbook(staged(asked)), asked.tactics, seed, range(fights))


def near(chance, fights):
    return pytest.approx(chance, abs=3.5 * sqrt(chance * (1 - chance) / fights))


@pytest.mark.parametrize("tactics", [Tactics(), FOES_FIRST])
def test_a_duel_to_the_first_hit(tactics):
    hits, is_hit = 5 / 9, 4 / 9
    ends = 1 - (1 - hits) * (1 - is_hit)
    wins = hits / ends * (1 - is_hit if tactics.first == "foes" else 1)
    totals = forecast(duel(hero(), foe()), 1500, tactics)
    assert totals.wins == near(wins, 1500)
    assert totals.share(totals.rounds) == pytest.approx(1 / ends, abs=0.06)
    assert totals.down == {0: totals.verdicts["won"], 1: totals.verdicts["lost"]}
    assert totals.margin == pytest.approx(1.96 * sqrt(wins * (1 - wins) / 1500), abs=0.002)


def test_a_reckless_push_is_one_more_chance_and_costs_stress():
    session = duel(hero(tides, dice=1, skills={"Melee": Training(1)}), foe(attack=SURE, damage=9), tides)
    # A push rerolls a 2 to 5, and there is none if both dice show 1.
    fails, fails_again = (5 / 6) ** 2, (1 / 6 + 4 / 6 * 5 / 6) ** 2
    cautious, reckless = forecast(session, 1000), forecast(session, 1000, RECKLESS)
    assert cautious.wins == near(1 - fails, 1000)
    assert reckless.wins == near(1 - fails_again, 1000)
    assert reckless.costs["trackers", "Stress"] > cautious.costs["trackers", "Stress"]


@pytest.mark.parametrize(("armor", "lost"), [(0, 12), (1, 8), (3, 0)])
def test_armor_comes_off_every_hit(armor, lost):
    mail = Item("mail", "Mail", armor, armor, is_armor=True, worn=True)
    session = duel(hero(health=20, dice=0, abilities=(ZAP,), gear=(mail,)), foe(5, attack=SURE, damage=3))
    totals = forecast(session, 1)
    assert (totals.wins, totals.rounds, totals.costs["trackers", "Hit points"]) == (1, 5, lost)


def test_the_house_rule_rolls_armor():
    mail = Item("mail", "Mail", 2, 2, is_armor=True, worn=True)
    session = duel(hero(dice=0, abilities=(ZAP,), gear=(mail,)), foe(attack=SURE))
    assert forecast(session, 20, FOES_FIRST).wins == 1
    assert forecast(with_house_rules(session, armor_is_rolled=True), 600, FOES_FIRST).wins == near(5 / 9, 600)


def test_damage_dice_are_thrown():
    blast = replace(ZAP, effect=Effect(parse_amount("1d6")))
    assert forecast(duel(hero(dice=0, abilities=(blast,)), foe(5, attack=SURE)), 600).wins == near(1 / 3, 600)


def test_a_status_ticks_as_rounds_start():
    burning = Status("", "Burning", tick=Tick("health"), rounds=3)
    torch = replace(ZAP, uses_per_rest=1, effect=Effect(status=burning))
    totals = forecast(duel(hero(dice=0, abilities=(torch,)), foe(3, attack=0)), 1)
    assert (totals.wins, totals.rounds, totals.costs["uses", "Zap"]) == (1, 4, 1)


def test_poison_is_resisted_and_then_runs():
    bite = Ability("bite", "Bite", uses_per_rest=1, effect=Effect(poison=Dose("Sleeping", 4)))
    totals = forecast(duel(hero(tides, 9, dice=0), foe(damage=0, abilities=(bite,)), tides), 1)
    # With no dice to resist it: Dazed at once, in round 3 and in round 5.
    assert (totals.verdicts, totals.rounds, totals.costs["trackers", "Dazed"]) == ({"lost": 1}, 5, 3)


def test_what_runs_out_is_not_used_and_a_fight_that_cannot_end_is_cut_off():
    zap, cells = replace(ZAP, costs=(Expense("Cells"),)), Item("cells", "Cells", quantity=2)
    session = duel(hero(dice=0, abilities=(zap,), gear=(cells,)), foe(3, attack=0))
    totals, lineups = forecast(session, 2), report.lineups_of(matchup(session))
    assert (totals.wins, totals.cut_off, totals.costs["items", "Cells"]) == (0, 1, 4)
    assert report.word_for(lineups, totals) == "Endless"
    assert report.cut_off_text(totals) == "100% of the fights did not end, and were cut off."


def test_healing_that_keeps_up_for_ever_is_cut_off_too():
    troll = foe(5, attack=0, statuses=(Status("heals", "Regrowth", tick=Tick("health", -1)),))
    totals = forecast(duel(hero(dice=0, abilities=(ZAP,)), troll), 1)
    assert (totals.cut_off, totals.rounds) == (1, MOST_ROUNDS)


def test_one_who_is_healed_has_still_gone_out_and_the_cautious_heal_sooner():
    mend = Ability("mend", "Mend", targets="one", uses_per_rest=1, effect=Effect(healing=4))
    session = duel(hero(health=4, dice=0, actions=2, abilities=(ZAP, mend)), foe(5, attack=SURE))
    assert forecast(session, 1).costs["uses", "Mend"] == 1
    assert forecast(session, 1, RECKLESS).costs["uses", "Mend"] == 0
    medic = hero(id="medic", name="Medic", dice=0, abilities=(mend,))
    fallen = hero(dice=0, abilities=(ZAP,), levels={"health": 0})
    totals = forecast(duel((fallen, medic), foe(attack=SURE)), 1)
    assert (totals.wins, totals.rounds, totals.down) == (1, 1, {1: 1})


@pytest.mark.parametrize(("targets", "rounds"), [("one", 4), ("several", 2), ("zone", 1)])
def test_abilities_reach_as_many_as_they_may(targets, rounds):
    session = duel(hero(dice=0, abilities=(replace(ZAP, targets=targets),)), foe(attack=0), count=4)
    assert forecast(session, 1).rounds == rounds


def test_allies_fight_and_reserves_join_late():
    session = duel(hero(health=20, dice=0, abilities=(ZAP,)), foe(4, attack=0))
    late, friend = (
        foe(id="late", name="Late", attack=SURE, maxima={"health": 5}),
        foe(id="friend", ally=True, abilities=(ZAP,), attack=0),
    )
    squads = (Squad("foe"), Squad("late", reserve=True))
    session = replace(session, library=(*session.library, late, friend))
    totals = forecast(replace(session, encounters=(Encounter("a", "A", squads),)), 1)
    # It strikes in rounds 3 to 8.
    assert (totals.rounds, totals.costs["trackers", "Hit points"]) == (9, 6)
    assert (
        forecast(
            replace(session, encounters=(Encounter("a", "A", (Squad("foe"), Squad("friend"))),)), 1
        ).rounds
        == 2
    )


def test_the_running_fight_is_taken_as_it_stands():
    session = played(duel(hero(dice=0, abilities=(ZAP,)), foe(3, attack=SURE)), StartFight("duel"))
    assert forecast(session).wins == 0
    session = played(session, AdjustTracker((session.foes[0].id,), "health", -2))
    assert forecast(session).wins == 1
    assert forecast(played(session, SetActionsLeft(("hero",), 0))).wins == 0


def test_a_hit_that_waits_is_dealt_first():
    session = played(duel(hero(), foe(attack=SURE)), StartFight("duel"))
    session = played_all(session, (RollCheck(Side("hero", "Melee"), target=session.foes[0].id), "66"))
    assert forecast(session, 10, FOES_FIRST).wins == 1


def test_one_more_or_fewer():
    session = sample_session("tides")
    for asked in (matchup(session), matchup(played(session, StartFight("ferry")))):
        counts = {change: enemy_counts(staged(one)) for change, one in varied(asked, "Bandit").items()}
        assert [(counts[change]["Bandit"], counts[change].total()) for change in (1, -1)] == [(4, 6), (2, 4)]
    assert list(varied(matchup(duel(hero(), foe())), "Foe")) == [1]


def test_a_person_fights_as_they_are_and_there_is_only_one():
    session = duel(hero(dice=0, abilities=(ZAP,)), foe(attack=0))
    captain, witness = foe(9, id="captain", name="Captain", attack=0, levels={"health": 3}), foe(id="witness")
    session = replace(
        session,
        people={"captain": captain, "witness": witness},
        scene=replace(session.scene, people=("witness",)),
        encounters=(Encounter("a", "A", (Squad("foe"), Squad("captain"))),),
    )
    for state in (session, played(session, StartFight("a"))):
        assert forecast(state, 1).rounds == 4
        assert report.lineups_of(matchup(state)).people == ("Captain",)
        changed = varied(matchup(state), "Captain")
        assert {change: enemy_counts(staged(one)) for change, one in changed.items()} == {-1: {"Foe": 1}}


def test_a_station_takes_the_action_of_its_crew_and_falls_silent_with_the_ship():
    cannon = replace(ZAP, name="Cannon", skill="Gunnery", crew="hero", effect=Effect(9))
    ship = foe(id="ship", name="Ship", ally=True, attack=0, actions=5, abilities=(cannon,))
    session = replace(
        duel(hero(dice=60), foe(27, attack=0)),
        people={"ship": ship},
        encounters=(Encounter("a", "A", (Squad("foe"), Squad("ship"))),),
    )
    assert forecast(session, 1).rounds == 3
    assert report.lineups_of(matchup(session)).left_out == ("the shelter of being aboard", "fleeing")
    assert forecast(replace(session, people={"ship": replace(ship, levels={"health": 0})}), 1).rounds == 27


def test_a_huge_pool_attacks_a_huge_defense():
    assert forecast(duel(hero(dice=90), foe(attack=0, defense=25))).wins == 1


def test_a_fight_needs_two_sides():
    with pytest.raises(Refusal, match="needs a party"):
        forecast(duel(hero(away=True), foe()))
    with pytest.raises(Refusal, match="needs foes"):
        forecast(duel(hero(), foe(ally=True)))


def test_what_is_left_out_is_named():
    abilities = (Ability("fly", "Fly"), replace(ZAP, costs=(Expense("Mana"),)))
    talents = (Status("a", "Rage", modifier=1, optional=True), Status("b", "Hide", armor=1))
    lineups = report.lineups_of(matchup(duel(hero(abilities=abilities, talents=talents), foe(notes="Runs"))))
    assert report.left_out_text(lineups) == (
        "Left out: Hero’s Fly; Hero’s Zap (too little Mana); Hero’s Rage; what the notes say; fleeing."
    )


@pytest.mark.parametrize(
    ("lost", "felled", "word"),
    [
        (0, 0, "Easy"),
        (1, 10, "Easy"),
        (1, 11, "Fair"),
        (5, 50, "Fair"),
        (9, 59, "Dangerous"),
        (31, 31, "Deadly"),
    ],
)
def test_the_word(lost, felled, word):
    totals = Totals(100)
    totals.verdicts.update(won=100 - lost, lost=lost)
    totals.down.update({0: 100 - felled, 1: felled})
    assert report.word_for(report.lineups_of(matchup(duel(hero(), foe()))), totals) == word


@pytest.mark.parametrize(
    ("game", "levels", "wins", "tables"),
    [
        # Might is worn down from 3 dice to 1, and Brawl gives 2.
        ("attrition", {"Might": 1}, 1 - (5 / 6) ** 3, {"Injuries": (5 / 6) ** 3}),
        ("dread", {"Stress": 2}, 1 - (5 / 6) ** 7, {"Panic": 1 - (5 / 6) ** 2}),
        # A d10 and a d8.
        ("steps", {}, 1 - 5 / 10 * 5 / 8, {}),
    ],
)
def test_one_blow_in_each_starting_point(game, levels, wins, tables):
    session = newcomers(game)
    ada = replace(session.characters[0], actions=1, levels=levels)
    session = duel(ada, foe(attack=0, abilities=(replace(ZAP, effect=Effect(SURE)),)), lambda: session)
    totals = forecast(session, 1000)
    assert totals.wins == near(wins, 1000)
    rolled = report.mean_costs(session.ruleset, totals)["tables"]
    assert rolled == {name: near(chance, 1000) for name, chance in tables.items()}
    left_out = report.lineups_of(matchup(session)).left_out
    assert left_out == (*(f"what the {name} table says" for name in tables), "fleeing")


def test_nobody_pushes_with_banes_that_would_put_them_out():
    session = played(newcomers("attrition"), StartFight("e0"))
    attack = RollCheck(Side("ada", "Brawl"), target=session.foes[0].id)
    for faces, pushes in (("122 22", True), ("112 22", False)):
        rolled = played_all(session, (attack, faces))
        assert wants_push(rolled, rolled.check, 0, reckless=True) is pushes


def fights_of_every_game():
    for game in BUILT_IN:
        session = with_house_rules(sample_session(game), conditions_cost_dice=True)
        yield from (pytest.param(session, one, id=one.id) for one in session.encounters)
    for game in starting_points():
        yield pytest.param(session := newcomers(game), session.encounters[0], id=game)


@pytest.mark.parametrize(("session", "encounter"), list(fights_of_every_game()))
def test_neither_batches_nor_kept_plans_nor_silence_change_a_fight(session, encounter, monkeypatch):
    start = staged(matchup_of(session, encounter, RECKLESS))
    whole = play_fights(Playbook(start), RECKLESS, 7, range(6))
    assert whole.rolls > 30 and not whole.cut_off
    assert whole != play_fights(Playbook(start), RECKLESS, 8, range(6))
    monkeypatch.setattr(KeptPlans, "plan", lambda _, session, command: command.plan(session))
    monkeypatch.setattr(Skirmish, "is_watched", True)
    late, early = (play_fights(Playbook(start), RECKLESS, 7, part) for part in (range(2, 6), range(2)))
    assert early + late == whole


def test_edits_that_cannot_change_the_fight_leave_the_matchup_equal():
    session = sample_session("tides")
    renamed = replace(session.encounters[0], name="Another name", notes="Other notes")
    assert matchup(replace(session, title="New", encounters=(renamed,))) == matchup(session)
    assert matchup(played(session, AdjustTracker(("anghor",), "health", -1))) != matchup(session)
