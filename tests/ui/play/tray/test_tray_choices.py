"""What the tray fills in by itself as the GM moves between creatures and procedures."""

import pytest
from msgspec.structs import replace

from gmtool.dice.pool import notation, size
from gmtool.model.check import Side
from gmtool.model.status import DISGUISE
from gmtool.rules.checks.pools import build_pool
from gmtool.rules.combat.fights import StartFight
from gmtool.storage.ruleset_parsing import parse_ruleset
from gmtool.storage.rulesets import built_in, built_in_text
from gmtool.storage.samples import new_session
from gmtool.table.build import table_view
from gmtool.table.sheet import sheet_view
from gmtool.ui.play.tray.modes import modes_of
from tests.phrases.playing import say
from tests.support import edited, magitech, played, strength_of, tides, with_foes


def against(kind, count=1):
    return with_foes(played(tides(), StartFight()), kind, count)


def test_an_attack_becomes_the_next_characters_own_and_other_skills_stay(seat):
    gm = seat()
    gm.party("Mirel")
    assert gm.form.lead.focus == "Bows"
    gm.tray("Perception")
    gm.party("Zoë")
    assert gm.form.lead.skill == "Perception"


def test_a_fixed_foe_attacks_whatever_skill_was_chosen_before(seat):
    gm = seat(against("bandit"))
    gm.tray("Perception")
    gm.combat("Bandit")
    gm.press("Ctrl+G")
    gm.type("Mi")
    gm.press("Return")
    gm.roll("222")
    assert gm.session.check.rolls[0].attacker
    assert gm.session.check.rolls[0].side.actor == "mirel"


def test_a_fixed_foe_answers_an_opposed_roll_with_the_fitting_value(seat):
    gm = seat(against("troll"))
    gm.tray("Opposed")
    gm.choose("Responder", "Weir Troll")
    assert gm.window.context.plan.check.rolls[1].side.fixed == gm.creature("Weir Troll").defense == 2
    gm.skill("Influence")
    assert gm.window.context.plan.check.rolls[1].side.fixed == gm.creature("Weir Troll").other == 1


def test_the_target_comes_along_into_a_split_or_an_opposed_roll(seat):
    gm = seat(against("captain"))
    captain = gm.creature("Toll Captain").id
    gm.combat("Toll Captain", "Attack")
    gm.tray("Split")
    assert gm.form.command().targets == (captain, captain)
    gm.tray("Check")
    gm.combat("Toll Captain", "Attack")
    gm.tray("Opposed")
    assert (gm.form.command().responder.actor, gm.form.command().responder.skill) == (captain, "Mobility")


def test_a_healing_specialization_heals_and_a_disguise_is_kept(seat):
    gm = seat(edited(tides(), "zoe", health=2))
    gm.party("Old Tamsin")
    gm.tray("Restoration")
    gm.roll("6622 222")
    assert gm.creature("Zoë").health == 8
    assert gm.outcome.verdict.text() == "2 successes, passes"
    assert gm.session.healings == (("tamsin", "zoe"),)
    gm.tray("Check")
    gm.choose("Target", "Zoë")
    gm.tray("Roll")
    assert "once per patient and shift" in gm.notices
    gm.party("Zoë", "Choose a skill")
    gm.type("disg")
    gm.press("Return")
    gm.roll("662 22")
    assert strength_of(gm.creature("Zoë"), DISGUISE) == 2


def test_heal_opens_with_the_best_healer_and_a_cure_that_is_needed(seat):
    gm = seat(edited(tides(), "mirel", conditions={"Dazed": 1}))
    gm.tray("Heal")
    command = gm.form.command()
    assert (command.healer.actor, command.healer.focus, command.patient) == ("tamsin", "Clarity", "mirel")


def test_real_dice_of_several_rollers_are_typed_roller_by_roller(seat):
    gm = seat(against("captain"))
    gm.combat("Toll Captain", "Attack")
    gm.tray("Roll")
    gm.type("2222222226")
    gm.stage("Toll Captain")
    first, second = gm.outcome.real_dice.cells()
    assert (first.title, first.cursor, second.title, second.cursor) == (
        "Anghor",
        None,
        "Toll Captain",
        (0, 1),
    )
    gm.dice("22 22")
    assert gm.outcome.verdict.text() == "0 successes, needs 1"


