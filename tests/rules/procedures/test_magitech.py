import pytest

from gmtool.errors import Refusal
from gmtool.model.check import Side
from gmtool.model.creature import Training
from gmtool.rules.campaign.game_time import AdvanceTime
from gmtool.rules.checks.pools import build_pool
from gmtool.rules.checks.push import Push
from gmtool.rules.checks.results import results
from gmtool.rules.combat.fights import StartFight
from gmtool.rules.creatures.statuses import EndStatus
from gmtool.rules.creatures.trackers import AdjustTracker
from gmtool.rules.procedures.check import RollCheck
from gmtool.rules.procedures.groups import RollGroup
from gmtool.rules.procedures.languages import BeginStudy, RollStudy
from gmtool.rules.procedures.negotiation import RollCon, RollHaggle
from gmtool.rules.procedures.split import RollSplit
from gmtool.rules.procedures.warfare import RollWarfare
from tests.phrases.playing import request_of, say
from tests.support import edited, magitech, outcome, played, played_all, with_foes

WEEK = AdvanceTime("week")


def need(session, command):
    return command.plan(session).check.rolls[0].need


@pytest.mark.parametrize(
    ("training", "faces", "count"),
    [(Training(2), "44516", 2), (Training(2, expert=True), "44516", 4), (Training(expert=True), "443", 2)],
)
def test_the_worked_roll_and_masteries(training, faces, count):
    session = edited(magitech(), "kessa", skills={"Stealth": training})
    result = results(played(session, RollCheck(Side("kessa", "Stealth")), faces).check)[0]
    assert (result.successes, result.passed) == (count, None)


def test_the_best_attribute_is_preselected_unless_one_is_stored_or_chosen():
    session = edited(magitech(), "ilu", skills={"Spellcasting": Training(1, attribute="Will")})
    assert build_pool(session, Side("ilu", "Athletics")).explanation == "3d6 Strength"
    assert build_pool(session, Side("ilu", "Athletics", attribute="Fortitude")).explanation == "2d6 Fortitude"
    assert build_pool(session, Side("ilu", "Spellcasting")).side.attribute == "Will"


@pytest.mark.parametrize(("faces", "price"), [("5555 511", "170"), ("5511 111", "200"), ("1111 111", "200")])
def test_haggling(faces, price):
    session = played(magitech(), RollHaggle(Side("kessa"), Side(fixed=2), 200), faces)
    assert session.log[-1].text.endswith(f"Final price {price} (list price 200)")


def test_a_con_faces_will_but_never_persuades_a_player():
    session = with_foes(played(magitech(), StartFight()), "auditor")
    assert need(session, RollCon(Side("kessa"), session.foes[0].id)) == 5
    assert "the other player decides" in played(session, RollCon(Side("kessa"), "ilu")).log[-1].text


def test_stealth_is_the_dt_for_perception_until_cleared():
    session = played(magitech(), RollCheck(Side("kessa", "Stealth")), "44411")
    look = RollCheck(Side("ilu", "Perception"), target="kessa")
    assert need(session, look) == 3
    assert need(played(session, EndStatus(("kessa",), "Stealth")), look) is None


def test_a_foe_with_fixed_values_looks_for_a_sneak_without_attacking():
    session = with_foes(played(magitech(), StartFight()), "drone")
    look = RollCheck(Side(session.foes[0].id, "Perception"), target="kessa")
    session = played_all(session, (RollCheck(Side("kessa", "Stealth")), "44411"), (look, ""))
    assert results(session.check)[0][:2] == (2, 3)
    assert session.log[-1].secret


@pytest.mark.parametrize(("faces", "end"), [("55111 511", "Ilu wins"), ("51111 511", "A stalemate")])
def test_warfare(faces, end):
    assert played(magitech(), RollWarfare(Side("ilu"), Side("kessa")), faces).log[-1].text.endswith(end)


def test_hacking_presets():
    uses = magitech().ruleset.skill("Hacking").uses
    assert [need(magitech(), RollCheck(Side("ilu", "Hacking", use.name))) for use in uses] == [2, 3, 4, 5]


def test_five_successes_are_once_in_a_lifetime():
    session = played(magitech(), RollCheck(Side("ilu", "Performance", modifier=1)), "555556")
    assert session.log[-1].text.endswith("6 successes. A once-in-a-lifetime performance")


@pytest.mark.parametrize(("weeks", "dt"), [(0, 4), (2, 2), (6, 1)])
def test_deciphering_gets_easier_each_week(weeks, dt):
    session = played_all(magitech(), BeginStudy("ilu", "Draconic", decipher=True), *[WEEK] * weeks)
    assert need(session, RollStudy(Side("ilu"), "draconic")) == dt


def test_a_language_is_learned_in_two_weeks_at_dt_2():
    session, study = (
        played_all(magitech(), BeginStudy("ilu", "Draconic"), WEEK),
        RollStudy(Side("ilu"), "Draconic"),
    )
    assert "2 weeks" in outcome(session, study).warnings[0]
    assert "Draconic" not in played_all(session, WEEK, (study, "51111")).character("ilu").languages
    ilu = played_all(session, WEEK, (study, "55111")).character("ilu")
    assert (ilu.languages[-1], ilu.studies) == ("Draconic", ())


