"""Every kind of line does what it says, and every command of the rules has one."""

import pkgutil
import re
from importlib import import_module
from pathlib import Path

import pytest
from msgspec.structs import replace

import gmtool.rules
from gmtool.model.check import LooseDice, Side
from gmtool.model.ruleset import Attribute, Skill, Specialization
from gmtool.model.tracker import USUAL_HEALTH, Tracker
from gmtool.phrases.form import RunAction
from gmtool.phrases.grammar import FORMS, help_on
from gmtool.phrases.names import Name
from gmtool.phrases.reading import Reading
from gmtool.phrases.vocabulary import Vocabulary
from gmtool.rules.campaign.maps.editing import AddMapScene
from gmtool.rules.campaign.present_scene import SetBackdrop
from gmtool.rules.campaign.settings import SaveSettings
from gmtool.rules.campaign.story import EditStory
from gmtool.rules.checks.hits import HitCommand
from gmtool.rules.checks.push import Push
from gmtool.rules.checks.rolling import RollCommand
from gmtool.rules.checks.tray import RevealCheck
from gmtool.rules.creatures.handing_over import StashItems
from gmtool.rules.creatures.portraits import SetPortrait
from gmtool.rules.engine.play import Command, DueCommand
from gmtool.rules.game.changing import ChangeGame
from gmtool.rules.procedures.check import RollCheck, SkillRoll
from gmtool.rules.procedures.disguise import RollDisguise
from gmtool.rules.procedures.healing import RollHealing
from gmtool.rules.procedures.opposed import RollOpposed
from gmtool.rules.procedures.split import RollSplit
from gmtool.storage.samples import new_session
from tests.phrases.playing import refusal, request_of, say
from tests.support import edited, foe_id, magitech, newcomers, played, tides

