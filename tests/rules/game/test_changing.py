"""A changed ruleset, applied to a running campaign."""

import json
import re
from itertools import permutations

import msgspec
import pytest
from msgspec.structs import replace

from gmtool.cli.arguments import main
from gmtool.errors import Refusal
from gmtool.model.revision import Rename, Revision
from gmtool.model.session import Session
from gmtool.rules.checks.hits import waiting_hits
from gmtool.rules.game.changing import ChangeGame, review
from gmtool.rules.game.references import LISTS, things
from gmtool.rules.game.renaming import renamed
from gmtool.storage.ruleset_parsing import parse_revision
from gmtool.storage.rulesets import BUILT_IN, built_in, built_in_text, game_ids, ruleset_text
from gmtool.storage.samples import sample_session
from gmtool.storage.session_faults import session_faults
from gmtool.storage.session_file import read_session, write_session
from gmtool.table.build import table_view
from tests.phrases.playing import refusal, say
from tests.support import newcomers, played


def edited(game, *swaps):
    text = built_in_text(game)
    for old, new in zip(swaps[::2], swaps[1::2], strict=True):
        assert old in text
        text = text.replace(old, new, 1)
    return text


def revision(game, *swaps):
    return parse_revision(edited(game, *swaps))


def mid_fight(game):
    if game == "tides":
        lines = "fight ambush", "poison mirel sleeping 9", "status zoe Sore -1 on body", "secret ang fear +1"
        return say(
            sample_session(game),
            *lines,
            "zoe disguise as other kin",
            "ang blades at bandit 1 got 3",
            "spend haste",
        )
    if game == "magitech":
        return say(sample_session(game), "kessa stealth")
    return say(
        newcomers(game),
        "fight trouble 3",
        "ada damage 2",
        f"ability ada {built_in(game).abilities[1].name}",
        "ada brawl at bo got 2 0",
    )


def assert_sound(session):
    assert list(session_faults(session)) == []
    assert msgspec.json.decode(msgspec.json.encode(session), type=Session) == session
    table_view(session)
    waiting_hits(session)


def test_a_rename_carries_through_sheets_foes_and_abilities():
    before = mid_fight("tides")
    change = revision(
        "tides",
        *('name = "Body"', 'name = "Brawn", was = "Body"'),
        *('name = "Melee"', 'name = "Fighting"\nwas = "Melee"'),
        *('name = "Blades"', 'name = "Swords", was = "Blades"'),
        *('name = "Fear"', 'name = "Terror", was = "Fear"'),
        *('name = "Stress"', 'name = "Strain", was = "Stress"'),
    )
    _, changes, losses = review(before, change)
    renames = [line for line in changes if not line.startswith("Buttons")]
    assert (renames[0], len(renames), losses) == ("Rename the attribute Body to Brawn", 5, [])
    session = played(before, ChangeGame(change))
    anghor = session.creature("anghor")
    assert (anghor.attributes["Brawn"], anghor.skills["Fighting"].specializations[0]) == (4, "Swords")
    assert (anghor.gear[0].used_for, anghor.talents[0].on, anghor.believed["Terror"].level) == (
        "Swords",
        ("Fighting",),
        0,
    )
    assert not re.search(
        '"(Body|Melee|Blades|Fear|Stress)"',
        msgspec.json.encode((session.creatures, session.library, session.statuses)).decode(),
    )
    assert list(session.log)[:-1] == list(before.log) and session.log[-1].secret
    assert "+1 Strain" in say(session, "push got 3").log[-1].text
    assert say(session, "apply", "again").check.rolls[0].side.skill == "Fighting"
    assert played(session, ChangeGame(change)) is session


@pytest.mark.parametrize("game", game_ids())
def test_everything_can_be_renamed_and_renamed_back(game):
    before = mid_fight(game)
    there = tuple(
        Rename(kind, thing.name, f"{thing.name} II", within and f"{within} II")
        for kind, keys in LISTS.items()
        for _, within, thing in things(before.ruleset, keys)
    )
    change = parse_revision(ruleset_text(renamed(before.ruleset, there), there))
    session, changes, losses = review(before, change)
    assert (losses, [line for line in changes if not line.startswith(("Rename", "Buttons"))]) == ([], [])
    assert_sound(session)
    back = tuple(Rename(one.kind, one.new, one.old, one.within.removesuffix(" II")) for one in there)
    again = review(session, Revision(before.ruleset, back)).session
    assert (again.checks, again.statuses) == (before.checks, before.statuses)
    for old, new in zip(
        (*before.creatures, *before.library), (*again.creatures, *again.library), strict=True
    ):
        assert replace(old, levels={}) == replace(new, levels={})
        assert all(old.level(key) == new.level(key) for key in (*old.levels, *new.levels))


def test_two_names_can_be_swapped():
    swap = (Rename("attribute", "Might", "Heart"), Rename("attribute", "Heart", "Might"))
    session = review(newcomers("dread"), Revision(renamed(built_in("dread"), swap), swap)).session
    assert session.creature("ada").attributes == {"Heart": 3, "Grace": 2, "Wits": 2, "Might": 1}


@pytest.mark.parametrize(("old", "new"), list(permutations(game_ids(), 2)))
def test_any_game_can_take_the_place_of_any_other(old, new):
    session, changes, _ = review(mid_fight(old), Revision(built_in(new)))
    assert_sound(session)
    assert not [line for line in changes if re.search(r"[<>_]|\.$", line)]
    assert say(session, "round" if session.fight else "day", "rest cured")


