"""A bad line says what is wrong and what was expected. Any name can be addressed."""

from contextlib import suppress
from functools import cache

import pytest
from hypothesis import assume, example, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from gmtool.errors import Refusal
from gmtool.phrases.completion import completions, spelled, with_answers
from gmtool.phrases.grammar import KEYWORDS
from gmtool.phrases.preview import preview
from gmtool.phrases.reading import Reading
from gmtool.phrases.vocabulary import Vocabulary
from gmtool.rules.engine.play import Command, Question
from tests.phrases.playing import refusal, request_of, say
from tests.support import edited, foe_id, magitech, newcomers, tides


@cache
def fight():
    return say(
        tides(), "fight", "add 12 bandit", "poison zoe lethal 2 = 66 111 1", "ang blades = 6314 625 25"
    )


@cache
def raid():
    return say(magitech(), "fight vault", "ilu begins learning Cant", "kessa stealth")


def offered(session, text):
    return [completion.line for completion in completions(Reading(text, Vocabulary(session)))]


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("", "Expected a name, a pool of dice or a command"),
        ("xyzzy", "“xyzzy” is not understood. Expected a name"),
        ("angor athletics", "Did you mean Anghor?"),
        ("ang atheltics", "Did you mean Athletics?"),
        ("ang", "Expected a skill"),
        ("ang per", "“per” could be Perception or Performance."),
        ("ang da +1", "“da” could be Dance or Dazed."),
        ("ang blades at bandit", "could be Bandit 1, Bandit 2,"),
        ("ang blades at bandit 13", "could be Bandit 1, Bandit 2,"),
        ("ang blades with longbow", "Longsword"),
        ("ang blades need", "Expected a number of successes."),
        ("ang blades need 2 need 3", "“need” is not understood"),
        ("ang blades need -1", "from 0 to 9999"),
        ("ang blades 2", "a modifier like +1"),
        ("ang blades +95", "at most 100 dice"),
        ("60a 60s", "at most 100 dice, and this one has 120"),
        ("3d8 need 2", "dice are d6"),
        ("ang stress 1", "a change like +1 or -1"),
        ("ang damage -4", "from 0 to 9999"),
        ("ang damage 1.5", "whole number"),
        ("add 0 bandit", "from 1 to 500"),
        ("ang athletics = 63 14", "Expected 6 dice (4d6 Body + 2d6 Athletics), but got 4."),
        ("ang athletics =", "but got 0"),
        ("ang athletics = 7111 11", "A d6 cannot show 7"),
        ("ang athletics = 0111 11", "A d6 cannot show 0"),
        ("ang athletics = 6x", "“x” is no face"),
        ("push = 12", "Expected 7 dice"),
        ("round = 6", "Expected the end of the line"),
        ("poison mirel", "Lethal, Paralyzing, Sleeping or Hallucinogenic"),
        ("return ang", "a retired character, but there is none"),
        ("week", "Tides has no weeks."),
        ("undo", "only in the window"),
        ("a " * 600, "at most 1000 characters"),
    ],
)
def test_a_refusal_says_what_was_expected(line, said):
    assert said in refusal(fight(), line)


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("push", "Magitech has no push."),
        ("kessa stress +1", "Magitech has no Stress."),
        ("3a 2g", "Magitech has no gear dice."),
        ("kessa haggles 1.200 vs 2", "at most two decimals"),
    ],
)
def test_magitech_refuses_what_it_lacks(line, said):
    assert said in refusal(raid(), line)


def test_a_closer_match_beats_a_looser_one():
    session = say(tides(), *(f"new character {name}" for name in ("Ang", "Zoe", "Tamsinna", "Old Angus")))
    names = {character.id: character.name for character in session.characters}
    typed = {
        "ang": "Ang",
        "angh": "Anghor",
        "zoe": "Zoe",
        "ZOË": "Zoë",
        "tamsin": "Old Tamsin",
        "old a": "Old Angus",
    }
    assert {text: names[request_of(session, f"{text} lore").side.actor] for text in typed} == typed
    assert request_of(fight(), "ang blades at bandit 1").target == foe_id(fight(), "Bandit 1")


