import re
import tomllib

import pytest
from msgspec.structs import replace

from gmtool.errors import Refusal
from gmtool.model.check import Side
from gmtool.model.creature import Character, Training
from gmtool.model.tracker import HEALTH
from gmtool.rules.campaign.game_time import AdvanceTime
from gmtool.rules.checks.push import Push
from gmtool.rules.creatures.roster import SaveCharacters
from gmtool.rules.creatures.sheets import sheet_fault
from gmtool.rules.creatures.standing import out_word
from gmtool.rules.procedures.check import RollCheck
from gmtool.rules.procedures.poison import RollPoison
from gmtool.storage.rulesets import (
    BUILT_IN,
    MOST_BYTES,
    built_in,
    built_in_text,
    game_ids,
    read_ruleset,
    ruleset_text,
)
from gmtool.storage.samples import new_session, sample_session
from gmtool.storage.toml_lines import TomlLines
from tests.support import THIRD_GAME, played_all


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8"):
        path = tmp_path / "mine.toml"
        path.write_bytes(text.encode(encoding))
        return read_ruleset(path)

    return read


def test_the_games_are_complete():
    tides, magitech = map(built_in, BUILT_IN)
    specializations = [focus for skill in tides.skills for focus in skill.specializations]
    assert (len(tides.attributes), len(tides.skills), len(specializations)) == (5, 17, 57)
    assert [skill.group for skill in magitech.skills] == ["Active"] * 4 + ["Technical"] * 21
    uses = [use for skill in magitech.skills for use in skill.uses]
    assert all(
        one.summary for one in (*tides.skills, *magitech.skills, *specializations, *uses, *tides.benefits)
    )


@pytest.mark.parametrize("game", BUILT_IN)
def test_an_export_reads_back_even_as_notepad_saves_it(read, game):
    assert read(built_in_text(game).replace("\n", "\r\n"), "utf-8-sig") == built_in(game)


@pytest.mark.parametrize("game", BUILT_IN)
def test_the_samples_fit_their_game(game):
    sample = sample_session(game)
    assert not any(sheet_fault(sample.ruleset, one) for one in (*sample.characters, *sample.library))
    assert new_session(sample.ruleset, "New").library == sample.library
    assert new_session(replace(sample.ruleset, id="mine"), "New").library == sample.library


def test_stock_foes_that_no_longer_fit_are_left_out(read):
    session = new_session(read(built_in_text("tides").replace("Body", "Brawn")), "New")
    assert len(session.library) == 6


def test_a_third_game_needs_no_code(read):
    session = new_session(read(THIRD_GAME), "First frost")
    assert session.library == ()
    scout = Character(
        "scout", "Scout", {HEALTH: 6}, {}, {"Grit": 2, "Wits": 1}, {"Trek": Training(1, ("Ice",))}
    )
    session = played_all(
        session,
        SaveCharacters((scout,)),
        (RollCheck(Side("scout", "Trek", "Ice"), 2), "65 3"),
        (Push(), "1 8"),
    )
    assert session.log[-1].text == "Scout pushes Trek (Ice): 2 successes, passes; +2 Stress, +1 Chill"
    session = played_all(session, (RollPoison(Side("scout"), "Rime", 1), "8 11 1"), AdvanceTime("round"))
    assert out_word(session, session.creature("scout")) == "frozen"


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('name = "Tides"', "name = Tides", "line 6, column 8: this is not valid TOML: Invalid value."),
        ('name = "Tides"', "", 'top level: missing key "name"'),
        (
            "success_from = 6",
            "success_from = 7",
            "die: success_from must be from 2 to the number of sides (6)",
        ),
        ("sides = 6", "sides = 21", "line 9, die, sides: expected a whole number <= 20"),
        (
            'name = "Athletics"',
            'name = "Athletics"\nrole = "x"',
            "skills \"Athletics\", role: unknown choice 'x'",
        ),
        ('name = "Athletics"', 'name = "Athletics"\nrol = 1', 'skills "Athletics": unknown key "rol"'),
        ('name = "Athletics"', 'name = "melee"', "skills: the name melee is used twice"),
        ('name = "Body"', 'name = "Brawn"', 'skills "Melee": there is no attribute called "Body"'),
        ('{ name = "Fear"', '{ name = "Stress"', "trackers: the name Stress is used twice"),
        (
            '"Dazed", every',
            '"Dozy", every',
            'poison, poisons "Sleeping": there is no condition called "Dozy"',
        ),
        ("every = 2", 'every = "2"', 'poison, poisons "Sleeping", every: expected a whole number, got text'),
        ('{ name = "Repose"', '{ name = "Rest"', 'there is no Healing specialization called "Repose"'),
        ('name = "Tides"', "name = “Tides”", "straight quotes"),
        ('name = "Tides"', "name = Tides", "The line reads: name = Tides"),
        ('name = "Athletics"', 'name = "Athletics"\nrol = 1', '(did you mean "role"?)'),
        ('name = "Athletics"', 'name = "Athletics"\nrole = "x"', "(choose from attack, defense, other)"),
        ('name = "Athletics"', 'name = "Athletics"\nactions = 3', "it belongs at the top of the file"),
        ('name = "Athletics"', 'name = "Body"', "Body is already the name of an attribute"),
        ('"Dazed", every', '"dazed", every', '"dazed" (did you mean "Dazed"?)'),
        ('"round", ', '"round", "round", ', "time: the name round is used twice"),
        ("highest_rank = 5", "highest_rank = 0", "highest_rank: the highest value must be from 1"),
        ('id = "tides"', "id = " + "[" * 5000, "nested too deeply"),
        ('id = "tides"', "#" * MOST_BYTES, "at most 500 kB"),
    ],
    ids=lambda text: text[:20],
)
def test_a_fault_names_the_file_the_place_and_the_cause(read, old, new, message):
    with pytest.raises(Refusal) as refusal:
        read(built_in_text("tides").replace(old, new, 1))
    assert str(refusal.value).startswith("mine.toml: ")
    assert message in str(refusal.value)


