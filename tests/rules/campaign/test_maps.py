import math
from itertools import combinations

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from gmtool.errors import Refusal
from gmtool.model.map import Map, MapGrid, Pin
from gmtool.model.scene import Scene
from gmtool.rules.campaign.maps import following
from gmtool.rules.campaign.maps.editing import RenameZone, SavePin, SaveZone, SetMap
from gmtool.rules.campaign.maps.fog import SetFog
from gmtool.rules.campaign.maps.following import with_tokens
from gmtool.rules.campaign.maps.grid import snapped
from gmtool.rules.campaign.maps.survey import survey
from gmtool.rules.campaign.maps.tokens import PlaceTokens, tokens_of
from gmtool.rules.campaign.scenes import SaveScene
from gmtool.rules.engine.links import Links
from gmtool.rules.engine.play import Command
from gmtool.rules.engine.told import told_to_players
from gmtool.storage.session_faults import session_faults
from gmtool.table.build import table_view
from tests.maps import gate_and_yard
from tests.phrases.playing import refusal, say
from tests.support import foe_id, outcome, played, played_all, tides

EAST = (800, 0), (1600, 0), (1600, 1000), (800, 1000)


def told(session):
    return " | ".join(text for _, text in told_to_players(session.log))


def shown(session):
    return msgspec.json.encode(table_view(session)).decode() + told(session)


def zone_of(session, creature_id):
    return survey(session.map).zone_at(session.map.tokens[creature_id])


def test_a_map_comes_covered_and_the_players_do_not_know_of_it():
    session = say(tides(), "zone Gate 0 0 50 100")
    assert table_view(session) == table_view(tides())
    assert [zone.name for zone in table_view(say(session, "uncover gate")).map.zones] == ["Gate"]


def test_the_party_stands_in_the_first_part_that_is_uncovered():
    session = gate_and_yard()
    assert {zone_of(session, one.id) for one in session.party} == {"Gate"}
    assert [token.initials for token in table_view(session).map.tokens] == ["A", "M", "O", "Z"]


def test_the_zones_of_the_map_are_those_of_the_fight():
    session = gate_and_yard("fight", "move ang to yard")
    assert session.fight.zones == ("Gate", "Yard")
    assert zone_of(session, "anghor") == session.fight.combatant("anghor").zone == "Yard"
    session = played(session, PlaceTokens({"anghor": (10, 10)}))
    assert session.fight.combatant("anghor").zone == "Gate"
    assert session.log[-1].for_players == "Anghor: to Gate"


def test_a_move_within_a_zone_is_no_entry_in_the_log():
    session = gate_and_yard()
    moved = played(session, PlaceTokens({"anghor": (10, 10)}))
    assert (moved.map.tokens["anghor"], moved.log) == ((10, 10), session.log)


def test_drawing_a_zone_of_the_fight_takes_in_those_who_are_listed_in_it():
    session = say(tides(), "fight", "move ang to Roof", "zone Pit 0 0 30 30", "uncover all")
    session = say(session, "zone roof 60 60 90 90")
    assert (zone_of(session, "anghor"), session.fight.combatant("anghor").zone) == ("Roof", "Roof")
    assert session.fight.zones == ("Roof", "Pit")


def test_a_foe_under_fog_is_unknown_until_it_is_uncovered():
    session = gate_and_yard("add bandit to yard revealed", "bandit damage 1", "move ang to yard")
    assert table_view(session).fight is None
    assert "Bandit" not in shown(session) and "Yard" not in shown(session)
    session = say(session, "uncover yard")
    assert [zone.name for zone in table_view(session).fight.zones] == ["Gate", "Yard"]
    assert "Bandit" in [token.name for token in table_view(session).map.tokens]
    assert told(session).endswith("A fight begins | Bandit: in sight")


def test_a_foe_that_walks_into_the_fog_is_not_followed():
    session = gate_and_yard("add bandit to gate revealed")
    gone = say(session, "move bandit to yard")
    assert told(gone) == told(session)
    assert "Bandit" not in msgspec.json.encode(table_view(gone)).decode()


def test_foes_are_numbered_for_the_players_as_they_come_into_sight():
    session = gate_and_yard("add 3 bandit to yard revealed", "move bandit 3 to gate")
    assert session.foe(foe_id(session, "Bandit 3")).public_label == "Bandit"


@pytest.mark.parametrize("line", ["remove map", "uncover yard", "uncover all"])
def test_a_hidden_foe_stays_hidden(line):
    assert "Bandit" not in shown(gate_and_yard("add bandit to yard", line))


def test_taking_the_map_away_does_not_show_who_was_under_its_fog():
    assert "Bandit" not in shown(gate_and_yard("add bandit to yard revealed", "remove map"))


