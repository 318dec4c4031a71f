"""The sample adventures can be run from their notes alone."""

import re

import pytest

from gmtool.phrases.buttons import button_command
from gmtool.phrases.vocabulary import Vocabulary
from gmtool.rules.campaign.present_scene import GoToScene
from gmtool.rules.campaign.tables import table_faults, tables_of
from gmtool.rules.combat.forecast.matchup import Tactics, matchup_of, staged
from gmtool.rules.combat.forecast.moves import Playbook
from gmtool.rules.combat.forecast.results import play_fights
from gmtool.rules.engine.links import Links, links_in, noted
from gmtool.storage.rulesets import BUILT_IN
from gmtool.storage.samples import new_session, sample_session
from gmtool.storage.session_faults import session_faults
from tests.support import played


def buttons(scene):
    return re.findall("`([^`]+)`", scene.notes)


def clicked(session, line):
    after = played(session, button_command(line, Vocabulary(session)))
    assert after is not session, line
    return after


@pytest.mark.parametrize("game", BUILT_IN)
def test_every_link_leads_somewhere_and_every_table_rolls(game):
    sample = sample_session(game)
    assert not list(session_faults(sample))
    for session in (sample, new_session(sample.ruleset, "New")):
        names = [link["name"] for record in noted(session) for link in links_in(record.notes)]
        assert [name for name in names if not Links(session).target(name)] == []
    assert not [fault for table in tables_of(sample) for fault in table_faults(sample, table)]


@pytest.mark.parametrize("game", BUILT_IN)
def test_the_buttons_play_the_adventure_from_start_to_end(game):
    session = sample_session(game)
    for scene in session.scenes:
        assert session.scene.id == scene.id
        for line in buttons(scene):
            session = clicked(session, line)
    assert all(scene.played for scene in session.scenes) and session.party[0].level("xp")


@pytest.mark.parametrize("game", BUILT_IN)
def test_no_button_is_dead_on_arriving_in_its_scene(game):
    sample = sample_session(game)
    for scene in sample.scenes:
        session = played(sample, GoToScene(scene.id))
        for line in buttons(scene):
            played(session, button_command(line, Vocabulary(session)))


def test_the_crew_rolls_for_the_ship():
    session = played(sample_session("magitech"), GoToScene("run"))
    lines = [line for line in buttons(session.present_scene) if line.startswith("marigold")]
    assert [clicked(session, line).check.rolls[0].side.actor for line in lines] == ["brannoc", "kessa", "ilu"]


@pytest.mark.parametrize("game", BUILT_IN)
def test_every_fight_can_be_won_and_one_is_hard(game):
    sample = sample_session(game)
    fights = (staged(matchup_of(sample, one, Tactics())) for one in sample.encounters)
    wins = [play_fights(Playbook(fight), Tactics(), 1, range(40)).wins for fight in fights]
    assert 0.1 <= min(wins) <= 0.9