# Each line, and words from the log entries that it adds.
TIDES_EVENING = [
    ("ang athletics = 6111 11", "Anghor rolls Athletics: 1 success, passes"),
    ("again = 1111 11", "Anghor rolls Athletics: 0 successes"),
    ("show need", "Show what"),
    ("hide need", "Hide what"),
    ("secret mirel perception = 6611 111", "Mirel rolls Perception: 2 successes"),
    ("reveal roll", "Show the secret roll"),
    ("spend bonus die", "Mirel buys Bonus die"),
    ("refund bonus die", "Mirel gives up Bonus die"),
    ("clear tray", "Clear the dice tray"),
    ("4a 3s 2g = 6111 611 61", "3 successes"),
    ("roll 2d6+3 = 4 5", "Total 12"),
    ("ang athletics vs mirel = 6111 11 11 1", "Anghor wins"),
    ("ang athletics vs 2 = 6111 11", "Opponent wins"),
    ("weak link athletics", "Old Tamsin rolls Athletics"),
    ("no help perception by ang, zoe", "No Help"),
    ("support athletics by ang and mirel = 6611 11 11 1", "2 of 2 pass"),
    ("support mirel first", "Support goes to Mirel first"),
    ("ang athletics helped by mirel need 2 = 61 1", "Anghor gets +1"),
    ("lead = 6111 116", "2 successes, passes"),
    ("fight", "A fight begins"),
    ("add 3 bandit", "Add Bandit 1, Bandit 2 and Bandit 3"),
    ("add ogre to old bridge health 12 defense 2 revealed", "Add Ogre"),
    ("reveal bandit 2", "Reveal Bandit 2"),
    ("reveal all bandits", "Reveal Bandit 1 and Bandit 3"),
    ("hide bandit 3", "Hide Bandit 3"),
    ("coat ang longsword with lethal 3", "coats Longsword with Lethal poison, potency 3"),
    ("ang blades with longsword at ogre = 6314 625 25", "Anghor attacks Ogre: 1 success, needs 2"),
    ("push = 12 741 16", "3 successes, passes, 1 extra; +1 Stress, +1 Exhaustion, Longsword damaged"),
    ("redirect fear", "takes Fear in place of Exhaustion"),
    ("apply", "Ogre takes 3 damage from Anghor (now 9/12)"),
    ("ogre resists = 111", "Ogre takes one dose only"),
    ("coat mirel longbow sleeping 2", "coats Longbow"),
    ("wipe mirel longbow", "wipes Longbow clean"),
    ("mirel attacks bandit 1", "Mirel attacks Bandit 1"),
    ("bandit 1 attacks ang = 1", "Anghor defends against Bandit 1: 0 successes"),
    ("apply 1", "Anghor takes 1 damage"),
    ("ang defends against bandit 2 by endurance = 6111 11", "defends against Bandit 2: 1 success"),
    ("split ang blades at bandit 1, bandit 2 first 3 1 1", "Anghor attacks Bandit 2"),
    ("ang damage 4", "−4 Stamina (now 9/14)"),
    ("ang heal 3", "+3 Stamina (now 12/14)"),
    ("ang stress +1", "+1 Stress (now 2)"),
    ("ang fear -1", "−1 Fear (now 0)"),
    ("ang stamina to 5", "(now 5/14)"),
    ("secret party damage 1", "Anghor, Mirel, Old Tamsin and Zoë: −1 Stamina"),
    ("reveal ang state", "Reveal the true state of Anghor"),
    ("mirel gear longbow -1", "Longbow is +1"),
    ("tamsin mends ang's longsword +2 = 6111", "The bonus goes up by 1"),
    ("tamsin restoration on ang = 6111 111", "Anghor: +3 Stamina"),
    ("poison mirel sleeping 4 = 6611 1", "The poison takes hold of Mirel"),
    ("conceal mirel sleeping", "kept secret"),
    ("reveal mirel sleeping", "is revealed"),
    ("antidote mirel", "stopped by an antidote"),
    ("afflict zoe curse the grey hand", "Zoë suffers from The grey hand"),
    ("cure zoe grey", "The grey hand ends"),
    ("zoe disguise as other gender, specific person = 666 11", "Specific person: it convinces"),
    ("bandit 1 observes zoe", "holds for good"),
    ("clear zoe disguise", "Disguise ends"),
    ("afflict mirel curse Hex", "Hex"),
    ("zoe purification +1 on mirel curing hex", "Zoë works Purification on Mirel"),
    ("bandit 1, bandit 2 dead", "Bandit 1 and Bandit 2: dead"),
    ("bandit 2 alive", "alive after all"),
    ("party acted", ": acted"),
    ("zoe ready", "Zoë: yet to act"),
    ("zoe actions 1", "1 action left"),
    ("ogre actions 3 per round", "3 actions a round"),
    ("move ang and zoe to old", "to Old bridge"),
    ("move zoe out", "to no zone"),
    ("rename zone old to Ford", "Rename the zone Old bridge to Ford"),
    ("remove zone ford", "Remove the zone Ford"),
    ("reserve foes", "in reserve"),
    ("deploy ogre", "into the fight"),
    ("remove zoe", "Zoë: out of the fight"),
    ("join zoe", "Zoë: into the fight"),
    ("alias ogre as a big shadow", "alias none → A big shadow"),
    ("ogre ally", "Ogre: "),
    ("keep ogre", "Prepare Ogre"),
    ("forget ogre", "Remove Ogre from the library"),
    ("round", "Round 2 begins"),
    ("pause", "is paused in round 2"),
    ("resume", "resumes in round 2"),
    ("fight ambush", "Ambush at the ferry"),
    ("end fight", "Ambush at the ferry ends"),
    ("stretch", "stretch 2"),
    ("shift", "shift 2"),
    ("scene Low tide, at = dusk", "Scene: Low tide, at = dusk"),
    ("clear scene", "Clear the scene title"),
    ("clear backdrop", "Clear the backdrop"),
    ("handout letter says Come alone.", "Prepare the handout Letter"),
    ("show letter", "Show the handout Letter"),
    ("hide handout", "Put the handout away"),
    ("remove handout letter", "Remove the handout Letter"),
    ("countdown the guards arrive 4", "The guards arrive: 0 of 4"),
    ("tick guards +2", "2 of 4"),
    ("show countdown guards", "2 of 4"),
    ("hide countdown guards", "2 of 4"),
    ("remove countdown guards", "Remove the countdown"),
    ("note The ferryman lies", "Edit the notes"),
    ("new character Pell", "Add Pell"),
    ("rename pell to Pella", "Pell → Pella"),
    ("duplicate pella", "Add Pella 2"),
    ("retire pella", "Pella retires"),
    ("return pella", "Pella returns"),
    ("delete pella 2", "Remove Pella 2"),
    ("title The Second Road", "Rename the session to The Second Road"),
    ("house rule banes every", "Every 1 showing"),
]
MAGITECH_EVENING = [
    ("kessa stealth = 445 16", "4 successes"),
    ("ilu athletics using fortitude need 2 = 55 1", "2 successes, passes"),
    ("ilu turret = 44111 111", "needs 3"),
    ("7d = 5611114", "2 successes"),
    ("7d mastery dt 3 = 5611114", "3 successes, passes"),
    ("party perception", "Party check"),
    ("kessa haggles 200 vs 2 = 5555 511", "Final price 170"),
    ("kessa cons dt 3 = 5551 111", "The con works"),
    ("ilu warfare vs 2d = 51111 51", "A stalemate"),
    ("ilu begins deciphering old draconic", "begins to decipher Old draconic"),
    ("kessa begins learning Drifter", "begins to learn Drifter"),
    ("week", "Week 2"),
    ("week", "Week 3"),
    ("ilu deciphers old = 55111", "Old draconic is deciphered"),
    ("kessa drops drifter", "gives up studying Drifter"),
]