def test_a_hidden_foe_takes_no_place_from_those_who_are_seen():
    alone = gate_and_yard("fight", "add 3 bandit to gate revealed")
    watched = gate_and_yard("fight", "add 9 hound to gate", "add 3 bandit to gate revealed")
    assert table_view(alone) == table_view(watched)


def test_a_room_within_a_zone_keeps_its_fog():
    session = say(tides(), "zone Court 0 0 100 100", "zone Cellar 40 40 60 60", "uncover court")
    assert survey(session.map).covered_zones == {"Cellar"}
    assert not survey(session.map).is_clear((800, 500))


@pytest.mark.parametrize("kind", ["off", "square", "hex", "hex columns"])
def test_tokens_do_not_stand_on_each_other(kind):
    session = say(tides(), "new board", f"grid {kind}", "zone Gate 0 0 50 100", "uncover all", "size ang 3")
    session = say(session, "add 30 bandit to gate revealed")
    size = {one.id: one.size for one in session.creatures}
    for (one, here), (other, there) in combinations(session.map.tokens.items(), 2):
        if "anghor" not in (one, other) or {one, other} - {hero.id for hero in session.party}:
            assert math.dist(here, there) + 2 >= (size[one] + size[other]) / 2 * 64


def test_a_zone_takes_any_number_of_foes():
    session = say(tides(), "zone Pit 10 10 11 11", "add 50 bandit to pit")
    assert {zone_of(session, foe.id) for foe in session.foes} == {"Pit"}


@pytest.mark.parametrize(
    ("grid", "size", "expected"),
    [
        (MapGrid(100), 1, (130, 190)),
        (MapGrid(100, "square"), 1, (150, 150)),
        (MapGrid(100, "square"), 2, (100, 200)),
        (MapGrid(100, "square", (10, 20)), 1, (160, 170)),
        (MapGrid(100, "hex rows"), 1, (150, 217)),
        (MapGrid(100, "hex columns"), 1, (130, 200)),
    ],
)
def test_a_token_snaps_to_a_grid_that_is_drawn(grid, size, expected):
    assert snapped(grid, (130, 190), size) == expected


def prepared():
    scene = Scene("yard", "The yard", encounter=tides().encounters[0].id)
    return played_all(tides(), SaveScene(scene), SetMap(Map(), scene="yard"), SaveZone("Yard", EAST, "yard"))


def test_an_encounters_foes_start_where_they_were_put():
    session = prepared()
    first = next(token for token in tokens_of(session, "yard") if token.creature.label == "Bandit 2")
    session = played(session, PlaceTokens({first.key: (900, 100)}, "yard"))
    assert table_view(session) == table_view(tides())
    session = say(session, "scene the yard", f"fight {session.encounters[0].name}")
    bandit = foe_id(session, "Bandit 2")
    assert (session.map.tokens[bandit], session.fight.combatant(bandit).zone) == ((900, 100), "Yard")
    assert bandit not in say(session, "end fight").map.tokens


def test_each_scene_keeps_its_fog_and_a_saved_scene_keeps_its_map():
    session = played(prepared(), SetFog(False, "Yard", scene="yard"))
    session = played(session, SaveScene(replace(session.scenes[-1], map=None, notes="Quiet")))
    assert table_view(session).map is None
    assert table_view(say(session, "scene the yard")).map.fog == session.scenes[-1].map.fog != b""


def test_preparing_the_present_map_never_shows_the_players_anything():
    session = gate_and_yard()
    pinned = played(session, SavePin(Pin("", (5, 5), "A trap"), session.scene.id))
    assert table_view(pinned) == table_view(session)
    result = outcome(session, SetFog(False, "Yard", scene=session.scene.id))
    assert table_view(result.session).map is None and result.news
    assert len(table_view(say(result.session, "show map")).map.zones) == 2


def test_a_pins_links_count_as_mentions_and_follow_a_new_name():
    session = gate_and_yard("pin 10 10 [[Anghor]] hid it here", "rename ang to Brom")
    assert session.map.pins[0].notes == "[[Brom]] hid it here"
    assert Links(session).mentions(session.characters[0]) == [session.present_scene]


def test_a_renamed_zone_keeps_its_foes_and_their_places():
    session = played(prepared(), SaveZone("Reeds", ((0, 0), (400, 0), (400, 400)), "yard"))
    archer = next(token for token in tokens_of(session, "yard") if token.zone == "Reeds")
    session = played_all(
        session, PlaceTokens({archer.key: (300, 50)}, "yard"), RenameZone("Reeds", "Fen", "yard")
    )
    archer = next(token for token in tokens_of(session, "yard") if token.zone == "Fen")
    assert session.scenes[-1].map.tokens[archer.key] == (300, 50)