def test_things_with_one_name_are_numbered():
    sword = tides().character("anghor").gear[0]
    session = edited(tides(), "anghor", gear=(sword, replace(sword, id="spare")))
    assert "Longsword #1 or Longsword #2" in refusal(session, "ang blades with longsword")
    assert request_of(session, "ang blades with longsword 2").side.items == ("spare",)
    assert request_of(session, offered(session, "ang blades with lo")[1]).side.items == ("spare",)


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("Søren Łęcki", "soren lec"),
        ("Jean-Luc", "luc"),
        ("R2D2", "r2"),
        ("Дмитрий", "ДМИ"),
        ("李小龙", "李"),
        ("राम", "राम"),
        ("🐉", "🐉"),
        ("<b>R&D</b>", "r&d"),
        ("Athletics", "athletics"),
        ("Push", "push"),
        ("Secret", "secret"),
        ("7", "7"),
        ("Party", '"party"'),
        ("Salt and Iron", "salt and iron"),
        ('Bo "Knife" Ek', "knife"),
        ("A=B, C", "“a=b, c”"),
    ],
)
def test_awkward_names_work_as_people_type_them(name, typed):
    session = edited(tides(), "mirel", name=name)
    assert request_of(session, f"{typed} athletics +1").side.actor == "mirel"
    assert request_of(session, f"{typed} damage 2").creatures == ("mirel",)


NAMES = st.one_of(
    st.text(min_size=1, max_size=12),
    st.lists(
        st.sampled_from([*sorted(KEYWORDS), "Melee", "Zoe", "4a", "7", "+1", "=", ",", '"']),
        min_size=1,
        max_size=3,
    ).map(" ".join),
).map(lambda name: " ".join(name.split()))


@settings(max_examples=80)
@given(NAMES)
@example("\u0301")
@example("+1")
def test_completion_spells_any_name_so_that_it_is_understood(name):
    assume(name)
    session = edited(tides(), "mirel", name=name)
    assert request_of(session, f"{spelled(name)} athletics").side.actor == "mirel"
    assert request_of(session, f"ang blades at {spelled(name)} need 2").target == "mirel"
    assert request_of(session, f"zoë, {spelled(name)} damage 1").creatures == ("zoe", "mirel")


def survives(session, text):
    """Returns what may be typed next."""
    reading = Reading(text, Vocabulary(session))
    try:
        line = reading.line()
        if isinstance(line.request, Command):
            with suppress(Refusal):
                preview(session, line.request, line.faces)
            say(session, text)
    except Refusal as refused:
        assert len(with_answers(reading, refused).splitlines()) == 1
    return [completion.line for completion in completions(reading)]


SCRAPS = [
    "ang",
    "zoe",
    "kessa",
    "marine",
    "bandit",
    "blades",
    "ath",
    "1",
    "99999",
    "-3",
    "+2",
    "4a",
    "=",
    ",",
    '"',
    "²",
]


@settings(max_examples=150)
@given(
    st.lists(st.sampled_from(SCRAPS) | st.sampled_from(sorted(KEYWORDS)) | st.text(max_size=6), max_size=7)
)
@example(["\udcff"])
@example(['""', "athletics"])
@example(["add", '""'])
@example(["9" * 900])
def test_any_text_gives_a_command_or_a_refusal(words):
    for session in (fight(), raid()):
        survives(session, " ".join(words))


@settings(max_examples=80)
@given(st.booleans(), st.randoms(use_true_random=False))
def test_any_walk_along_the_completions_gives_a_command_or_a_refusal(in_tides, chance):
    session, text = fight() if in_tides else raid(), ""
    for _ in range(6):
        lines = survives(session, text)
        text = chance.choice(lines) if lines and chance.random() < 0.8 else text + chance.choice(SCRAPS) + " "


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("tam", "Old Tamsin "),
        ("old t", "Old Tamsin "),
        ("ang bla", "ang Blades "),
        ("ang blades wi", "ang blades with "),
        ("ang blades with ", "ang blades with Longsword "),
        ("anti", "antidote "),
        ("ang per +1", "ang Perception +1"),
        ("angor blades", "Anghor blades"),
        ("fight amb", 'fight "Ambush at the ferry" '),
        ('"old t', "Old Tamsin "),
    ],
)
def test_completion(typed, first):
    assert offered(fight(), typed)[0] == first


def test_a_question_names_the_lines_that_answer_it():
    with pytest.raises(Question) as asked:
        say(fight(), "shift")
    said = with_answers(Reading("shift", Vocabulary(fight())), asked.value)
    assert said.endswith("It was cured in time: “shift cured”. It ran its course: “shift ran”.")
    assert say(fight(), "shift cured").character("zoe").health == 10
    assert say(fight(), "shift ran").character("zoe").health == 0


def test_a_name_that_is_both_a_roll_and_a_tracker_is_completed_both_ways():
    reading = Reading("ada might -1", Vocabulary(newcomers("attrition")))
    assert [one.line for one in completions(reading)] == ["ada rolls might -1 ", "ada tracker might -1 "]
