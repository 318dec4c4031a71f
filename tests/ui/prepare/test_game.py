"""The editor under The game."""

import random

import pytest
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QLabel, QLineEdit

from gmtool.dice.die import Die
from gmtool.rules.game.changing import review
from gmtool.storage.rulesets import (
    built_in,
    built_in_text,
    game_ids,
    parse_ruleset,
    read_revision,
    ruleset_text,
)
from gmtool.ui.prepare.game import page as page_module
from gmtool.ui.prepare.game.page import GamePage
from gmtool.ui.prepare.game.tab_area import TABS
from gmtool.ui.prepare.game.trial_card import TrialCard
from tests.gm import GM, find
from tests.support import newcomers


class GameMaker(GM):
    @property
    def page(self):
        return self.window.findChild(GamePage)

    @property
    def game(self):
        return self.page.draft.game

    def tab(self, title):
        self.click(f"{title} tab")

    def told(self, name):
        QApplication.processEvents()
        return [
            one.text()
            for one in self.page.findChildren(QLabel)
            if one.accessibleName() == name and one.isVisible()
        ]

    def is_enabled(self, name):
        return find(self.page, name, QAbstractButton).isEnabled()


@pytest.fixture
def maker(open_window):
    def seated(session="tides"):
        window = open_window(session)
        window.context.page_wanted.emit("game")
        return GameMaker(window)

    return seated


def test_a_rename_is_told_and_then_carried_through(maker):
    gm = maker()
    before, rank = gm.session, gm.creature("Anghor").skills["Melee"]
    assert not gm.is_enabled("Apply…")
    gm.tab("Skills")
    gm.fill("Skill 1 name", "<b>R&D</b>")
    gm.click("Apply…")
    assert gm.told("Changes") == ["•  Rename the skill Melee to <b>R&D</b>"]
    assert gm.session is before
    gm.click("Apply to the campaign")
    assert gm.creature("Anghor").skills["<b>R&D</b>"] == rank
    assert not gm.window.context.controller.drafts
    gm.window.context.controller.undo()
    assert gm.session == before


def test_a_loss_is_named_first_and_the_edit_can_be_taken_back(maker):
    gm = maker()
    gm.tab("Skills")
    gm.click("Remove skill 2")
    gm.click("Apply…")
    assert "The skill Athletics: Anghor" in gm.told("Losses")[0]
    assert gm.is_enabled("Apply, and lose these values")
    gm.click("Back to editing")
    gm.press("Ctrl+Z")
    assert gm.game == built_in("tides")
    gm.press("Ctrl+Shift+Z")
    assert gm.game.skills[1].name != "Athletics"


def test_a_fault_stands_under_its_field(maker):
    gm = maker(newcomers("dread"))
    gm.tab("Tables")
    gm.click("Remove table 1")
    assert not gm.is_enabled("Apply…") and not gm.is_enabled("Trial roll")
    gm.click("Show in Push")
    field, fault = find(gm.page, "Stress dice roll on"), find(gm.page.tabs, "Fault")
    assert fault.text() == 'There is no table called "Panic".'
    assert (
        0
        < fault.mapTo(gm.page, fault.rect().topLeft()).y() - field.mapTo(gm.page, field.rect().topLeft()).y()
        < 80
    )
    gm.pick(field, "No table")
    assert gm.is_enabled("Apply…") and not gm.told("Fault")


def test_what_the_game_cannot_take_stays_in_its_field(maker):
    gm = maker()
    gm.tab("Attributes")
    gm.fill("Attribute 1 name", "Mind")
    assert gm.told("Fault") == ["The name Mind is taken."] and not gm.is_enabled("Apply…")
    gm.type("ful")
    assert [one.name for one in gm.game.attributes][:3] == ["Mindful", "Agility", "Mind"]
    gm.fill("Highest score", "x")
    assert gm.told("Fault") and not gm.is_enabled("Apply…")


def test_the_odds_and_the_trial_follow_the_die(maker):
    gm = maker(newcomers("attrition"))
    assert gm.told("Pass: 67%")
    gm.tab("Dice")
    gm.click("Usual die: face 5")
    assert gm.game.die == Die(6, 5) and gm.told("Pass: 91%")
    gm.choose("Usual die: sides", "d20")
    gm.click("Usual die: face 20")
    assert gm.game.die.scores[-3:] == (1, 1, 2)
    before = gm.session
    gm.click("Trial roll")
    gm.click("Trial push")
    assert gm.told("Trial result")[0].startswith("Tester pushes Brawl") and gm.session is before


