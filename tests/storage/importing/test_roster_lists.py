"""Items, armor, counters, talents and abilities in a roster."""

import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from gmtool.dice.amounts import parse_amount
from gmtool.model.ability import Ability, Dose, Effect, Expense
from gmtool.model.creature import Item
from gmtool.model.status import Status, Tick
from gmtool.model.tracker import HEALTH, MONEY, XP
from gmtool.rules.creatures.counters import CounterState, counters_of, with_counters
from gmtool.rules.creatures.roster import SaveCharacters
from gmtool.rules.creatures.sheets import roll_names
from gmtool.storage.exporting.roster import roster_csv
from gmtool.storage.importing.roster import paste_roster
from tests.support import edited, magitech, played, tides


def roster(session=None, **cells):
    session = session or tides()
    text = io.StringIO()
    csv.writer(text).writerows([["Name", *cells], [session.characters[0].name, *cells.values()]])
    return paste_roster(text.getvalue(), session)


def read(session=None, **cells):
    result = roster(session, **cells)
    assert (result.problems, result.warnings) == ((), ())
    return result.characters[0]


@pytest.mark.parametrize(
    "text",
    ["20 Arrows", "Arrows x20", "Arrows X 20", "Arrows ×20", "20x Arrows", "20 × Arrows", "Arrows (20)"],
)
def test_a_quantity_as_people_type_it(text):
    assert read(Gear=f"{text}, 10 foot pole").gear == (
        Item("", "Arrows", quantity=20),
        Item("", "10 foot pole"),
    )


@pytest.mark.parametrize("game", [tides, magitech])
@pytest.mark.parametrize(
    "cells",
    [
        {"Gear": "Mail (armor 2)"},
        {"Gear": "Mail +2 (armour)"},
        {"Gear": "", "Armor": "Mail 2"},
        {"Gear": "Mail", "Armour": "Mail (2)"},
        {"Gear": "Mail (2 armor)", "Armor": "2"},
    ],
)
def test_armor_as_people_type_it(game, cells):
    assert read(game(), **cells).gear == (Item("", "Mail", 2, 2, is_armor=True, worn=True),)


def test_a_magitech_crew_has_guns_money_mana_and_spells():
    kessa = read(
        magitech(),
        Equipment="Spellpistol (ranged, damage 3, uses Cells); Cells x6",
        Armor="1",
        Credits="12000",
        Experience="3",
        Spells="Bolt (Spellcasting, DT 2, 1d6 damage, 1 mana, once per rest): Hot, and loud\nLight",
        Mana="4/6",
    )
    assert kessa.gear[:2] == (
        Item("", "Spellpistol", used_for="Ranged", damage=3, ammunition="Cells"),
        Item("", "Cells", quantity=6),
    )
    assert (kessa.armor, kessa.level(MONEY), kessa.level(XP)) == (1, 12000, 3)
    assert counters_of(kessa) == (CounterState("Mana", "Mana", 4, 6),)
    bolt = Ability(
        "", "Bolt", "Hot, and loud", "Spellcasting", need=2, costs=(Expense("mana"),), uses_per_rest=1
    )
    assert kessa.abilities == (replace(bolt, effect=Effect(parse_amount("1d6", 0))), Ability("", "Light"))


def test_what_a_cell_does_not_give_is_kept():
    first = read(
        Gear="20 Arrows; Mail (armor 2, not worn)",
        Counters="Mana 4 of 6 (refills)",
        Abilities="Ward (Azure, 2 per rest, used 1)",
        Talents="Duelist (+1 on Blades and Polearms): One on one",
    )
    session = played(tides(), SaveCharacters((first,)))
    again = read(session, Gear="Arrows, Mail", Mana="4", Spells="ward", Talents="Duelist")
    assert again == session.characters[0]
    assert again.talents[0].on == ("Blades", "Polearms") and again.abilities[0].focus == "Azure Tide"


def test_traits_and_numbered_names_read_as_release_1_wrote_them():
    session = edited(tides(), "anghor", gear=(Item("a", "3 torches"),))
    anghor = read(session, Talents="Arcane talent, summoning", Gear="3 torches")
    assert (anghor.traits, anghor.talents) == (("Arcane talent", "Summoning talent"), ())
    assert anghor.gear == (Item("a", "3 torches"),)


