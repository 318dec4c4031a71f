"""Edits to a draft of the game, and a trial of it."""

import pytest
from msgspec.structs import replace

from gmtool.dice.die import Die
from gmtool.dice.sources import TypedDice
from gmtool.errors import Refusal
from gmtool.model.revision import Rename, Revision
from gmtool.model.ruleset import Skill
from gmtool.rules.game.editing import (
    placed_faults,
    with_faces,
    with_name,
    with_own_score,
    with_ruleset,
    with_sides,
    without,
)
from gmtool.rules.game.references import LISTS, things, with_value
from gmtool.rules.game.trial import Trial, TrialSheet
from gmtool.storage.rulesets import blank_game, built_in, game_ids


def draft(game):
    return Revision(built_in(game))


def test_a_thing_is_known_by_its_first_name_however_often_it_is_renamed():
    once = with_name(draft("tides"), ("skills", 0, "specializations", 0), "Fists")
    twice = with_name(with_name(once, ("skills", 0), "Brawl"), ("skills", 0), "Fight")
    assert set(twice.renames) == {
        Rename("skill", "Melee", "Fight"),
        Rename("specialization", "Unarmed Combat", "Fists", "Fight"),
    }
    assert with_name(twice, ("skills", 0), "Melee") == once


def test_a_new_thing_under_a_freed_name_takes_nothing_from_the_old_one():
    moved = with_name(draft("dread"), ("skills", 0), "Fight")
    game = replace(moved.ruleset, skills=(*moved.ruleset.skills, Skill("Brawl", ("Might",))))
    assert with_name(with_ruleset(moved, game), ("skills", 12), "Wrestle").renames == moved.renames
    assert without(moved, ("skills", 0)).renames == ()


def test_an_attribute_takes_the_tracker_of_its_score_along():
    renamed = with_name(draft("attrition"), ("attributes", 0), "Brawn").ruleset
    assert (renamed.attributes[0].condition, renamed.tracker("Brawn").score_of) == ("Brawn", "Brawn")
    assert not placed_faults(renamed)
    assert all(one.name != "Might" for one in without(draft("attrition"), ("attributes", 0)).ruleset.trackers)
    assert not placed_faults(own := with_own_score(blank_game(), 0))
    assert own.tracker(own.condition_of("Body")).score_of == "Body"


@pytest.mark.parametrize(
    ("name", "why"), [(" ", "Give it a name"), ("grace", "is taken"), ("x" * 81, "at most 80")]
)
def test_a_name_that_will_not_do(name, why):
    with pytest.raises(Refusal, match=why):
        with_name(draft("dread"), ("attributes", 0), name)


def test_an_ability_gives_a_status_as_it_now_is():
    old = draft("steps")
    new = with_ruleset(old, with_value(old.ruleset, ("statuses", 0, "modifier"), -3)).ruleset
    assert new.abilities[1].effect.status == new.statuses[0] != old.ruleset.statuses[0]


def test_a_fault_has_the_path_of_its_value():
    assert placed_faults(without(draft("dread"), ("tables", 0)).ruleset) == [
        (("die_kinds", 3, "bane_table"), 'There is no table called "Panic".')
    ]


@pytest.mark.parametrize("game", game_ids())
def test_whatever_is_removed_the_rest_can_be_checked(game):
    for keys in LISTS.values():
        for path, _, _ in list(things(built_in(game), keys))[:5]:
            assert all(fault.path for fault in placed_faults(without(draft(game), path).ruleset))


def test_a_die_has_its_shortest_form():
    assert with_faces([0, 0, 0, 0, 1, 1]) == Die(6, 5)
    assert with_faces([0, 1, 0, 2]).scores == (0, 1, 0, 2)
    assert (with_sides(Die(6, 6), 10), with_sides(Die(6, 6), 4)) == (Die(10, 6), Die(4, 4))


def test_a_trial_plays_by_the_rules_of_a_campaign():
    trial = Trial(built_in("attrition"), TrialSheet("Brawl", 2, 1, 1, None, False, {}, 0, 1))
    assert trial.chances[0].chance == pytest.approx(1 - (5 / 6) ** 4)
    assert trial.obstacle
    trial.roll(TypedDice((1, 3, 1, 4)))
    trial.push(TypedDice((2, 6, 1)))
    assert "1 success" in trial.told[0]
    assert all(cost in trial.told[0] for cost in ("−1 Might", "+1 Resolve", "Gear"))
    assert "One push" in trial.obstacle
