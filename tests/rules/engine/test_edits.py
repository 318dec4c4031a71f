from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from gmtool.model.creature import Character, Item, Training
from gmtool.model.tracker import HEALTH
from gmtool.rules.engine.edits import with_edits
from tests.support import changed

SWORD, ROPE = Item("sword", "Sword", 2, 2), Item("rope", "Rope")
BEFORE = Character(
    "a", "Ada", {HEALTH: 9}, skills={"Melee": Training(1)}, gear=(SWORD, ROPE), languages=("Common",)
)

characters = st.builds(
    lambda health, rank, gear, languages: changed(
        BEFORE, health=health, skills={"Melee": Training(rank)}, gear=tuple(gear), languages=tuple(languages)
    ),
    st.integers(0, 3),
    st.integers(0, 2),
    st.lists(st.sampled_from([SWORD, replace(SWORD, bonus=1), ROPE]), unique_by=lambda item: item.id),
    st.lists(st.sampled_from("abc"), unique=True),
)


@given(characters, characters)
def test_a_change_on_one_side_only_is_kept_whole(before, changed):
    assert with_edits(before, before, changed) == changed
    assert with_edits(before, changed, before) == changed


@given(characters, characters, characters)
def test_an_edit_wins_and_play_keeps_the_rest(before, edited, now):
    merged = with_edits(before, edited, now)
    assert merged.health == (now.health if edited.health == before.health else edited.health)
    assert with_edits(before, edited, merged) == merged


def test_edits_and_play_meet_inside_one_item():
    edited = replace(BEFORE, gear=(replace(SWORD, name="Oathkeeper"), Item("new", "Lamp")))
    now = replace(BEFORE, gear=(replace(SWORD, bonus=1), ROPE))
    assert with_edits(BEFORE, edited, now).gear == (Item("sword", "Oathkeeper", 1, 2), Item("new", "Lamp"))


def test_a_language_learned_meanwhile_stays():
    edited, now = replace(BEFORE, languages=("Elvish",)), replace(BEFORE, languages=("Common", "Old Script"))
    assert with_edits(BEFORE, edited, now).languages == ("Old Script", "Elvish")
