"""Things that a GM does in secret, in any state of any game, and all that the players get."""

from msgspec.structs import fields, replace

from gmtool.model.check import Side
from gmtool.model.page import Page
from gmtool.model.scene import Scene
from gmtool.model.tracker import HEALTH
from gmtool.rules.campaign.journal import CorrectJournalLine
from gmtool.rules.campaign.log_search import evening_starts
from gmtool.rules.campaign.maps.editing import RemovePin, SavePin, SetMap
from gmtool.rules.campaign.maps.survey import survey
from gmtool.rules.campaign.maps.tokens import PlaceTokens, SetSize
from gmtool.rules.campaign.pages import AddNote, SavePage
from gmtool.rules.campaign.people import EnterScene
from gmtool.rules.campaign.scenes import SaveScene
from gmtool.rules.campaign.story import story
from gmtool.rules.campaign.tables import RollTable
from gmtool.rules.checks.benefits import SpendSuccess
from gmtool.rules.checks.hits import ApplyDamage
from gmtool.rules.checks.push import Push
from gmtool.rules.combat.foes import AddFoes, EditFoe, LeaveFight
from gmtool.rules.combat.turns import SetActionsLeft
from gmtool.rules.combat.zones import MoveTo
from gmtool.rules.creatures.counters import SetCounter
from gmtool.rules.creatures.library import SaveToLibrary
from gmtool.rules.creatures.statuses import GiveStatus, SetStatusSecret
from gmtool.rules.creatures.trackers import AdjustTracker, DeclareDead
from gmtool.rules.procedures.check import RollCheck
from gmtool.storage.exporting.recap import recap
from gmtool.table.build import table_view
from gmtool.table.sheet import sheet_view, stash_views
from tests.rules.random_play import COMMANDS, STATUSES, Arguments, random_command

# With `secret`, these take back something that the players had.
_CONCEALING = (CorrectJournalLine, SetCounter, SetStatusSecret)
_SECRET = [one for one in COMMANDS if one not in _CONCEALING and "secret" in [f.name for f in fields(one)]]
_PRIVATE = (SavePin, RemovePin, AddNote, RollTable, EnterScene, SaveToLibrary)


def for_the_players(session):
    """The table screen, the printed sheets, the recap and the story."""
    told = [
        (players.tally, players.lines, story(session, start.evening))
        for start in evening_starts(session.log)
        if (players := recap(session, start.evening, for_players=True)).lines
    ]
    sheets = [sheet_view(session, one) for one in session.party]
    return table_view(session), sheets, stash_views(session), told


def _of_unseen_foe(session, random, foe):
    arguments, who = Arguments(session, random, RollCheck), (foe.id,)
    [point] = arguments.points(1)
    commands = [
        AdjustTracker(who, HEALTH, random.choice([-1, -99])),
        GiveStatus(who, random.choice(STATUSES)),
        EditFoe(replace(foe, alias="Shadow", notes="Waits")),
        SetActionsLeft(who, 0),
        SetSize(who, 3),
        DeclareDead(who),
        LeaveFight(who),
    ]
    if foe.rolls_dice:
        side = Side(foe.id, random.choice(session.ruleset.skills).name)
        commands += [RollCheck(side, target=arguments.ids(session.creatures))] * 2
    if foe.hidden:
        commands.append(MoveTo(who, random.choice([*session.zones, "Cellar"])))
    if session.map and (foe.hidden or not survey(session.map).is_clear(point)):
        commands += [PlaceTokens({foe.id: point})] * 3
    return random.choice(commands)


def random_secret(session, random):
    unseen = [foe for foe in session.foes if foe.public_label is None]
    elsewhere = [scene.id for scene in session.scenes if scene.id != session.scene.id]
    odds = random.random()
    if unseen and odds < 0.3:
        return _of_unseen_foe(session, random, random.choice(unseen))
    if (check := session.secret_check) and odds < 0.5:
        sequels = [Push(), ApplyDamage(check=check.id, every=True)]
        return random.choice([*sequels, *(SpendSuccess(one.name) for one in session.ruleset.benefits[:2])])
    if odds < 0.75:
        return replace(random_command(session, random, random.choice(_SECRET)), secret=True)
    return random.choice(
        [
            *(random_command(session, random, command) for command in _PRIVATE),
            *(AddFoes(foe, 2, random.choice([*session.zones, ""])) for foe in session.library[:3]),
            *(replace(random_command(session, random, SetMap), scene=scene) for scene in elsewhere[:1]),
            SaveScene(Scene("", f"Ambush {len(session.scenes)}", title="A feast")),
            SavePage(Page("", f"Plot {len(session.pages)}", "The ferryman did it")),
        ]
    )
