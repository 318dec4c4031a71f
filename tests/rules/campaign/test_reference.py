import pytest
from msgspec.structs import replace

from gmtool.model.ruleset import HouseRules, Topic
from gmtool.rules.campaign.house_rules import house_rules_of
from gmtool.rules.campaign.reference import page_text, reference_pages, search
from gmtool.storage.ruleset_parsing import parse_ruleset
from gmtool.storage.rulesets import built_in, built_in_text
from tests.support import MAGITECH_WORDS, THIRD_GAME, TIDES_WORDS


def pages(ruleset, **house_rules):
    if isinstance(ruleset, str):
        ruleset = parse_ruleset(ruleset)
    return {page.title: page for page in reference_pages(ruleset, HouseRules(**house_rules))}


@pytest.mark.parametrize(("game", "foreign"), [("tides", MAGITECH_WORDS), ("magitech", TIDES_WORDS)])
def test_every_topic_and_skill_has_a_finished_page_of_its_own_game(game, foreign):
    ruleset = built_in(game)
    found = pages(ruleset)
    assert all(len(found[topic.title].rulings) == len(topic.rulings) for topic in ruleset.topics)
    assert all(found[skill.name].paragraphs == (skill.summary,) for skill in ruleset.skills)
    text = " ".join(map(page_text, found.values()))
    assert "{" not in text
    assert not foreign.search(text)


def test_the_figures_follow_an_edited_ruleset():
    text = built_in_text("tides").replace("amount = 3", "amount = 5").replace("per_day = 4", "per_day = 3")
    found = pages(text.replace("success_from = 6", "success_from = 4").replace("Stamina", "Vigor"))
    assert ("Die", "d6, a success on 4, 5 or 6") in found["Rolling dice"].figures
    assert ("Restoration", "+5 Vigor per success") in found["Healing others"].figures
    assert "A day has 3 shifts." in found["Time"].rulings


def test_what_the_game_lacks_is_not_told():
    notes = Topic("Notes", text="Roll {poison.resisted_with}.\n\nKeep {these} braces.")
    ruleset = built_in("tides")
    found = pages(replace(ruleset, poison=None, topics=(*ruleset.topics, notes)))
    assert "Poison" not in found
    assert found["Notes"].paragraphs == ("Keep {these} braces.",)


def test_a_game_with_no_topics_still_has_its_figures():
    assert pages(THIRD_GAME)["Poison"].figures == (("Rime", "+1 Chill every round, until frozen"),)


def test_house_rules_show_their_current_values():
    assert [len(house_rules_of(built_in(game))) for game in ("tides", "magitech")] == [6, 1]
    found = pages(built_in("tides"), out_at_level=5)
    assert found["Conditions"].house_rules[0] == ("A condition takes you out at", "Level 5", True)
    assert [setting.changed for setting in found["House rules"].house_rules].count(True) == 1


def test_a_search_needs_every_word_and_puts_titles_first():
    everything = pages(built_in("tides")).values()
    assert search(everything, "POISON")[0].title == "Poison"
    assert [page.title for page in search(everything, "rapier  dagger")] == ["Melee"]
    assert search(everything, " ") == list(everything)
