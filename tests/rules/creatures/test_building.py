import pytest
from msgspec.structs import replace

from gmtool.model.creature import Training
from gmtool.rules.creatures.building import building_report
from tests.support import magitech, tides

MASTERY = {"Larceny": Training(expert=True)}


def report(game, **changes):
    return building_report(game().ruleset, replace(game().characters[0], **changes))


@pytest.mark.parametrize("game", [tides, magitech])
def test_the_samples_break_no_rule(game):
    assert not [
        warning for one in game().characters for warning in building_report(game().ruleset, one).warnings
    ]


@pytest.mark.parametrize(("age", "left"), [("Young", 0), ("Adult", 2), ("Old", 4), ("", None)])
def test_points_go_by_age(age, left):
    assert report(tides, age=age).points_left == left


@pytest.mark.parametrize(
    ("game", "changes", "rule"),
    [
        (tides, {"skills": {"Athletics": Training(2)}}, "Archetype"),
        (tides, {"skills": {"Athletics": Training(4, archetype=True)}}, "Starting rank"),
        (tides, {"skills": {"Athletics": Training(6)}, "advanced": True}, "Highest rank"),
        (tides, {"skills": {"Melee": Training(1, ("Blades", "Polearms"))}}, "One specialization per rank"),
        (tides, {"skills": {"Craft": Training(1)}}, "Specialization"),
        (tides, {"skills": {"Arcane": Training(1)}}, "Talents"),
        (tides, {"attributes": {**tides().characters[0].attributes, "Body": 6}}, "Attributes go from 1 to 5"),
        (magitech, {"skills": {**MASTERY, "Ranged": Training(3), "Melee": Training(3)}}, "Skill points"),
        (magitech, {"skills": {**MASTERY, "Ranged": Training(4, granted_ranks=2)}}, "Starting rank"),
        (magitech, {"skills": {**MASTERY, "Ranged": Training(expert=True)}}, "Mastery"),
        (magitech, {"skills": {"Ranged": Training(expert=True, granted_expert=True)}}, "Mastery"),
        (magitech, {"skills": {**MASTERY, "Spellcasting": Training(1)}}, "Attribute"),
        (magitech, {"languages": ("One", "Two")}, "Languages"),
    ],
)
def test_each_warning_names_its_rule(game, changes, rule):
    (warning,) = report(game, **changes).warnings
    assert warning.startswith(rule + ":")


def test_granted_ranks_are_free():
    assert report(magitech, skills={**MASTERY, "Ranged": Training(3, granted_ranks=2)}) == (4, 5, [])


def test_an_advanced_character_has_no_starting_limits():
    assert report(tides, skills={"Athletics": Training(5), "Insight": Training(5)}, advanced=True) == (
        None,
        None,
        [],
    )
