"""Sums and dice in lines, counts and names of foes, and lines that must not be taken for others."""

import pytest

from gmtool.model.status import STEALTH
from gmtool.phrases.completion import completions
from gmtool.phrases.names import Name
from gmtool.phrases.preview import preview
from gmtool.phrases.reading import Reading
from gmtool.phrases.vocabulary import Vocabulary
from gmtool.rules.campaign.rest import Rest
from gmtool.rules.creatures.beliefs import believed_level
from gmtool.rules.procedures.healing import RollHealing
from tests.phrases.playing import refusal, request_of, say
from tests.support import edited, magitech, strength_of, tides


@pytest.mark.parametrize(
    ("line", "health"),
    [
        ("ang damage 3+4", 3),
        ("ang damage 3 + 4", 3),
        ("ang damage +3", 7),
        ("ang damage 1d6 = 4", 6),
        ("ang damage 2d4 +1 = 23", 4),
        ("ang damage 1d6-3 = 1", 10),
        ("ang damage 1d20-1d4 = 12 3", 1),
        ("party heal d4 = 3", 13),
        ("ang stamina -1d6 = 2", 8),
        ("ang stamina-2", 8),
        ("ang stamina to 1d12 = 11", 11),
    ],
)
def test_an_amount_is_a_sum_or_dice(line, health):
    assert say(edited(tides(), "anghor", health=10), line).character("anghor").health == health


def test_dice_show_their_range_first():
    seen = preview(tides(), request_of(tides(), "ang damage 1d6+2"))
    assert (seen.text, seen.odds) == ("Roll 1d6+2", "3 to 8")
    assert seen.notes == (
        "At least: Anghor: −3 Stamina (now 11/14)",
        "At most: Anghor: −8 Stamina (now 6/14)",
    )
    assert preview(tides(), request_of(tides(), "2d6+3")).odds == "5 to 15"


def test_what_was_rolled_for_an_amount_is_the_gms_alone():
    lines = ("add 1d4 ogre revealed health 2d10 = 1 10 7", "ogre damage 1d6 = 4", "ogre attacks ang = 1")
    session = say(tides(), *lines, "apply 1d8+1 = 5", "ang heal 1d4 = 2")
    assert [(entry.text, entry.for_players) for entry in session.log if ", rolled" in entry.text] == [
        ("Add Ogre, rolled 1d4: 1, with 17 Stamina, rolled 2d10: 10, 7", "Add Ogre"),
        ("Ogre: −4 Stamina (now 13/17), rolled 1d6: 4", None),
        ("Anghor takes 6 damage from Ogre, rolled 1d8+1: 5 (now 8/14)", "Anghor takes 6 damage from Ogre"),
        ("Anghor: +2 Stamina (now 10/14), rolled 1d4: 2", "Anghor: +2 Stamina"),
    ]


def test_countdowns_and_gear_take_dice():
    assert say(tides(), "tick tide 1d2 = 2", "tick tide 1").countdowns[0].filled == 4
    session = say(tides(), "countdown Flood 6", "tick flood +1d4 = 3", "mirel gear longbow -1d2 = 1")
    assert session.countdowns[-1].filled == 3
    assert session.log[-1].text == "Mirel: Longbow is +1, rolled 1d2: 1"


def test_plain_dice_are_added_up_and_leave_the_tray_alone():
    session = say(tides(), "roll 2d6+3 = 4 5", "secret d100 = 100", "2d6 = 61")
    assert [entry.for_players for entry in session.log] == [
        "Total 12, rolled 2d6+3: 4, 5",
        None,
        "Total 7, rolled 2d6: 6, 1",
    ]
    assert session.check is None


@pytest.mark.parametrize(
    ("typed", "price"),
    [("12,50", 12.5), ("1,250", 1250), ("1,250.5", 1250.5), ("19.50", 19.5), ("90+10", 100)],
)
def test_a_price_is_read_as_it_is_meant(typed, price):
    assert request_of(magitech(), f"kessa haggles {typed} vs 2").price == price