PAPERLESS_EVENING = [
    ("ang body", "Anghor rolls Body"),
    ("ang body +1 need 2", "Anghor rolls Body"),
    ("counter tamsin Mana 6 of 6 refills", "Old Tamsin: Mana 6 of 6"),
    ("tamsin mana -2", "−2 Mana (now 4/6)"),
    ("counter party Supplies 10", "The party: Supplies 10"),
    ("party supplies -1", "The party: −1 Supplies (now 9)"),
    ("remove counter party supplies", "no more Supplies"),
    ("party xp +2", "Zoë: +2 XP"),
    ("ang coins +12", "Anghor: +12 Coins"),
    ("ang gives 5 coins to mirel", "Anghor gives 5 Coins to Mirel"),
    ("give ang Mail armor 2", "Anghor gets Mail"),
    ("ang takes off mail", "takes off Mail"),
    ("ang wears mail", "puts on Mail"),
    ("give mirel 20 Arrows", "Mirel gets 20 Arrows"),
    ("give zoe Crossbow +1 for crossbows damage 2 uses Bolts made of wood", "Zoë gets Crossbow"),
    ("mirel uses arrows", "Mirel uses Arrows"),
    ("mirel gives 5 arrows to ang", "Mirel gives 5 Arrows to Anghor"),
    ("ang gives arrows to party", "Anghor gives 5 Arrows to the party"),
    ("party gives 2 arrows to zoe", "The party gives 2 Arrows to Zoë"),
    ("zoe discards arrows", "Zoë discards Arrows"),
    ("add 2 bandit to gate revealed armor 1", "Add Bandit 1 and Bandit 2"),
    ("status ang Prone -2", "Anghor: Prone (−2)"),
    ("clear ang prone", "Anghor: Prone ends"),
    ("status ang Blessed +1 on melee until shift", "Blessed (+1 on Melee, until the next shift)"),
    ("forget status blessed", "Forget the status Blessed"),
    ("status bandit 1 Burning damage 1 for 3 rounds", "Burning (−1 Stamina every round, for 3 rounds)"),
    ("status ang Warded armor 2 for 2 rounds", "Warded (armor 2, for 2 rounds)"),
    ("status mirel Burning", "Mirel: Burning (−1 Stamina every round, for 3 rounds)"),
    ("ability tamsin Firebolt rolls azure need 2 damage 3 costs 1 mana gives Burning", "Old Tamsin: "),
    ("ability zoe Salve heals 1d4 2 per rest says Smells of tar.", "Zoë: gains Salve"),
    ("zoe salve on ang", "Zoë uses Salve on Anghor"),
    ("copy zoe salve to mirel", "Mirel: gains Salve"),
    ("mirel forgets salve", "Mirel: loses Salve"),
    ("talent ang Fury +1 on melee optional", "Anghor: gains Fury"),
    ("ang blades talent fury at bandit 1 got 2", "Anghor attacks Bandit 1: 2 successes"),
    ("tamsin firebolt at bandit 1, bandit 2 got 3", "uses Firebolt at Bandit 1 and Bandit 2: 3 successes"),
    ("recall ang", "Back to the roll of Anghor"),
    ("push got 3 banes 1 wear 1", "+1 Stress, +1 Exhaustion, Longsword damaged"),
    ("dismiss", "Dismiss the hit on Bandit 1"),
    ("apply all", "Bandit 2 takes 3 damage (3 + 1 extra − 1 armor) from Old Tamsin, and is Burning"),
    ("all bandits attack ang", "Anghor defends against Bandit 2"),
    ("tamsin firebolt at gate", "uses Firebolt at Bandit 1 and Bandit 2"),
    ("loot bandit 1 to ang", "Anghor takes "),
    ("zoe away", "Zoë: away"),
    ("zoe back", "Zoë: back"),
    ("rest cured", "The party rests"),
    ("ang rest", "Anghor rests"),
    ("rest takes a day", "A rest takes a day"),
    ("rest restores stress", "clears Stress"),
    ("rest keeps statuses", "and clears Stress"),
    ("day", "Day 2, shift 1"),
    ("clock day 9 shift 3", "Day 9, shift 3"),
]

