import pytest
from msgspec.structs import replace

from gmtool.errors import Refusal
from gmtool.model.map import Map, Pin
from gmtool.model.page import Page
from gmtool.model.scene import Handout, Scene
from gmtool.phrases.buttons import button_command
from gmtool.phrases.vocabulary import Vocabulary
from gmtool.rules.campaign.maps.placing import squad_keys, tokens_prepared
from gmtool.rules.campaign.present_scene import GoToScene
from gmtool.storage.samples import sample_session
from gmtool.storage.session_faults import session_faults
from gmtool.storage.transfer import packed, read_transfer, transfer_json
from gmtool.table.build import table_view
from tests.support import NOW, magitech, played, tides

SAMPLE = sample_session("tides")


def bare(session):
    return replace(session, scenes=(), library=(), encounters=(), handouts=(), countdowns=())


def names(records):
    return [one.name for one in records]


@pytest.fixture
def moved(tmp_path):
    def move(source, chosen, target):
        (tmp_path / "part.json").write_bytes(transfer_json(source, chosen))
        session = played(target, read_transfer(tmp_path / "part.json", target))
        assert not list(session_faults(session))
        return session

    return move


def test_a_scene_brings_all_that_it_uses_and_shows_the_players_nothing(moved):
    scene = replace(SAMPLE.scenes[0], backdrop="sky")
    people = {**SAMPLE.people, "ferryman": replace(SAMPLE.people["ferryman"], portrait="face")}
    images = {"sky": b"1", "face": b"2", "other": b"3"}
    source = replace(SAMPLE, scenes=(scene,), people=people, images={**SAMPLE.images, **images})
    session = moved(source, [scene], target := bare(tides()))
    assert names(session.pages) == ["What happened here", "Flotsam"]
    assert names(session.people.values()) == ["Osk the ferryman", "Widow Harrow"]
    assert names(session.library) == ["Bandit", "Marsh Archer", "Reed Adder", "Toll Captain", "Bell Warden"]
    assert session.images.keys() & images == {"sky", "face"} and session.characters == target.characters
    [arrived] = session.scenes
    assert (arrived.encounter, arrived.handouts) == (session.encounters[0].id, (session.handouts[0].id,))
    assert arrived.countdowns == (session.countdowns[0].id,) and not arrived.played
    assert table_view(session, NOW) == table_view(target, NOW)
    assert moved(source, [scene], session) is session
    session = played(session, GoToScene(arrived.id))
    for line in scene.notes.split("`")[1:-2:2]:
        session = played(session, button_command(line, Vocabulary(session)))
    assert len(session.fight.foes) == 5


def test_a_button_takes_along_what_it_plays():
    scene = Scene("s", "Road", notes="`add 2 fen hound`, `show torn page`, `enter wenna`, `no such line`")
    part = packed(replace(SAMPLE, scenes=(scene,)), [scene])
    assert names([*part.library, *part.handouts, *part.people]) == ["Fen Hound", "The torn page", "Wenna"]


def test_a_ship_keeps_the_crew_that_is_there(moved):
    source = sample_session("magitech")
    target = replace(bare(magitech()), characters=(replace(magitech().characters[0], id="other"),))
    session = moved(source, [source.scenes[1], source.characters[0]], target)
    ship = next(iter(session.people.values()))
    assert [one.crew for one in ship.abilities] == ["", "other", ""]
    assert session.encounters[0].squads[0].foe == ship.id
    with pytest.raises(Refusal, match="Tides has no"):
        moved(source, [source.scenes[1]], tides())


def test_a_handout_and_a_person_who_has_been_met_are_never_replaced(moved):
    scene = Scene("s", "Road", notes="![[Map]] [[Wenna]]", handouts=("map",))
    source = replace(
        SAMPLE, scenes=(scene,), handouts=(Handout("map", "Map", "North"),), pages=(Page("p", "No"),)
    )
    dead = replace(SAMPLE.people["child"], dead=True, announced_as="A child")
    target = replace(bare(tides()), handouts=(Handout("map", "Map", "South"),), people={"child": dead})
    session = moved(source, [scene], target)
    assert [(one.name, one.text) for one in session.handouts] == [("Map", "South"), ("Map 2", "North")]
    assert session.scenes[0].notes == "![[Map 2]] [[Wenna]]" and session.people == {"child": dead}
    assert moved(source, [scene], session) is session


def test_a_map_travels_with_its_picture_its_pins_and_the_tokens_of_those_who_come_along(moved):
    ambush = SAMPLE.encounters[0]
    waiting = next(squad_keys(ambush))[1][0]
    tokens = {"ferryman": (10, 20), waiting: (30, 40), "anghor": (50, 60)}
    plan = Map(image="plan", tokens=tokens, pins=(Pin("pin", (1, 1), "`add fen hound`"),))
    source = replace(SAMPLE, scenes=(replace(SAMPLE.scenes[0], map=plan),), images={"plan": b"1"})
    source = played(source, button_command("uncover all", Vocabulary(source)))
    session = moved(source, source.scenes, bare(tides()))
    [scene] = session.scenes
    places = {one.creature.label: scene.map.tokens.get(one.key) for one in tokens_prepared(session, scene)}
    assert [places[name] for name in ("Osk the ferryman", "Bandit 1", "Anghor")] == [(10, 20), (30, 40), None]
    assert session.images == {"plan": b"1"} and "Fen Hound" in names(session.library)
    assert source.map.fog and not scene.map.fog
    assert moved(source, source.scenes, session) is session