def test_the_chart_and_the_rule_in_words_follow_the_push(maker, qtbot):
    gm = maker(newcomers("steps"))
    gm.tab("Push")
    gm.choose("Grace: a bane harms", "Stress")
    words = [one.text() for one in find(gm.page, "The rule in words").findChildren(QLabel)]
    assert "−1 Health in a roll of Might. +1 Stress in a roll of Grace, Wits or Heart" in words
    qtbot.waitUntil(lambda: gm.page.trial.plot is not None, timeout=30_000)
    # A d10 and a d8, and pushed a die misses on a 1, or on 2 to 5 and then 1 to 5.
    assert gm.page.trial.plot.figure.columns[0].chances == pytest.approx(
        (1 - 5 / 10 * 5 / 8, 1 - (1 / 10 + 4 / 10 * 5 / 10) * (1 / 8 + 4 / 8 * 5 / 8))
    )


def test_a_click_on_a_number_lets_typing_replace_it(maker):
    gm = maker(newcomers("steps"))
    gm.tab("Trackers")
    gm.click("Tracker 2: more")
    gm.click(find(gm.page, "Maximum", QLineEdit))
    gm.type("6")
    assert gm.game.trackers[1].most == 6 and not gm.told("Fault")


def test_the_result_of_a_small_pool_is_whole_beside_its_dice(maker):
    gm = maker(newcomers("steps"))
    gm.window.resize(1366, 750)
    for line in ("fight trouble 0", "ada brawl = 1 3"):
        gm.say(line)
    verdict = gm.outcome.verdict
    assert verdict.fontMetrics().horizontalAdvance("0 successes, needs 1") <= verdict.width()


def test_a_status_is_edited_in_place(maker):
    gm = maker(newcomers("steps"))
    gm.tab("Statuses")
    gm.click("Status 1: more")
    gm.fill("Status 1 name", "Floored")
    gm.fill("Status modifier", "-3")
    status = gm.game.abilities[1].effect.status
    assert (status.name, status.modifier) == ("Floored", -3)
    gm.click("Take back the last edit")
    assert find(gm.page, "Status modifier").text() == "-2"


def test_a_draft_outlasts_its_page(maker):
    gm = maker()
    gm.fill("Name of the game", "Ebb")
    assert GamePage(gm.window.context).draft.game.name == "Ebb"
    gm.click("Discard")
    assert not gm.window.context.controller.drafts


def test_it_writes_and_reads_the_file(maker, monkeypatch, tmp_path):
    gm, path = maker(), tmp_path / "mine.toml"
    monkeypatch.setattr(page_module, "ask_path", lambda *_: path)
    gm.tab("Skills")
    gm.fill("Skill 1 name", "Brawl")
    gm.click("Save as file")
    edited = gm.page.draft.revision
    assert read_revision(path) == edited and 'was = "Melee"' in path.read_text(encoding="utf-8")
    gm.click("Start from")
    gm.menu("Nothing")
    assert len(gm.game.skills) == 1
    gm.click("Start from")
    gm.menu("A File")
    assert gm.page.draft.revision == edited

    path.write_text(built_in_text("magitech").replace('{ name = "', '{ name = "Old '), encoding="utf-8")
    gm.click("Start from")
    gm.menu("A File")
    faults = find(gm.page, "Faults of the file")
    QApplication.processEvents()
    assert "mine.toml: line " in faults.text() and faults.height() >= faults.heightForWidth(faults.width())
    assert gm.page.draft.revision == edited


@pytest.mark.parametrize("game", game_ids())
def test_whatever_is_clicked_the_draft_is_a_file_or_has_a_fault(maker, game):
    gm, chance = maker(), random.Random(game)
    gm.window.resize(1090, 530)
    gm.click("Start from")
    gm.menu(built_in(game).name)
    tabs, draft = gm.page.tabs, gm.page.draft
    for title in chance.sample(list(TABS), 3):
        gm.tab(title)
        for _ in range(4):
            controls = [
                one
                for kind in (QAbstractButton, QComboBox, QLineEdit)
                for one in tabs.form.findChildren(kind)
            ]
            control = chance.choice([one for one in controls if one.isVisible() and one.isEnabled()])
            if isinstance(control, QComboBox):
                control.setCurrentIndex(at := chance.randrange(max(1, control.count())))
                control.activated.emit(at)
            elif isinstance(control, QLineEdit):
                control.setFocus()
                gm.type("2")
            else:
                control.click()
            QApplication.processEvents()
            assert tabs.horizontalScrollBar().maximum() == 0, (title, control.accessibleName())
            if draft.faults:
                draft.undo()
        assert parse_ruleset(ruleset_text(draft.game)) == draft.game
    assert review(gm.session, draft.revision).session.ruleset == draft.game


def test_the_trial_roll_uses_the_games_own_words(maker):
    card = maker("magitech").page.findChild(TrialCard)
    assert find(card, "Trial expert").text() == "Mastery"
    assert "DT" in [one.text() for one in card.findChildren(QLabel)]