CAMPAIGN_EVENING = [
    ("new scene The inn", "Prepare the scene The inn"),
    ("new scene The toll house", "Prepare the scene The toll house"),
    ("move scene toll before inn", "Move the scene"),
    ("move scene inn to chapter Crossing", "Move the scene"),
    ("move chapter crossing up", "Move the chapter"),
    ("move chapter crossing down", "Move the chapter"),
    ("rename chapter crossing to Marsh", "Rename the chapter"),
    ("next scene", "Scene: The toll house"),
    ("scene the inn", "Scene: The inn"),
    ("previous scene", "Scene: The toll house"),
    ("remove scene inn", "Remove the scene The inn"),
    ("person Eel-wife", "Prepare Eel-wife"),
    ("enter eel", "Eel-wife: into the scene"),
    ("exit eel", "Eel-wife: out of the scene"),
    ("add 2 bandit", "Add Bandit 1"),
    ("person bandit 1 as Wat", "Keep Wat as a person"),
    ("forget wat", "Remove Wat"),
    ("ship Cormorant hull 30", "Prepare Cormorant"),
    ("enter cormorant", "Cormorant: into the scene"),
    ("ability cormorant Cannon rolls melee damage 6", "Cannon"),
    ("station mirel at cormorant cannon", "Mirel is at Cannon"),
    ("page Bell says It rang twice.", "Prepare the page Bell"),
    ("table Weather says Fog; Rain; Gale", "Prepare the table Weather"),
    ("roll weather = 2", "Weather 2: Rain"),
    ("show result", "Show a text"),
    ("show text The bell rings.", "Show a text"),
    ("show text " + "It rings again. " * 58, "Show a text"),
    ("next page", "Show page 2 of 2"),
    ("previous page", "Show page 1 of 2"),
    ("journal They spared the captain", "They spared the captain"),
    ("correct journal They spared the cook", "Correct a line"),
    ("show last time", "Show a text"),
    ("remove journal line", "Remove a line"),
    ("remove table weather", "Remove Weather"),
]


