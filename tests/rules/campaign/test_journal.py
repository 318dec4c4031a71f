import re
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gmtool.dice.sources import RandomDice
from gmtool.errors import Refusal
from gmtool.model.log import Entry, Log
from gmtool.model.scene import Scene
from gmtool.rules.campaign.journal import CorrectJournalLine, RemoveJournalLine, journal_lines
from gmtool.rules.campaign.log_search import LogFilter, LogSearch
from gmtool.rules.campaign.pages import with_notes
from gmtool.rules.campaign.read_aloud import as_spoken
from gmtool.rules.campaign.scenes import SaveScene
from gmtool.rules.campaign.story import EditStory, edited_story, last_evening, story
from gmtool.rules.engine.running import run
from gmtool.storage.exporting.recap import recap, recap_markdown, story_recap
from gmtool.ui.shell.files.recap_pdf import _recap_line
from tests.phrases.playing import refusal, request_of, say
from tests.support import NOW, outcome, played, tides
from tests.table.hidden_play import SECRETS, Cast, fight


def on_day(day, session, *lines, blackout=0):
    for line in lines:
        command = request_of(session, line) if isinstance(line, str) else line
        session = run(
            session, command, RandomDice(1), clock=lambda: NOW + day * 86_400, blackout=blackout
        ).session
    return session


def told(*lines):
    return story(on_day(0, tides(), *lines), 1)


def test_the_story_has_scenes_lines_fights_falls_loot_and_xp():
    assert told(
        "scene The ferry",
        "journal They spared [[Toll Captain|a woman in red]] %%the duke's spy%%",
        "secret journal She will be back",
        "fight",
        "add bandit x2 revealed",
        "add toll",
        "give bandit 1 3 Torches",
        "ang damage 99",
        "ang stamina +1",
        "ang damage 99",
        "all bandit damage 99",
        "loot bandit 1",
        "end fight",
        "party xp +3",
        "party xp -1",
        "zoe coins +12",
    ).split("\n") == [
        "## The ferry",
        "- They spared a woman in red",
        "- Anghor fell.",
        "- The party won a fight against Bandit ×2.",
        "",
        "## Spoils",
        "- Loot: 3 Torches.",
        "- Anghor, Mirel, Old Tamsin and Zoë each gained 2 XP.",
        "- Zoë gained 12 Coins.",
    ]


def test_a_fight_is_told_once_as_it_last_stood():
    begun = ("fight", "add bandit revealed")
    assert told(*begun, "pause fight") == "- The party had a fight against Bandit."
    assert told(*begun, "pause fight", "resume fight", "bandit damage 99", "end fight").count("fight") == 1
    assert told(*begun, "secret bandit damage 99", "end fight") == told(*begun, "end fight")
    assert told(*begun, "party damage 99", "end fight").endswith("lost a fight against Bandit.")
    assert told("add bandit", "end fight") == ""


def test_a_death_that_is_taken_back_is_not_told():
    assert told("ang dead") == "- Anghor died."
    assert told("ang dead", "ang alive") == ""


def test_nothing_is_told_of_what_a_blackout_hid():
    lines = ("scene The traitor", "fight", "add toll revealed", "end fight", "scene The inn")
    assert story(on_day(0, tides(), *lines, blackout=1), 1) == "- The party had a fight.\n\n## The inn"


OPEN = [
    "journal They ran",
    "end fight",
    "pause fight",
    "party xp +2",
    "mirel coins +5",
    "ang damage 99",
    "mirel dead",
    "give zoe Rope",
    "scene The mill",
    "bandit 1 damage 99",
]
UNSEEN = ["scene Lair of the duke", "secret party xp +5", "secret zoe coins +9"]


def attempt(session, step):
    with suppress(Refusal):
        command = SECRETS[step](Cast(session)) if step in SECRETS else step
        return on_day(0, session, command) if command else session
    return session


@settings(max_examples=60)
@given(
    st.lists(st.sampled_from([name for name in SECRETS if " at " not in name]) | st.just("private line")),
    st.lists(st.sampled_from(OPEN), min_size=1, max_size=8),
    st.lists(st.sampled_from(UNSEEN), max_size=3),
)
def test_the_story_is_the_same_with_and_without_secrets(before, public, after):
    honest = scheming = played(fight("tides"), SaveScene(Scene("lair", "Lair of the duke")))
    for step in before:
        scheming = attempt(scheming, step)
    for step in (*public, "end fight"):
        honest, scheming = attempt(honest, step), attempt(scheming, step)
    for step in after:
        scheming = attempt(scheming, step)
    assert story(scheming, 1) == story(honest, 1) and "a fight against Bandit" in story(honest, 1)
    assert "duke" not in recap_markdown(story_recap(scheming, 1)).decode().lower()


