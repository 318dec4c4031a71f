import pytest
from msgspec.structs import replace

from gmtool.errors import Refusal
from gmtool.model.page import Page
from gmtool.model.scene import Countdown, Handout, Scene
from gmtool.phrases.buttons import button_command
from gmtool.phrases.vocabulary import Vocabulary
from gmtool.rules.campaign.countdowns import SaveCountdown, running_countdowns
from gmtool.rules.campaign.handouts import SaveHandout
from gmtool.rules.campaign.pages import SavePage, with_notes
from gmtool.rules.campaign.people import SavePerson, blank_person
from gmtool.rules.campaign.read_aloud import as_spoken
from gmtool.rules.campaign.scenes import SaveScene
from gmtool.rules.engine.links import Links
from gmtool.storage.samples import new_session
from gmtool.table.build import table_view
from tests.phrases.playing import refusal, say
from tests.support import played, played_all, tides


@pytest.fixture
def prepared():
    house = Scene("house", "The toll house", title="A lit window", backdrop="wall", encounter="ambush")
    return played_all(
        tides(),
        SaveScene(house, {"wall": b"pixels"}),
        SavePerson(replace(blank_person("Eel-wife"), id="eel", alias="Old woman"), scene="house"),
        SaveHandout(Handout("", "Ledger", "Nine names"), scene="house"),
        SaveCountdown(Countdown("", "Fire"), "house"),
    )


def test_preparing_shows_nothing_and_going_there_only_the_title_and_backdrop(prepared):
    assert table_view(prepared) == table_view(tides())
    assert "Fire" not in [one.name for one in running_countdowns(prepared)]
    there = say(prepared, "show ferryman", "next scene")
    assert table_view(there) == replace(table_view(tides()), scene="A lit window", backdrop="wall")
    assert [one.name for one in there.people_here] == ["Eel-wife"] and there.fight is None
    assert "Fire" in [one.name for one in running_countdowns(there)]
    assert there.log[-1].for_players == "Scene: A lit window"
    assert [one.name for one in table_view(say(there, "reveal eel")).people] == ["Old woman"]


def test_leaving_pauses_the_fight_and_only_allies_come_along(prepared):
    session = say(prepared, "next scene", "ship Gull", "enter gull", "fight", "join eel", "previous scene")
    assert [one.name for one in session.people_here] == ["Gull"] and len(session.paused_fights) == 1
    assert [one.name for one in say(session, "resume").opponents] == ["Eel-wife"]


def test_a_part_of_a_name_is_only_offered(prepared):
    assert "Did you mean The toll house?" in refusal(prepared, "scene toll")
    for line, title in (('scene "Toll"', "Toll"), ("scene Toll road", "Toll road"), ("scene First", "First")):
        assert (say(prepared, line).scene.id, say(prepared, line).scene.title) == ("first", title)
    assert say(prepared, "scene THE TOLL HOUSE").scene.id == "house"
    assert "after this one" in refusal(say(prepared, "next scene"), "next scene")
    assert "is taken" in refusal(prepared, "new scene the toll house")


def test_a_first_evening_needs_no_prepared_scene():
    session = say(new_session(tides().ruleset, "New"), "new scene Inn", "handout Map says X", "note Lies")
    assert [(one.name, one.notes, len(one.handouts)) for one in session.scenes] == [
        ("First scene", "Lies", 1),
        ("Inn", "", 0),
    ]


def test_the_scenes_of_a_chapter_stay_together():
    scenes = [SaveScene(Scene("", name, chapter)) for name, chapter in ("a1", "b2", "c1", "d3")]
    session = played_all(replace(tides(), scenes=()), *scenes)
    assert "".join(one.name for one in session.scenes) == "acbd"
    assert "".join(one.name for one in say(session, "move scene d before c").scenes) == "adcb"


def test_people_roll_with_no_fight_and_keep_their_wounds(prepared):
    assert "“enter Eel-wife”" in refusal(prepared, "ang blades at eel")
    session = say(
        prepared, "enter eel", "reveal eel", "ang blades at eel got 1", "apply 2", "status eel Prone"
    )
    assert session.fight is None and table_view(session).people[0].health == "hurt"
    session = say(session, "fight", "add eel", "give eel Knife", "end fight", "exit eel", "rest")
    person = session.people["eel"]
    assert (person.health, person.gear[0].name, person.statuses[0].name) == (3, "Knife", "Prone")
    assert table_view(session).people == ()


def test_foes_means_only_those_who_fight(prepared):
    session = say(prepared, "enter eel", "fight", "add bandit", "reveal all", "foes damage 1")
    assert session.people["eel"].hidden and session.people["eel"].health == 5