MAP_EVENING = [
    ("new board", "Lay out a plain board"),
    ("zone Gate 0 0 50 100", "Draw the zone Gate"),
    ("uncover gate", "Uncover Gate"),
    ("place ang at 75 50", "Anghor: to no zone"),
    ("move ang to gate", "Anghor: to Gate"),
    ("size ang 2", "Anghor: 2 squares wide"),
    ("cover all", "Cover the whole map"),
    ("hide map", "Hide the map"),
    ("show map", "Show the map"),
    ("grid hex 30", ""),
    ("pin 10 20 A loose stone", ""),
    ("remove pin loose", ""),
    ("remove map", "Remove the map"),
]

OWN_GAME_EVENING = [
    ("ability ada second wind", "Ada: gains Second Wind"),
    ("give ada Sunblade +2 for brawl rare d10", "Sunblade"),
    ("roll injuries for ada = 4", "Ada: Injuries 4: A twisted knee"),
]


@pytest.fixture(scope="module")
def evenings():
    """For each line: the session before it, and the text that it logged."""
    steps = []
    for session, evening in (
        (played(tides(), SetBackdrop("sea", {"sea": b"picture"})), TIDES_EVENING),
        (magitech(), MAGITECH_EVENING),
        (tides(), PAPERLESS_EVENING),
        (tides(), CAMPAIGN_EVENING),
        (tides(), MAP_EVENING),
        (newcomers("attrition"), OWN_GAME_EVENING),
    ):
        for line, expected in evening:
            before, session = session, say(session, line)
            told = " | ".join(entry.text for entry in list(session.log)[len(before.log) :])
            steps.append((before, line, expected, told))
    return steps


def test_each_line_does_what_it_says(evenings):
    assert [(line, told) for _, line, expected, told in evenings if expected not in told] == []


def subclasses(kind):
    return {found for child in kind.__subclasses__() for found in (child, *subclasses(child))}


def test_every_command_of_the_rules_has_a_line(evenings):
    for module in pkgutil.walk_packages(gmtool.rules.__path__, "gmtool.rules."):
        import_module(module.name)
    commands = {kind for kind in subclasses(Command) if kind.__module__.startswith("gmtool.rules.")}
    reached = {type(request_of(before, line)) for before, line, _, _ in evenings}
    # Four are bases, two take a file, and the others are reached through commands that have lines.
    bases = {RollCommand, SkillRoll, HitCommand, DueCommand}
    assert commands - reached == {
        *bases,
        AddMapScene,
        ChangeGame,
        SaveSettings,
        RevealCheck,
        EditStory,
        SetPortrait,
        StashItems,
    }


def test_every_form_is_played(evenings):
    used = {form for before, line, _, _ in evenings for form in Reading(line, Vocabulary(before)).forms}
    assert [form.usage for form in FORMS if form not in used] == [
        "forecast [ENCOUNTER]",
        "help [TEXT]",
        "find TEXT",
        "ACTION / menu ACTION",
    ]