@pytest.mark.parametrize(
    ("line", "labels"),
    [
        *((f"add {words}", ["Bandit 1", "Bandit 2"]) for words in ("bandit x2", "bandit × 2", "2x bandit")),
        *((f"add {words}", ["Bandit 1", "Bandit 2"]) for words in ("2 x bandit", "1+1 bandits")),
        ("add 1d4 bandit = 2", ["Bandit 1", "Bandit 2"]),
        ("add ogre X2", ["Ogre 1", "Ogre 2"]),
        ('add "Bandti"', ["Bandti"]),
        ("add two bandits", ["Bandit 1", "Bandit 2"]),
        ("add Two Face", ["Two Face"]),
        ("add Guard 7", ["Guard 7"]),
        ("add Salt and Pepper", ["Salt and Pepper"]),
        ("add bat", ["Bat"]),
        ("add Fallen Ally", ["Fallen Ally"]),
        ("add Royal Reserve x2", ["Royal Reserve 1", "Royal Reserve 2"]),
        ("add Unit-7", ["Unit-7"]),
        ("add 2nd guard", ["2nd guard"]),
    ],
)
def test_foes_are_counted_and_keep_their_names(line, labels):
    assert [(foe.label, foe.ally) for foe in say(tides(), line).foes] == [(one, False) for one in labels]


def test_an_option_after_a_new_name_is_spelled_out():
    command = request_of(tides(), "add fallen ally to ford")
    told = preview(say(tides(), "fight"), command).text
    assert told == "Add Fallen, on the party's side, in the zone Ford"


def test_a_near_miss_is_offered():
    offered = completions(Reading("add 2 bandti", Vocabulary(tides())))
    assert [one.line for one in offered] == ["add 2 Bandit "]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("ang damage 2.5", "whole number"),
        ("ang damage 1,250", "comma"),
        ("ang damage 3*4", "“3*4” is neither"),
        ("ang damage 1d20 = 21", "A d20 cannot show 21"),
        ("ang damage 2d6 = 4", "Expected 2 dice (2d6), but got 1"),
        ("ang blades +1d4", "Dice cannot be rolled here"),
        ("add ogre damage 1d6", "Dice cannot be rolled here"),
        ("add 1d4-1 bandit", "can come to 0"),
        ("add 2 bandit and 1 troll", "one kind of foe"),
        ("add bandit, bandit", "one kind of foe"),
        ("add bandit x0", "from 1 to 500"),
        ("add 2 bandti", 'Did you mean Bandit? For a new foe, write "Bandti"'),
        ("add marsh archre x2", "Did you mean Marsh Archer?"),
        ("add Man in Black", "Put the name in quotes"),
        ("2d6kh3", "cannot keep 3 of 2"),
        ("ang athletics need 1 helped by mirel need 2", "need once"),
        ("ang blades at zoe helped by mirel", "takes no target"),
    ],
)
def test_a_refusal_names_its_cause(line, cause):
    assert cause in refusal(tides(), line)


def test_rest_is_not_the_start_of_another_word():
    reading = Reading("rest", Vocabulary(tides(), [Name("Restore Backup", "file.restore")]))
    assert reading.flaw is None and request_of(tides(), "rest") == request_of(tides(), "party rest") == Rest()
    assert request_of(tides(), "ang rest") == request_of(tides(), "rest ang") == Rest(("anghor",))
    assert isinstance(request_of(tides(), "tamsin rest on ang"), RollHealing)
    assert "Resolve or Restoration" in refusal(tides(), "ang res")


@pytest.mark.parametrize(
    ("line", "same_as"),
    [
        ("ang blades+1", "ang blades +1"),
        ("ang blades-1 with longsword need 2", "ang blades -1 with longsword need 2"),
        ("ang stress+1", "ang stress +1"),
        ("roll 5d", "5d"),
        ("5d+1", "5d +1"),
        ("5d6 need 2", "5d need 2"),
        ("secret roll ang athletics", "secret ang athletics"),
        ("ang athletics need 2 +1 helped by mirel", "ang athletics +1 helped by mirel need 2"),
        ("ang athletics open helped by party", "ang athletics helped by mirel, tam, zoe open"),
        ("weak link stealth by party", "weak link stealth"),
        ("join party", "join ang, mirel, tam, zoe"),
    ],
)
def test_lines_that_the_grammar_implies(line, same_as):
    assert request_of(tides(), line) == request_of(tides(), same_as)


def test_several_are_set_cleared_and_revealed_at_once():
    session = say(tides(), "ang stress +2", "secret zoe stress +1", "party stress to 0")
    assert {(one.level("Stress"), believed_level(one, "stress")) for one in session.party} == {(0, 0)}
    session = say(session, "secret party damage 1", "reveal party state")
    assert not any(one.believed for one in session.party)
    session = say(magitech(), "kessa stealth = 445 16", "ilu stealth")
    assert any(strength_of(one, STEALTH) for one in session.party)
    assert {strength_of(one, STEALTH) for one in say(session, "clear party stealth").party} == {None}
