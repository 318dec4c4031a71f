"""The chips of what a creature can do, and its targets."""

import pytest
from PySide6.QtWidgets import QAbstractButton

from gmtool.rules.checks.rolling import RollCommand
from tests.gm import find, plain, popup
from tests.phrases.playing import say
from tests.support import magitech, tides
from tests.ui.play.tray.test_tray import NASTY


def with_a_caster(*lines):
    return say(
        tides(),
        "add 3 bandit revealed",
        "counter tamsin Mana 6 of 6 refills",
        "ability tamsin Firebolt rolls azure need 2 damage 3 costs 1 mana gives Burning",
        *lines,
    )


def chip(gm, name):
    return find(gm.window.tray, name, QAbstractButton)


def victims(gm):
    return [hit.victim.label for hit in gm.outcome.waiting.hits]


def test_a_spell_at_a_target_takes_three_inputs(seat):
    gm = seat(with_a_caster())
    gm.party("Old Tamsin")
    gm.combat("Bandit 1", "Attack")
    assert chip(gm, "Firebolt").accessibleName() == "Firebolt, 33%, 1 Mana"
    gm.tray("Roll Firebolt")
    assert gm.counted() == 3
    gm.dice("3")
    assert victims(gm) == ["Bandit 1"]
    assert gm.session.log[-1].text.startswith("Old Tamsin uses Firebolt at Bandit 1")
    assert gm.creature("Old Tamsin").level("Mana") == 5


def test_targets_gather_until_the_roll_and_can_be_removed(seat):
    gm = seat(with_a_caster())
    gm.party("Old Tamsin")
    gm.tray("Firebolt")
    for number in "123":
        gm.combat(f"Bandit {number}", "Attack")
    assert "33% to hit" in plain(gm.window.tray.odds)
    gm.window.resize(1500, 800)
    gm.tray("Remove Bandit 1")
    gm.roll("2")
    assert victims(gm) == ["Bandit 2", "Bandit 3"]
    gm.combat("Bandit 1", "Attack")
    assert gm.form.command().targets == (gm.creature("Bandit 1").id,)


def test_a_zone_is_a_target(seat):
    gm = seat(with_a_caster("move bandit 1, bandit 3 to Reeds"))
    gm.party("Old Tamsin")
    gm.tray("Firebolt")
    gm.choose("Target", "Reeds")
    gm.roll("2")
    assert victims(gm) == ["Bandit 1", "Bandit 3"]


def test_a_spell_on_a_friend_is_help_and_never_goes_to_the_last_foe(seat):
    gm = seat(with_a_caster("ability tamsin Knit rolls azure heals 2", "ang damage 5"))
    gm.party("Old Tamsin")
    gm.combat("Bandit 1", "Attack")
    gm.tray("Knit")
    assert gm.form.targets.ids == ()
    gm.combat("Anghor", "Attack")
    assert gm.form.targets.word.text() == "on"
    gm.roll("1")
    assert (gm.creature("Anghor").health, victims(gm)) == (11, [])
    gm.skill("azure")
    assert gm.form.command().helps and len(gm.window.context.plan.check.rolls) == 1
    gm.tray("As help")
    assert gm.window.context.plan.check.rolls[0].attack


def test_an_ability_with_no_roll_just_happens_and_too_little_warns(seat):
    gm = seat(with_a_caster("ability tamsin Light costs 4 mana"))
    gm.party("Old Tamsin")
    gm.tray("Light")
    gm.tray("Use")
    assert "Old Tamsin uses Light" in [entry.text for entry in gm.session.log]
    gm.tray("Firebolt")
    gm.tray("Light")
    assert "costs 4 Mana, and Old Tamsin has 2" in plain(gm.window.tray.odds)


def test_a_modifier_goes_along_until_it_has_been_rolled(seat):
    gm = seat(with_a_caster(), real_dice=False)
    gm.party("Old Tamsin")
    gm.fill("Modifier", 2)
    gm.tray("Roll Firebolt")
    assert gm.session.check.rolls[0].side.modifier == 2
    gm.tray("Roll Staff")
    assert gm.session.check.rolls[0].side.modifier == 0


def test_a_fixed_foe_has_its_abilities_and_its_mob(seat):
    gm = seat(with_a_caster("ability bandit 1 Net rolls melee gives Prone"))
    gm.combat("Bandit 1")
    gm.combat("Mirel", "Attack")
    gm.tray("Roll Net")
    assert gm.counted() == 3
    gm.dice("0")
    gm.press("Ctrl+D")
    assert [status.name for status in gm.creature("Mirel").statuses] == ["Prone"]
    gm.counted()
    gm.combat("Bandit 2")
    gm.combat("Zoë", "Attack")
    gm.tray("Roll All 3 attack")
    assert gm.counted() == 3
    for successes in "010":
        gm.type(successes)
        gm.press("Return")
    assert [hit.attacker.label for hit in gm.outcome.waiting.hits] == ["Bandit 1", "Bandit 3"]