def test_the_manual_lists_lines_that_work(evenings):
    manual = (Path(__file__).parents[2] / "docs" / "commands.md").read_text(encoding="utf-8")
    listing = manual.partition("## Every line")[2]
    examples = [
        line for row in re.findall(r"^\| (`.*?`) \|", listing, re.M) for line in row[1:-1].split("`, `")
    ]
    sessions = [Vocabulary(before) for before, *_ in evenings[::-1]]
    shown = set()
    for example in examples:
        readings = (Reading(example, vocabulary) for vocabulary in sessions)
        reading = next((one for one in readings if one.forms and not one.flaw), None)
        assert reading, example
        shown.update(reading.forms)
    assert [form.usage for form in FORMS[:-3] if form not in shown] == []


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("ang blades +1 need 2", RollCheck(Side("anghor", "Melee", "Blades", modifier=1), 2)),
        ("  Ang   MELEE blades need 2 +2 −1", RollCheck(Side("anghor", "Melee", "Blades", modifier=1), 2)),
        ("ang blades barehanded", RollCheck(Side("anghor", "Melee", "Blades", items=()))),
        (
            "ang athletics with rope, long",
            RollCheck(Side("anghor", "Athletics", items=("rope", "longsword"))),
        ),
        ("mirel stealth secret", RollCheck(Side("mirel", "Subterfuge", "Stealth"), secret=True)),
        ("ang lore open shown", RollCheck(Side("anghor", "Lore"), open_ended=True, show_need=True)),
        ("zoe disguise", RollDisguise(Side("zoe", "Subterfuge", "Disguise"))),
        ("old tam restoration on zoe", RollHealing(Side("tamsin", "Healing", "Restoration"), "zoe")),
        ("4a3s 2g expert", RollCheck(Side(loose=LooseDice(4, 3, 2, True)))),
        ("split ang blades first 3+1+0", RollSplit(Side("anghor", "Melee", "Blades"), (3, 1, 0))),
        (
            "ang influence +1 vs zoe insight -1",
            RollOpposed(Side("anghor", "Influence", modifier=1), Side("zoe", "Insight", modifier=-1)),
        ),
    ],
)
def test_a_line_becomes_its_command(line, expected):
    assert request_of(tides(), line) == expected


def test_dice_are_held_by_their_place():
    rolled = say(tides(), "ang blades = 631462525")
    assert request_of(rolled, "push holding 2 5") == Push(0, ((0, 1), (1, 0)))
    assert say(rolled, "push holding 2 5 = 2 41 56").check.rolls[0].successes == 2
    assert "from 1 to 9" in refusal(rolled, "push holding 10")


def test_a_named_weapon_picks_the_attack_skill():
    dagger = replace(tides().character("zoe").gear[0], id="knife", name="Knife")
    session = say(
        edited(tides(), "mirel", gear=(*tides().character("mirel").gear, dagger)), "fight", "add bandit"
    )
    assert request_of(session, "mirel attacks bandit").side.focus == "Bows"
    assert request_of(session, "mirel attacks bandit with knife").side.focus == "Light Weapons"


def test_foes_come_from_the_library_or_are_blank():
    session = say(
        tides(), "fight", "add 2 archer", "add 2 bandits", "add bandit chief", 'add "Troll"', "add fen 2"
    )
    assert [(foe.label, foe.max_health, foe.hidden) for foe in session.foes] == [
        ("Marsh Archer 1", 4, True),
        ("Marsh Archer 2", 4, True),
        ("Bandit 1", 5, True),
        ("Bandit 2", 5, True),
        ("Bandit chief", 4, True),
        ("Troll", 4, True),
        ("Fen Hound 1", 3, True),
        ("Fen Hound 2", 3, True),
    ]
    assert request_of(session, "ang blades at bandit2").target == foe_id(session, "Bandit 2")


def test_a_secret_line_stays_off_the_table():
    session = say(tides(), "secret mirel perception", "secret ang damage 2")
    assert session.public_check is None and all(entry.secret for entry in session.log)


def test_a_game_of_ones_own_gets_its_own_words():
    game = replace(
        tides().ruleset,
        id="own",
        name="Own",
        need_name="Target",
        attributes=(Attribute("Grit"),),
        trackers=(USUAL_HEALTH, Tracker("Stress"), Tracker("Panic", out="gone")),
        skills=(
            Skill("Damage", ("Grit",), specializations=(Specialization("Knives"),)),
            Skill("Panic", ("Grit",), specializations=(Specialization("Knives"),)),
        ),
        **dict.fromkeys(("poison", "healing", "mending", "disguise", "gear")),
    )
    session = say(new_session(game, "Own"), "new character Ren")
    assert request_of(session, "ren damage target 2").need == 2
    assert request_of(session, "ren damage 2").change == -2
    assert request_of(session, 'ren "damage" +2').side.modifier == 2
    assert request_of(session, "ren panic knives").side.skill == "Panic"
    assert refusal(session, "ren panic +1") == "Say which: “ren rolls panic +1” or “ren tracker panic +1”."
    assert request_of(session, "ren rolls panic +1").side.modifier == 1
    assert request_of(session, "ren tracker panic +1").change == 1
    assert refusal(session, "poison ren lethal 2") == "Own has no poisons."