def test_a_person_who_is_revealed_does_not_betray_a_hidden_fight(prepared):
    view = table_view(say(prepared, "add bandit", "enter eel", "reveal eel"))
    assert view.fight is None and len(view.people) == 1


def test_a_foe_becomes_a_person_as_it_is():
    fight = say(tides(), "add 2 bandit revealed", "bandit 2 damage 1")
    kept = say(fight, "person bandit 2 as Wat")
    assert table_view(kept) == table_view(fight)
    [wat] = say(kept, "end fight").people_here
    assert (wat.label, wat.max_health - wat.health) == ("Wat", 1)


def test_a_ship_loses_hull_and_its_crew_rolls_for_it():
    session = say(
        tides(),
        *(
            "ship Gull hull 30",
            "enter gull",
            "ability gull Cannon rolls melee damage 6",
            "fight",
            "add bandit",
        ),
        *("station mirel at gull cannon", "gull damage 4", "gull hull -1", "ang stamina -1", "gull rest"),
    )
    assert any("Hull" in entry.text for entry in session.log) and session.people_here[0].health == 25
    session = say(session, "gull cannon at bandit got 1")
    assert session.check.rolls[0].side.actor == "mirel"
    assert session.fight.combatant("mirel").actions_left == 1 and not say(session, "apply").foes[0].health


def test_links_follow_a_new_name(prepared):
    notes = "[[eel-wife]], [[Eel-wife#Debts|her]], `[[Eel-wife]]`, [[Eel]], [[The toll house]]"
    session = played(with_notes(prepared, "first", notes), SavePage(Page("", "Rumours", "[[Eel-wife]]")))
    assert [one.name for one in Links(session).mentions(session.people["eel"])] == ["First scene", "Rumours"]
    session = say(session, "enter eel", "rename eel to Nan")
    assert (
        session.present_scene.notes
        == "[[Nan]], [[Nan#Debts|her]], `[[Eel-wife]]`, [[Eel]], [[The toll house]]"
    )
    assert session.pages[0].notes == "[[Nan]]"


def test_read_aloud_text_leaves_out_what_is_for_the_gm():
    text = "> [!quote] **[[The Duke|A beggar]]** *waits*.%%He lies%%\n> <b>R&D</b> ![[plan.png]]"
    assert as_spoken(text) == "A beggar waits.\n<b>R&D</b>"
    assert as_spoken("See [it](plot_(end).md).![](map (2).png) ~~Cut~~") == "See it."


def test_a_tables_result_is_the_gms_until_it_is_shown():
    session = say(tides(), "table Loot says 3d2x10 coins; [[Gem]]", "table Gem says Jet")
    rolled = say(session, "roll loot = 2")
    assert rolled.total.result == "Jet" and table_view(rolled) == table_view(session)
    assert table_view(say(rolled, "show result")).handout.text == "Jet"
    assert say(session, "roll loot = 1").total.result in {f"{number}0 coins" for number in range(3, 7)}
    assert "cannot give 3" in refusal(session, "roll loot = 3")
    assert "Gem rolls on Loot rolls on Gem" in refusal(session, "table Gem says [[Loot]]")
    assert "gap" in refusal(session, "table Gem says 1 Jet; 3 Opal")


@pytest.mark.parametrize("called", ["35", "3 5"])
def test_real_dice_on_a_table(called):
    session = say(tides(), "table Flotsam says 11-34 Weed; 35 A bell; 36-66 Rope", f"roll flotsam = {called}")
    assert session.total.result == "A bell"


def test_plain_dice_are_on_the_table_screen_unless_secret():
    session = say(tides(), "ang athletics", "2d6+3 = 4 5")
    assert table_view(session).last_roll.total == 12 and session.check
    secret = say(session, "secret d66 = 35")
    assert table_view(secret) == table_view(say(secret, "clear")) == table_view(session)
    assert table_view(say(secret, "show roll")).last_roll.total == 35
    assert table_view(say(secret, "push")).last_roll.total is None


def test_a_button_plays_only_lines_of_play():
    known = Vocabulary(tides())
    assert button_command("2d6", known).secret and button_command("fight ambush", known).encounter
    for line in ("delete ang", "title Mine", "forget bandit", "rest takes a day", "help", "undo", "2d6 = 66"):
        with pytest.raises(Refusal):
            button_command(line, known)


def test_an_unknown_skill_is_no_part_of_an_abilitys_name():
    assert "no skill or attribute called gunnery" in refusal(
        tides(), "ability ang Cannon rolls gunnery damage 6"
    )