def test_a_party_check_may_name_its_attribute(seat):
    gm = seat(magitech())
    gm.skill("Athletics")
    gm.tray("Party")
    gm.choose("Attribute", "Fortitude")
    assert {roll.pool[0].label for roll in gm.window.context.plan.check.rolls} == {"Fortitude"}
    assert gm.window.context.plan.check.rolls[0].need is None
    assert "that all succeed" in " ".join(gm.window.tray.odds.text().split())


def test_a_drawn_battle_reads_as_a_stalemate(seat):
    gm = seat(magitech())
    gm.say("ilu warfare vs 0d = " + "1" * size(build_pool(gm.session, Side("ilu", "Warfare")).pool))
    assert gm.outcome.verdict.text() == "0 successes, stalemate"


@pytest.mark.parametrize(
    ("game", "line"),
    [
        ("tides", "mirel bows +1 need 2"),
        ("tides", "4a 3s 2g"),
        ("tides", "mirel athletics vs 3"),
        ("tides", "split mirel bows first 1 1 1"),
        ("tides", "party perception by zoe, mirel need 3"),
        ("tides", "poison zoe sleeping 2"),
        ("tides", "zoe disguise as other gender, specific person"),
        ("magitech", "ilu haggles 12,50 vs 4d"),
        ("magitech", "ilu cons need 3"),
    ],
)
def test_the_tray_describes_a_typed_roll(seat, game, line):
    gm = seat(game, real_dice=False)
    gm.say(line)

    def dice(check):
        return sorted((roll.side.name, notation(roll.pool), roll.need) for roll in check.rolls)

    assert dice(gm.window.context.plan.check) == dice(gm.session.check)
    assert gm.window.context.selection == (gm.form.lead.side().actor or gm.window.context.selection)


def test_the_hit_of_one_half_waits_while_the_other_is_in_view(seat):
    gm = seat(
        say(
            tides(),
            "add 2 bandit revealed",
            "split ang blades at bandit 1, bandit 2 first 2 2 1 = 66 22 2 22 2 2",
        )
    )
    assert gm.outcome.story.text().endswith("Bandit 2, second part")
    gm.tray("Deal 3 to Bandit 1")
    assert [foe.health < foe.max_health for foe in gm.session.foes] == [True, False]


def test_a_push_that_costs_no_stress_shows_none(seat):
    ruleset = parse_ruleset(built_in_text("tides").replace("stress = 1", "stress = 0"))
    gm = seat(say(replace(tides(), ruleset=ruleset), "ang athletics = 2222 22"))
    assert (gm.outcome.push.text(), "Stress" in gm.card_text("Anghor")) == ("Push", False)
    gm.push("2222 22")
    seen = (table_view(gm.session), sheet_view(gm.session, gm.session.party[0]), gm.session.log[-1].text)
    assert "Stress" not in str(seen)


@pytest.mark.parametrize("game", ["tides", "magitech"])
def test_every_tab_opens_with_no_characters(seat, game):
    gm = seat(new_session(built_in(game), "Empty"), real_dice=False)
    # Those three also take loose dice.
    for mode in (
        one for one in modes_of(gm.session.ruleset) if one.name not in ("Check", "Split", "Opposed")
    ):
        gm.window.context.actions[f"tray.{mode.name}"].trigger()
        gm.press("Ctrl+R")
        assert gm.notices
    assert gm.session.check is None


@pytest.mark.parametrize("target", ["Anghor", "Mirel"])
def test_a_foes_target_goes_when_the_foe_does(seat, target):
    gm = seat(say(tides(), "add 1 Thug"))
    gm.combat("Thug")
    gm.party(target, "Attack or help")
    gm.press("Shift+F5")
    assert (gm.form.lead.creature.name, gm.form.lead.focus, gm.form.targets.ids) == ("Anghor", "Blades", ())


def test_a_target_that_is_chosen_to_roll_does_not_attack_itself(seat):
    gm = seat()
    gm.party("Mirel", "Attack or help")
    gm.pick(gm.form.lead.who, "Mirel")
    assert gm.form.targets.ids == ()