@pytest.mark.parametrize(
    ("game", "cells", "message"),
    [
        (tides, {"Spells": "Bolt (rolls Arcan Tide)"}, 'Bolt: "Arcan Tide" is not a skill or attribute'),
        (tides, {"Spells": "Bolt (30 feet)"}, '"30 feet" is not a skill, nor like need 2'),
        (tides, {"Spells": "Bolt (need 2)"}, "takes a roll"),
        (tides, {"Spells": "Bolt (damage lots)"}, "neither a number nor dice"),
        (tides, {"Spells": "Bolt (Azure"}, "is not like Name (details): text"),
        (tides, {"Spells": "Bolt, bolt"}, "bolt is there twice"),
        (tides, {"Talents": "Quick (+1 on Flying)"}, 'Quick: "Flying" is not a skill or attribute'),
        (tides, {"Counters": "Mana 7 of 6"}, "Mana: a counter cannot hold 7 of 6"),
        (tides, {"Counters": "Stress 1"}, "Stress is not free"),
        (tides, {"Counters": "Mana"}, "is not like Mana 4 of 6"),
        (tides, {"Counters": "Mana 2027-04-06"}, "A spreadsheet makes a date of 4/6"),
        (tides, {"Gear": "Mail (armor 2)", "Armor": "3"}, "3 is not the 2 armor that Anghor wears"),
        (tides, {"Armor": "Leather"}, "does not say how much armor"),
        (tides, {"Gear": "10000 Arrows"}, "from 0 to 9999"),
        (magitech, {"Gear": "Sword +2"}, "Sword: Magitech has no gear dice"),
        (magitech, {"Spells": "Bite (poison Lethal 3)"}, "is not a poison of Magitech"),
    ],
)
def test_what_is_not_understood_names_its_cause(game, cells, message):
    result = roster(game(), **cells)
    assert message in str(result.problems[0]) and result.characters == ()


def test_a_column_of_plain_numbers_is_no_counter_yet():
    assert "like 4 of 6" in roster(Luck="3", Body="4").warnings[0].text


PIECES = [*"=+-@'\";:,()/·× 1aZx\t\n", "ë", "+2", "damage 2", " x3", "2 ", "ft ", "Arcane", "Prone", " of "]
TEXT = st.lists(st.sampled_from(PIECES), max_size=6).map("".join)
NAMES = TEXT.map(lambda text: " ".join(text.split())).filter(bool)
SMALL = st.integers(0, 3)
NO_ID = st.just("")


def sheets_of(ruleset):
    keys = st.sampled_from([one.key for one in ruleset.trackers if one.whose == "everyone"])
    statuses = st.builds(
        Status,
        NO_ID,
        NAMES,
        text=TEXT,
        modifier=st.integers(-2, 2),
        on=st.lists(st.sampled_from(roll_names(ruleset)), max_size=3, unique=True).map(tuple),
        tick=st.none() | st.builds(Tick, keys, st.integers(-2, 2), st.integers(1, 2), st.integers(1, 2)),
        ends=st.sampled_from(["", "roll", "fight", "scene", "day", "rest"]),
        rounds=st.none() | st.integers(1, 3),
        armor=SMALL,
        expert=st.booleans(),
        optional=st.booleans(),
    )
    amounts = st.sampled_from(["0", "3", "2d6-1"]).map(lambda text: parse_amount(text, 0))
    poisons = st.sampled_from([None, *(Dose(one.name, 3) for one in ruleset.poisons)])
    rolls = [("", "", one.name) for one in ruleset.attributes] + [
        (skill.name, focus, attribute)
        for skill in ruleset.skills
        for focus in ("", *(one.name for one in (*skill.specializations, *skill.uses)))
        for attribute in ("", skill.attributes[0])
    ]
    abilities = st.builds(
        lambda roll, name, text, **rest: Ability("", name, text, *roll, **rest),
        st.sampled_from(rolls),
        NAMES,
        TEXT,
        modifier=st.integers(-2, 2),
        need=st.none() | SMALL,
        targets=st.sampled_from(["one", "several", "zone"]),
        costs=st.lists(st.builds(Expense, keys | NAMES, st.integers(1, 3)), max_size=2).map(tuple),
        uses_per_rest=st.none() | st.just(3),
        used=SMALL,
        effect=st.builds(Effect, amounts, amounts, st.booleans(), st.none() | statuses, poisons),
    )
    items = st.builds(Item, NO_ID, NAMES, quantity=SMALL, damage=SMALL, ammunition=NO_ID | NAMES)
    armor = st.builds(Item, NO_ID, NAMES, SMALL, st.just(3), is_armor=st.just(True), worn=st.booleans())
    named = NAMES.filter(lambda name: ":" not in name)
    counters = st.builds(CounterState, NO_ID, named, SMALL, st.just(3), st.booleans(), st.booleans())
    return st.tuples(abilities, statuses, items, armor, counters)


@pytest.mark.parametrize("game", [tides, magitech])
def test_every_list_goes_out_and_comes_back_whole(game):
    session = game()

    @given(sheets_of(session.ruleset), st.booleans())
    def check(drawn, alone):
        ability, talent, item, armor, counter = drawn
        more = 1 - alone
        first = with_counters(session.characters[0], (counter, *[CounterState("", "Luck", 20000)] * more))
        first = replace(
            first,
            id="",
            color=0,
            levels={**first.levels, XP: 2, MONEY: 123456, HEALTH: 1},
            abilities=(ability, *[Ability("", "Light")] * more),
            talents=(talent, *[Status("", "Brave")] * more),
            traits=session.ruleset.traits[:more],
            gear=(item, *[armor] * more),
        )
        text = roster_csv(replace(session, characters=(first,))).decode("utf-8-sig")
        back = paste_roster(text, replace(session, characters=()))
        assert (back.problems, back.warnings, back.characters) == ((), (), (first,))
        cells = [cell for row in csv.reader(io.StringIO(text, None)) for cell in row]
        assert not [cell for cell in cells if cell.lstrip().startswith(tuple("=+-@"))]

    check()