def test_a_known_language_is_not_learned_again():
    session = edited(magitech(), "ilu", languages=("Élfico",))
    for command in (BeginStudy("ilu", "elfico"), RollStudy(Side("ilu"), "ÉLFICO")):
        with pytest.raises(Refusal, match="already knows Élfico"):
            played(session, command)


def test_reference_material_found_later_keeps_the_weeks():
    roll = RollStudy(Side("ilu"), "Old", True, has_reference=False)
    assert outcome(magitech(), roll).warnings == ("Deciphering needs reference material.",)
    session = played_all(
        magitech(), BeginStudy("ilu", "Old", True, False), WEEK, BeginStudy("ilu", "old", True)
    )
    assert (outcome(session, roll).warnings, need(session, roll)) == ((), 3)


def test_half_a_cent_rounds_up():
    session = played(magitech(), RollHaggle(Side("kessa"), Side(fixed=0), 12.5), "5555555")
    assert "8.13" in session.log[-1].text


def test_an_enemy_pilot_gets_no_help_from_the_party():
    crew = {name: Training(1) for name in ("Piloting", "Gunnery", "Engineering")}
    session = with_foes(played(edited(magitech(), "ilu", skills=crew), StartFight()), "marine")
    flight = Side(session.foes[0].id, "Piloting", "Conventional vessel")
    assert "without Piloting, Gunnery and Engineering" in outcome(session, RollCheck(flight)).warnings[0]


@pytest.mark.parametrize(
    ("skill", "use", "traits", "warning"),
    [
        ("Flame Reading", "", (), "Fire magic"),
        ("Flame Reading", "Advanced form", ("Fire magic",), "Dream magic"),
        ("Gunnery", "Spellcannon", (), "Mage"),
        ("Artificing", "Full use", (), "Enchanting"),
        ("Artificing", "Infuse life", ("Enchanting",), "Two magical materials"),
        ("Spellcasting", "Through a cannon", (), "needs Mage"),
        ("Piloting", "Conventional vessel", (), "without Gunnery."),
        ("Spellcasting", "", (), "names no attribute"),
        ("Crafting", "", ("Forge",), "may roll Engineering"),
    ],
)
def test_prerequisites_warn(skill, use, traits, warning):
    session = edited(magitech(), "ilu", traits=traits, skills={"Engineering": Training(2)})
    (given,) = outcome(session, RollCheck(Side("ilu", skill, use))).warnings
    assert warning in given


def test_the_whole_party_checks_in_one_step():
    members = tuple(Side(one.id, "Perception") for one in magitech().party)
    session = played(magitech(), RollGroup("no_help", members, 1), "51 1111 1116")
    assert session.log[-1].text.endswith("Party check: 2 of 3 pass")


@pytest.mark.parametrize(
    "command",
    [Push(), RollSplit(Side("ilu", "Hacking")), AdjustTracker(("ilu",), "stress", 1), AdvanceTime("shift")],
)
def test_what_belongs_to_tides_is_refused(command):
    with pytest.raises(Refusal, match=r"(Magitech|Ilu) has no"):
        played(magitech(), command)


def test_a_foe_cons_and_haggles_with_a_character_for_real():
    session = say(magitech(), "add broker revealed")
    assert (
        need(session, request_of(session, "broker cons kessa"))
        == session.creature("kessa").attributes["Will"]
    )
    for line, words in (("broker cons kessa", "The con "), ("broker haggles 200 vs kessa", "Final price")):
        after, _, warnings, *_ = outcome(session, request_of(session, line))
        assert (words in after.log[-1].text, warnings) == (True, ())


@pytest.mark.parametrize(("use", "skill"), [("Through a rifle", "Ranged"), ("Through a cannon", "Gunnery")])
def test_a_spell_through_a_gun_is_a_shot(use, skill):
    session = edited(magitech(), "kessa", traits=("Mage",))
    spell, shot = (
        RollCheck(side).plan(session) for side in (Side("kessa", "Spellcasting", use), Side("kessa", skill))
    )
    assert (spell.check.rolls, spell.warnings) == (shot.check.rolls, [])


def test_a_week_is_seven_days():
    before, after = magitech().clock, say(magitech(), "week").clock
    assert (after.week - before.week, after.day - before.day) == (1, 7)


def test_a_fixed_foes_perception_names_who_is_spotted_to_the_gm_alone():
    session = say(
        magitech(), "fight", "add dock guard revealed", "party stealth got 2 0 1", "guard perception"
    )
    assert "Spots Brannoc and Ilu; misses Kessa" in session.log[-1].text
    assert "Spots" not in (say(session, "guard perception shown").log[-1].for_players or "")
    assert "Ilu" not in say(session, "ilu damage 99", "guard perception").log[-1].text