def test_a_line_is_corrected_made_private_and_removed_in_every_recap():
    session = on_day(0, tides(), "journal One", "journal Tow", "ang blades")
    assert story(on_day(0, session, "correct journal Two"), 1) == "- One\n- Two"
    for command in (CorrectJournalLine(0, "One", secret=True), RemoveJournalLine(0)):
        after = on_day(7, session, command)
        assert story(after, 1) == "- Tow" and "One" not in str(recap(after, 1, True).lines)
    assert [line.text for _, line in journal_lines(after.log, 1)] == ["Tow"]
    assert story(on_day(0, tides(), "secret journal A", "correct journal B"), 1) == ""
    with pytest.raises(Refusal, match="no longer there"):
        played(session, RemoveJournalLine(2))
    assert refusal(tides(), "remove journal line") == "The journal has no lines yet."
    assert say(tides(), "journal They kept the secret").log[-1].for_players == "They kept the secret"


def test_the_logs_search_follows_a_line_that_is_rewritten_far_back():
    log = Log().extended(Entry(0, "journal", "old") for _ in range(600))
    search = LogSearch(log)
    search.set_filter(LogFilter("new"))
    search.follow(log.rewritten(300, Entry(0, "journal", "new")))
    assert search.places == [300]


def test_an_edit_is_kept_while_later_play_comes_in_and_lines_taken_back_go():
    session = on_day(0, tides(), "journal One", "journal Two", "journal Three", EditStory(1))
    typed = "A <b>dark</b> night. %%so\n\nthey think%%\n- One\n- Two, at last\n- Three"
    session = with_notes(session, edited_story(session, 1).id, typed)
    session = on_day(0, session, "journal Four", RemoveJournalLine(2))
    assert story(session, 1) == typed.replace("Three", "Four") == story(on_day(9, session, EditStory(1)), 1)
    assert recap_markdown(story_recap(session, 1)).decode().split("\n\n")[2:] == [
        r"A \<b\>dark\</b\> night.",
        "- One\n- Two, at last\n- Four\n",
    ]
    shown = on_day(9, session, "show last time").scene.shown_text
    assert shown == "Last time\n\nA <b>dark</b> night. \n• One\n• Two, at last\n• Four"


def retold(typed):
    lines = ("journal They ran", "journal Osk is the traitor", "journal They slept")
    session = on_day(0, tides(), *lines, EditStory(1))
    return with_notes(session, edited_story(session, 1).id, typed)


@pytest.mark.parametrize("command", [CorrectJournalLine(1, "Osk is the traitor", True), RemoveJournalLine(1)])
@pytest.mark.parametrize(
    "typed",
    [
        "- They ran\n- The ferryman sold them, 100%\n- They slept\nDawn came.",
        "- They ran\n- The ferryman %%of\nold%% sold them\n- They slept\nDawn came.",
        "The ferryman, that traitor, sold them.\n- They ran\n- They slept\nDawn came.",
    ],
)
def test_a_reworded_line_that_is_taken_back_stays_for_the_gm_alone(typed, command):
    done = outcome(on_day(0, retold(typed), "show last time"), command)
    assert "now a %%comment%%" in done.warnings[0] and "sold them" in edited_story(done.session, 1).notes
    exported = recap_markdown(story_recap(done.session, 1)).decode()
    for text in (as_spoken(story(done.session, 1)), done.session.scene.shown_text, exported):
        assert all(words in text for words in ("They ran", "They slept", "Dawn came."))
        assert not any(words in text for words in ("ferryman", "sold", "traitor", "%"))


def test_a_story_is_left_alone_if_it_drops_the_line_or_the_line_is_only_corrected():
    done = outcome(before := retold("- They ran\n- They slept"), RemoveJournalLine(1))
    assert (done.session.pages, done.warnings) == (before.pages, ())
    before = retold("- They ran\n- He sold them\n- They slept")
    done = outcome(before, CorrectJournalLine(1, "Osk is a traitor"))
    assert done.session.pages == before.pages and "Correct it there too" in done.warnings[0]


def test_an_export_keeps_bold_and_italics():
    session = retold("A **dark** night, _2 \\* 3_\nlong ~~and wet~~\n- ***They*** ran [[Inn|home]]")
    assert recap_markdown(story_recap(session, 1)).decode().split("\n\n")[2:] == [
        "A **dark** night, *2 \\* 3*  \nlong",
        "- ***They*** ran home\n",
    ]
    printed = _recap_line(story_recap(session, 1).lines[0], re.compile("(?!)"))
    assert "A <b>dark</b> night, <i>2 * 3</i>" in printed


def test_last_time_is_neither_tonight_nor_a_day_of_preparing():
    assert "nothing to tell" in refusal(tides(), "show last time")
    session = on_day(0, tides(), "journal First")
    assert on_day(0, session, "show last time").scene.shown_text.endswith("First")
    session = on_day(3, session, "new scene Mill", "party xp +1", "secret journal Plans")
    assert last_evening(session) == 1
    session = on_day(7, session, "journal Second", "show last time")
    assert session.scene.shown_text.endswith("First") and last_evening(session) == 3


def test_a_countdown_called_scene_opens_no_scene_of_the_story():
    session = say(tides(), 'countdown "Scene" 4 public', "journal They wait")
    assert story(session, 1) == "- They wait"