@pytest.mark.parametrize("part", ["a", '"a.#"', "'a\"'", r'"\""', '""', " 1\t"])
@pytest.mark.parametrize(
    "line",
    [
        "KEY = 1",
        "KEY",
        "[KEY]",
        "[[KEY]]",
        "x = { KEY = 1 }",
        "x = [{ y = '#', KEY = 1 }]",
        'x = { y = """a"""", KEY = 1 }',
        "x = { y = '''a'''', KEY = 1 }",
        r'x = { y = "\\", KEY = 1 }',
    ],
)
def test_a_key_of_too_many_parts_is_refused_unparsed(read, monkeypatch, line, part):
    def with_parts(count):
        return "# Zoë's \"game\n" + line.replace("KEY", ".".join([part] * count))

    with pytest.raises(Refusal) as refusal:
        read(with_parts(8))
    assert "dotted parts" not in str(refusal.value)
    monkeypatch.delattr("tomllib.loads")
    for count in (9, 20_000):
        with pytest.raises(Refusal, match="line 2 has a key of more than 8 dotted parts"):
            read(with_parts(count))


@pytest.mark.parametrize("quote", ['"', "'", '"""\n', "'''\n"])
def test_dots_in_text_and_comments_are_no_key(read, quote):
    dotted = ".".join("abcdefghijkl")
    name = f"name = {quote}{dotted}{quote.strip()} # {dotted}"
    assert read(built_in_text("tides").replace('name = "Tides"', name, 1)).name == dotted


def test_several_faults_are_told_at_once(read):
    text = built_in_text("magitech").replace('name = "Strength"', 'name = "Might"')
    with pytest.raises(Refusal) as refusal:
        read(text.replace('seen_with = "Perception"', 'seen_with = "Preception"'))
    misspelled, renamed = str(refusal.value).splitlines()
    assert 'skills "Melee"' in renamed and "Also at lines " in renamed
    assert misspelled.endswith('stealth: there is no skill called "Preception" (did you mean "Perception"?).')


@pytest.mark.parametrize("game", game_ids())
@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_a_fault_gives_the_line_that_holds_it(read, game, ending):
    """Each value that names something is spoiled in turn, as is each key that holds a number."""
    lines, spoiled = built_in_text(game).split("\n"), 0
    names = (
        r"\b(?:attributes|condition|skill|seen_with|treats|score_of|bane_\w+|dice_from|out_table|adds|status)"
    )
    for at, line in enumerate(lines):
        for pattern, wrong in ((rf'({names} = \[?")[^"]+', r"\1Nowt"), (r"\b(\w+) = (\d)", r"\1x = \2")):
            if (
                at % 3 == 0
                and not line.startswith("#")
                and (bad := re.sub(pattern, wrong, line, count=1)) != line
            ):
                with pytest.raises(Refusal) as refusal:
                    read(ending.join([*lines[:at], bad, *lines[at + 1 :]]))
                assert f"line {at + 1}," in str(refusal.value), bad
                spoiled += 1
    assert spoiled > 5


def test_lines_are_found_past_odd_toml():
    text = """a.b = 1.5e3 # [x]
"c d" = '''
[[no]]'''
[[s]]
when = 1979-05-27 07:32:00
[[s]]
[[s.t]]
u = [ # 1, 2
  { v = [] },

  "]", ]"""
    assert tomllib.loads(text)
    paths = [
        ("a", "b"),
        ("c d",),
        ("s", 0, "when"),
        ("s", 1),
        ("s", 1, "t", 0, "u", 0, "v"),
        ("s", 1, "t", 0, "u", 1),
    ]
    assert [TomlLines(text).line_of(path) for path in (*paths, ("no",))] == [1, 2, 5, 6, 9, 11, None]


def test_every_fault_is_told(read):
    skills = "".join(f'[[skills]]\nname = "S{n}"\nattributes = ["A{n}"]\n' for n in range(40))
    with pytest.raises(Refusal) as refusal:
        read(THIRD_GAME + skills)
    assert len(str(refusal.value).splitlines()) == 40


def test_dice_and_long_texts_of_abilities_and_tables_are_written_as_they_are_read(read):
    text = built_in_text("attrition").replace("healing = 2", 'healing = "2d4-1"')
    game = read(text.replace('status = "Prone"', 'status = { name = "Dazed", modifier = -1 }'))
    assert str(game.abilities[0].effect.healing) == "2d4−1"
    assert read(ruleset_text(game)) == game
    assert 'healing = "2d4-1"' in ruleset_text(game) and "\n1-2 Bruises" in ruleset_text(game)


def test_utf_16_reads_like_utf_8(read):
    assert read(THIRD_GAME, "utf-16") == read(THIRD_GAME)


@pytest.mark.parametrize("game", game_ids())
def test_an_edited_ruleset_can_be_written_out_again(read, game):
    assert ruleset_text(built_in(game)) == built_in_text(game)
    edited = replace(built_in(game), name='Zoë\'s "R&D" \\ \x7f\x01 🎲')
    assert read(ruleset_text(edited)) == edited


def test_an_unreadable_file_says_why(read, tmp_path):
    with pytest.raises(Refusal, match="not UTF-8"):
        read(THIRD_GAME.replace("Frost", "Fröst"), "cp1252")
    with pytest.raises(Refusal, match="cannot be read"):
        read_ruleset(tmp_path / "absent.toml")