def test_help_lists_only_what_the_game_has():
    def listed(session, about=""):
        return " ".join(
            form.usage for forms in help_on(Vocabulary(session), about).values() for form in forms
        )

    assert not re.search("push|poison|split|stretch|coat|mends|support", listed(magitech()))
    assert not re.search("haggles|week|deciphers", listed(tides()))
    assert "antidote" in listed(tides(), "poison") and "split" not in listed(tides(), "poison")


@pytest.mark.parametrize(
    ("line", "same_as"),
    [
        ("damage ang 4", "ang damage 4"),
        ("ang athletics secret need 2", "secret ang athletics need 2"),
        ("ang athletics secret", "secret ang athletics"),
        ("ang takes 4", "ang damage 4"),
        ("heal ang, zoe 3", "ang and zoe heal 3"),
        ("mirel antidote", "antidote mirel"),
        ("ang hits zoe", "ang attacks zoe"),
        ("ang fear –1", "ang fear -1"),
    ],
)
def test_other_ways_to_say_it(line, same_as):
    assert request_of(tides(), line) == request_of(tides(), same_as)


def test_a_kept_foe_bears_no_trace_of_the_fight():
    session = say(tides(), "fight", "add toll revealed", "toll gear cutlass -1", "secret toll damage 3")
    session = say(session, "afflict toll curse", "secret tam purification on toll = 6111 11", "toll disguise")
    assert session.foes[0].believed_statuses
    original = next(foe for foe in session.library if foe.id == "captain")
    assert replace(say(session, "keep toll").library[-1], id="captain") == original


def test_a_poison_that_takes_hold_in_sight_shows_though_it_ran_in_secret():
    session = say(tides(), "secret poison mirel lethal 1 = 6 1", "poison mirel lethal 1 = 6 1")
    assert [one.secret for one in session.creature("mirel").afflictions] == [False]


def test_the_players_log_leaves_out_paused_fights_and_retired_characters():
    session = say(tides(), "fight", "pause", "retire zoe")
    told = len(session.log)
    session = say(session, "end fight fight", "delete zoe")
    assert [entry.for_players for entry in session.log][told:] == [None, None]


def test_a_character_defends_against_dice_even_with_no_opposed_rolls():
    session = say(magitech(), "fight", "add ember revealed")
    plan = request_of(session, "ember attacks kessa").plan(session)
    assert [(roll.side.name, roll.side.skill) for roll in plan.check.rolls][1:] == [("Kessa", "Athletics")]
    misses = "1" * sum(group.count for roll in plan.check.rolls for group in roll.pool)
    assert "No hit" in refusal(say(session, f"ember attacks kessa = {misses}"), "apply")


def test_a_menu_actions_whole_name_is_no_name_for_a_foe():
    vocabulary = Vocabulary(say(tides(), "fight"), [Name("Add a Countdown", "scene.countdown")])
    assert Reading("add a countdown", vocabulary).line().request == RunAction("scene.countdown")
    assert Reading("add a count", vocabulary).line().request.foe.name == "A count"


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("mirel acted", "Mirel: acted"),
        ("bandit, troll acted", "Bandit: acted"),
        ("troll acted", None),
        ("mirel, bandit actions 1", "Mirel: 1 action left"),
        ("bandit actions 3 per round", None),
        ("reserve bandit, troll", "Bandit: in reserve"),
    ],
)
def test_turns_are_logged_as_the_players_see_them(line, told):
    assert say(tides(), "fight", "add bandit revealed", "add troll", line).log[-1].for_players == told