def test_an_optional_talent_is_a_tick_that_the_pool_explains(seat):
    gm = seat(say(tides(), "talent ang Rage +2 on melee optional"))
    assert "Rage" not in plain(gm.window.tray.odds)
    gm.tray("Rage +2")
    assert "5d8 Melee" in plain(gm.window.tray.odds) and "+2 Rage" in gm.window.tray.odds.toolTip()
    gm.tray("Athletics")
    assert not gm.form.lead.talents.widgets[0].isVisible()


@pytest.mark.parametrize(("game", "attribute"), [("tides", "Body"), ("magitech", "Reason")])
def test_an_attribute_is_rolled_alone_in_each_form_that_takes_a_skill(seat, game, attribute):
    gm = seat(game, real_dice=False)
    gm.skill(attribute)
    for mode in ("Check", "Opposed", "Group" if game == "tides" else "Party", "Check"):
        gm.tray(mode)
        before = gm.session
        gm.roll()
        assert gm.session is not before, gm.notices
        assert [group.label for group in gm.session.check.rolls[0].pool] == [attribute]


def test_a_trained_skill_names_its_attribute(seat):
    gm = seat(magitech())
    gm.party("Ilu", "Choose a skill")
    skills = popup().list
    assert "Athletics  1 · Strength" in [skills.item(at).text() for at in range(skills.count())]
    popup().close()


def test_of_forty_abilities_only_those_in_sight_are_worked_out(seat, monkeypatch):
    gm = seat(with_a_caster(*(f"ability tamsin Spell{at} rolls azure damage 1" for at in range(40))))
    planned, plan = [], RollCommand.plan
    monkeypatch.setattr(
        RollCommand, "plan", lambda self, session: planned.append(self) or plan(self, session)
    )
    gm.party("Old Tamsin")
    assert len(planned) < 20
    planned.clear()
    gm.tray("Roll")
    gm.press("Escape")
    assert len(planned) < 6
    gm.tray("Spell39")
    assert chip(gm, "Spell39").isChecked()


def test_an_abilitys_name_and_text_stay_text(seat):
    gm = seat(say(tides(), f'ability ang "{NASTY}" rolls melee says {NASTY} burns'))
    gm.tray(NASTY)
    assert "&lt;b&gt;R&amp;D&lt;/b&gt; burns" in chip(gm, NASTY).toolTip()
    assert gm.form.briefing.text().endswith(f"{NASTY} burns")


@pytest.mark.parametrize("real", [True, False])
def test_a_typed_roll_sets_the_form_and_leaves_the_keys_in_the_command_bar(seat, real):
    gm = seat("magitech", real_dice=real)
    gm.say("kessa haggles 12,50 vs 5d")
    assert find(gm.form, "List price").text() == "12.50"
    assert gm.window.context.plan.check.procedure == "Haggle"
    if real:
        gm.type("3")
        gm.press("Return")
        gm.dice("1")
    assert gm.session.check.procedure == "Haggle" and gm.window.command_bar.field.hasFocus()


@pytest.mark.parametrize("line", ["tamsin firebolt at bandit 1, bandit 2", "all bandits attack ang"])
def test_the_tray_describes_a_typed_ability_or_mob_while_its_dice_are_awaited(seat, line):
    gm = seat(with_a_caster())
    gm.say(line)
    assert gm.window.context.plan.check.rolls == gm.outcome.real_dice.command.plan(gm.session).check.rolls


def test_first_aid_and_an_opposed_roll_in_magitech(seat):
    gm = seat(say(magitech(), "brannoc damage 4"))
    hurt = gm.creature("Brannoc").health
    gm.tray("Heal")
    gm.choose("Patient", "Brannoc")
    gm.roll("2")
    assert gm.creature("Brannoc").health == hurt + 2
    gm.tray("Opposed")
    gm.roll()
    gm.type("1")
    gm.press("Return")
    gm.dice("1")
    assert gm.outcome.verdict.text() == "1 success, stalemate"


@pytest.mark.parametrize(("mana", "deed"), [(1, "Firebolt"), (0, "Azure Tide")])
def test_a_caster_starts_from_the_spell_that_they_can_pay_for(seat, mana, deed):
    gm = seat(with_a_caster(f"tamsin mana to {mana}"))
    gm.party("Old Tamsin")
    assert chip(gm, deed).isChecked()
    gm.skill("perception")
    gm.combat("Bandit 1", "Attack")
    assert chip(gm, deed).isChecked()