def test_a_new_picture_is_covered_and_keeps_the_zones():
    session = played(gate_and_yard(), SetMap(Map(800, 500, "new", MapGrid(32)), {"new": b"pixels"}))
    assert (session.map.fog, session.map.zones[0].outline[2]) == (b"", (400, 500))
    assert "new" in session.images and not say(session, "remove map").images


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("zone Pit 50 0 40 100", "Right is more than left"),
        ("zone Pit 0 0 140 100", "from 0 to 100 percent"),
        ("move ang to Roof", "no zone called Roof"),
        ("move ang out", "no room outside its zones"),
        ("rename zone gate to yard", "already"),
        ("grid square 1", "2 to 300 squares"),
    ],
)
def test_bad_lines_are_refused(line, cause):
    assert cause in refusal(gate_and_yard(), line)


def test_fog_needs_a_map():
    with pytest.raises(Refusal, match="no map"):
        played(tides(), SetFog(False))


def test_damaged_fog_is_a_fault_of_the_file():
    session = gate_and_yard()
    scene = replace(session.present_scene, map=replace(session.map, fog=b"smoke"))
    assert [place for place, _ in session_faults(replace(session, scenes=(scene,)))] == [
        'scenes "First scene", map, fog'
    ]


POINTS = st.tuples(st.integers(-100, 1700), st.integers(-100, 1100))


@settings(max_examples=25, deadline=None, derandomize=True)
@given(POINTS, POINTS, st.integers(10, 300), st.lists(POINTS, min_size=20, max_size=20))
def test_a_brush_uncovers_what_it_passes_over(start, end, radius, probes):
    session = played(say(tides(), "new board"), SetFog(False, points=(start, end), radius=radius))
    along = [tuple(a + (b - a) * step / 400 for a, b in zip(start, end, strict=True)) for step in range(401)]
    for x, y in probes:
        distance = min(math.dist((x, y), point) for point in along)
        if 0 <= x < 1600 and 0 <= y < 1000 and abs(distance - radius) > 6:
            assert survey(session.map).is_clear((x, y)) == (distance < radius)


def test_removing_the_present_scene_hides_those_who_were_under_its_fog():
    session = gate_and_yard("add bandit to yard revealed", "remove scene first")
    assert [(foe.hidden, foe.fogged) for foe in session.foes] == [(True, False)]
    assert "Bandit" in shown(say(session, "reveal bandit"))


@pytest.mark.parametrize("lines", [["new character Pell"], ["duplicate zoe"], ["zoe back"], ["return zoe"]])
def test_whoever_joins_the_party_gets_a_place_that_stays(lines):
    leaving = {"zoe back": ["zoe away"], "return zoe": ["retire zoe"]}.get(lines[0], [])
    session = say(tides(), *leaving, "zone Gate 0 0 50 100", "uncover gate", *lines)
    assert set(session.map.tokens) == {one.id for one in session.party}


def test_a_character_who_walks_into_the_fog_does_not_step_around_those_in_it():
    empty, held = (
        table_view(gate_and_yard("fight", *lines, "move ang to yard")).map
        for lines in ([], ["add 3 bandit to yard"])
    )
    assert held == empty


class Leap(Command, frozen=True):
    """It knows nothing of fog or zones."""

    foe: str

    def apply(self, play):
        play.session = with_tokens(play.session, play.session.map.tokens | {self.foe: (1500, 500)})
        return play.log("fight", play.creature(self.foe), " leaps")


def test_any_command_finds_the_fog_in_place_before_it_words_its_entry():
    session = gate_and_yard("fight", "add bandit revealed")
    session = played(session, Leap(bandit := session.foes[0].id))
    assert session.fight.combatant(bandit).zone == "Yard"
    assert session.log[-1].text == "Bandit leaps" and "leaps" not in shown(session)


def test_a_command_that_moves_nobody_does_not_follow_the_map(monkeypatch):
    session, followed = gate_and_yard("fight", "add bandit revealed"), []
    monkeypatch.setattr("gmtool.rules.campaign.maps.following.follow_map", followed.append)
    session = say(session, "ang blades at bandit", "bandit damage 1", "next round", "journal Rain")
    assert not followed
    say(session, "ang away")
    assert followed


def test_a_change_to_each_of_a_crowd_looks_no_more_often_at_the_others_than_a_change_to_one(monkeypatch):
    session, looks, bearings = gate_and_yard("fight", "add 9 bandit revealed"), [], following._bearings
    monkeypatch.setattr(following, "_bearings", lambda session: looks.append(1) or bearings(session))
    say(session, "bandit 1 damage 1")
    for_one = len(looks)
    say(session, "foes damage 1")
    assert len(looks) == 2 * for_one