def test_what_would_be_lost_is_named_first():
    before = say(sample_session("tides"), "ang fear +2", "give ang Rod +1 special")
    change = revision(
        "tides",
        'name = "Athletics"',
        'name = "Sport"',
        "special_die = { sides = 8, success_from = 7 }",
        "",
        '"Fear", out',
        '"Fear", most = 1, out',
    )
    assert review(before, change).losses == [
        "The skill Athletics: Anghor (2), Mirel (1)",
        "Special gear: Anghor (Rod)",
        "Fear above its maximum: Anghor (2 → 1)",
    ]
    with pytest.raises(Refusal, match="Athletics: Anghor"):
        played(before, ChangeGame(change))
    assert "Athletics" not in played(before, ChangeGame(change, True)).creature("anghor").skills


def test_a_changed_push_is_told_and_closes_the_rolls_before_it():
    before = mid_fight("tides")
    session, changes, losses = review(
        before, revision("tides", "stress = 1", "stress = 2", "success_from = 6", "success_from = 5")
    )
    assert changes == [
        "Die: d6, a success on 6 → d6, a success on 5 or 6",
        "Pushing, cost: 1 → 2",
        "The rolls that have been made can no longer be pushed",
    ]
    assert (losses, len(waiting_hits(session)), session.log) == ([], 1, before.log)
    assert "play has moved on" in refusal(session, "push got 3")


def test_lists_of_words_and_trackers_are_told_by_name():
    swaps = (
        *('time = ["round", "stretch", "shift"]', 'time = ["round", "shift", "week"]'),
        *('bane_costs = ["item"]', 'bane_costs = ["health"]'),
        *('rulings = ["A bonus', 'rulings = ["Any bonus'),
    )
    assert review(newcomers("attrition"), revision("attrition", *swaps)).changes == [
        "Time: add week",
        "Time: remove stretch",
        "Kinds of dice, gear, each 1 costs: add Health",
        "Kinds of dice, gear, each 1 costs: remove the item's bonus",
        "Reference pages, Rolling dice, rulings: reworded",
    ]


def test_in_a_file_too_an_attribute_takes_the_tracker_of_its_score_along():
    before = say(newcomers("attrition"), "ada tracker might -1")
    new = revision("attrition", '{ name = "Might", condition', '{ name = "Brawn", was = "Might", condition')
    session, _, losses = review(before, new)
    ada = session.creature("ada")
    assert (ada.attributes["Brawn"], ada.level("Brawn"), losses) == (3, 2, [])
    assert "Might" not in ruleset_text(session.ruleset)
    assert review(session, new).session is session


def test_buttons_that_keep_an_old_name_are_pointed_out():
    new = revision("tides", 'name = "Perception"', 'name = "Watch"\nwas = "Perception"')
    told = review(sample_session("tides"), new).changes[-1]
    assert told.startswith("Buttons that say Perception stay as you wrote them, in The causeway at low tide")


def test_a_new_tracker_starts_and_takes_over_a_counter_of_its_name():
    added = (
        '{ name = "Mana", drains = true, most = 4 }, { name = "Supplies", drains = true, whose = "party" },'
    )
    before = say(sample_session("tides"), "tamsin mana -1")
    session, _, losses = review(
        before, revision("tides", '{ name = "Stress" },', '{ name = "Stress" },' + added)
    )
    tamsin, anghor = session.creature("tamsin"), session.creature("anghor")
    assert (losses, tamsin.trackers, tamsin.level("Mana"), tamsin.maxima["Mana"]) == ([], (), 5, 6)
    assert (anghor.level("Mana"), session.stash.level("Supplies")) == (4, 7)


def test_sheets_follow_a_new_maximum_ability_and_default():
    before = say(newcomers("dread"), "ada damage 2", "ability ada steady voice")
    swaps = (
        "most = 6",
        "most = 8",
        "uses_per_rest = 2",
        "uses_per_rest = 1",
        "[push]",
        "[house_rules]\narmor_is_rolled = true\n[push]",
    )
    session = review(before, revision("dread", *swaps)).session
    ada, bo = session.party
    assert [(one.health, one.max_health) for one in (ada, bo)] == [(4, 8), (8, 8)]
    assert (ada.abilities[0].uses_per_rest, session.house_rules.armor_is_rolled) == (1, True)


@pytest.mark.parametrize("game", BUILT_IN)
def test_a_small_change_leaves_the_sheets_alone(game):
    before = mid_fight(game)
    session, changes, _ = review(before, revision(game, "actions = 2", "actions = 3"))
    assert (changes, session.characters, session.checks) == (
        ["Actions: 2 → 3"],
        before.characters,
        before.checks,
    )


def test_the_command_line_applies_it_as_one_step(tmp_path, capsys):
    path, rules = tmp_path / "game.json", tmp_path / "Rules.TOML"
    write_session(path, before := mid_fight("tides"))
    rules.write_text(edited("tides", 'name = "Athletics"', 'name = "Sport"'), encoding="utf-8")
    assert main(["import", str(path), str(rules)]) == 1
    assert "Athletics: Anghor (2), Mirel (1)" in capsys.readouterr().err and read_session(path) == before
    assert main(["import", str(path), str(rules), "--force"]) == 0
    assert "Skills: add Sport\nSkills: remove Athletics" in capsys.readouterr().out
    assert main(["do", str(path), "undo"]) == 0 and read_session(path) == before
    rules.write_text(
        edited("tides", 'name = "Athletics"', 'name = "Sport"\nwas = "Athletics"'), encoding="utf-8"
    )
    assert main(["import", str(path), str(rules)]) == main(["import", str(path), str(rules)]) == 0
    assert "Nothing changes" in capsys.readouterr().out
    assert main(["show", str(path), "--json"]) == 0 and json.loads(capsys.readouterr().out)["hits"]
    assert read_session(path).creature("anghor").skills["Sport"].rank == 2
