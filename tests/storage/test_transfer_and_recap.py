from pathlib import Path

import pytest
from msgspec.structs import replace

from gmtool.errors import Refusal
from gmtool.model.log import Entry, Log
from gmtool.storage.exporting.recap import evenings, recap, recap_markdown
from gmtool.storage.session_file import read_session, write_session
from gmtool.storage.transfer import read_transfer, transfer_json
from tests.support import NOW, magitech, played, tides

PLAYED = read_session(Path(__file__).parent / "fixtures" / "version-1-tides.json")


def test_an_encounter_brings_its_foes_and_a_character_their_portrait(tmp_path):
    path, ambush = tmp_path / "part.json", PLAYED.encounters[0]
    path.write_bytes(transfer_json(PLAYED, [PLAYED.characters[0], ambush]))
    session = replace(tides(), characters=(), library=(), encounters=())
    once = played(session, read_transfer(path, session))
    names = {foe.id: foe.name for foe in once.library}
    assert [names[squad.foe] for squad in once.encounters[0].squads] == [
        "Bandit",
        "Toll Captain",
        "Marsh Archer",
    ]
    assert len(names) == 3 and once.images == PLAYED.images
    assert replace(once.characters[0], id="anghor") == PLAYED.characters[0]
    assert played(once, read_transfer(path, once)) is once
    write_session(tmp_path / "session.json", once)
    assert read_session(tmp_path / "session.json") == once


def test_a_transfer_fits_only_its_game_and_is_no_session(tmp_path):
    (path := tmp_path / "part.json").write_bytes(transfer_json(PLAYED, PLAYED.characters))
    with pytest.raises(Refusal, match='"Anghor": Magitech has no attribute called'):
        read_transfer(path, magitech())
    with pytest.raises(Refusal, match="not a session"):
        read_session(path)


def test_the_players_recap_is_the_same_without_the_secrets():
    public = replace(PLAYED, log=Log().extended(entry for entry in PLAYED.log if not entry.secret))
    assert recap(PLAYED, 1, True) == recap(public, 1, True)
    players, gm = (recap_markdown(recap(PLAYED, 1, for_players)).decode() for for_players in (True, False))
    for secret in ("Perception", "Ambush at the ferry", "Bandit 2"):
        assert secret in gm and secret not in players
    assert "| Anghor | 3 | 1 |" in players and "## The ferry landing" in players


def test_a_recap_tells_one_evening_and_its_text_stays_text():
    log = Log().extended(
        [Entry(NOW, "party", "Early"), Entry(NOW + 90_000, "party", "<b>*R&D*</b>\n# [x](y)", 2)]
    )
    session = replace(tides(), log=log)
    assert [evening.number for evening in evenings(session)] == [2, 1]
    text = recap_markdown(recap(session, 2, True)).decode()
    assert r"\<b\>\*R\&D\*\</b\> \# \[x\](y)" in text and "Early" not in text
