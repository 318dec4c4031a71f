"""Lines for fights and foes."""

from typing import Any

from msgspec.structs import replace

from gmtool.errors import Refusal
from gmtool.model.creature import Item
from gmtool.phrases.form import DiceForm, LineForm
from gmtool.phrases.forms.who import creatures
from gmtool.rules.campaign.maps.editing import RenameZone
from gmtool.rules.combat import turns
from gmtool.rules.combat.fights import EndFight, JoinFight, PauseFight, ResumeFight, StartFight
from gmtool.rules.combat.foes import AddFoes, EditFoe, LeaveFight, RevealFoes, blank_foe
from gmtool.rules.combat.zones import MoveTo
from gmtool.rules.engine.lines import TypedLine
from gmtool.rules.engine.play import Command
from gmtool.rules.engine.wording import one_of


def _zone(line: TypedLine) -> str:
    zone: str = line.get("ZONE") or line.get("PLACE", "")
    return zone


def _add(line: TypedLine) -> Command:
    if len(line.all("COUNT")) > 1:
        raise Refusal("Give the number of foes once. A name with a number in it goes in quotes.")
    foe = line.get("MODEL") or blank_foe(line["STRANGER"])
    fields = {"attack": "ATTACK", "defense": "DEFENSE", "damage": "NUMBER"}
    changes = {field: line[key] for field, key in fields.items() if key in line}
    if armor := line.get("ARMOR"):
        unarmored = (item for item in foe.gear if not item.is_armor)
        changes["gear"] = (*unarmored, Item("", "Armor", armor, armor, is_armor=True, worn=True))
    foe = replace(foe, ally=foe.ally or "ally" in line, **changes)
    return AddFoes(
        foe, line.get("COUNT", 1), _zone(line), "reserve" in line, "revealed" not in line, line.get("HEALTH")
    )


def _resume(line: TypedLine) -> Command:
    paused = line.session.paused_fights
    if "PAUSED" in line or len(paused) == 1:
        return ResumeFight(line.get("PAUSED", paused[0].id))
    raise Refusal(f"Resume {one_of([fight.name for fight in paused])}?" if paused else "No fight is paused.")


def _edit(line: TypedLine, **changes: Any) -> Command:
    return EditFoe(replace(line.session.foe(line["FOE"]), **changes))


FORMS = (
    LineForm(
        "fight [ENCOUNTER]",
        "Start a fight with the party",
        lambda line: StartFight(line.get("ENCOUNTER", "")),
    ),
    DiceForm(
        "add [COUNT] NEWCOMER (COUNT; to|in WHERE; revealed; reserve; ally;"
        " health HEALTH; attack ATTACK; defense DEFENSE; damage NUMBER; armor ARMOR)",
        "Add hidden foes, from the library or blank",
        _add,
    ),
    LineForm(
        "reveal FOES",
        "Show something to the players",
        lambda line: RevealFoes(creatures(line, dead_too=True)),
    ),
    LineForm(
        "hide FOES",
        "Hide something from the players",
        lambda line: RevealFoes(creatures(line, dead_too=True), hidden=True),
    ),
    LineForm(
        "PEOPLE acted", "They have acted this round", lambda line: turns.SetActionsLeft(creatures(line), 0)
    ),
    LineForm(
        "PEOPLE ready", "Give their actions back", lambda line: turns.SetActionsLeft(creatures(line), None)
    ),
    LineForm(
        "PEOPLE actions NUMBER",
        "Set the actions left this round",
        lambda line: turns.SetActionsLeft(creatures(line), line["NUMBER"]),
    ),
    LineForm(
        "PEOPLE actions ACTIONS per round",
        "Set the actions of every round",
        lambda line: turns.SetActionsPerRound(creatures(line), line["ACTIONS"]),
    ),
    LineForm(
        "move PEOPLE to WHERE",
        "Move to a zone, which may be new",
        lambda line: MoveTo(creatures(line, dead_too=True), _zone(line)),
    ),
    LineForm(
        "move PEOPLE out",
        "Take them out of all zones",
        lambda line: MoveTo(creatures(line, dead_too=True), ""),
    ),
    LineForm("reserve PEOPLE", "Hold them in reserve", lambda line: turns.SetReserve(creatures(line))),
    LineForm(
        "deploy PEOPLE", "Bring reserves in", lambda line: turns.SetReserve(creatures(line), reserve=False)
    ),
    LineForm(
        "join <FIGHTER... / party>",
        "Bring characters or people into the fight",
        lambda line: JoinFight(line.all("FIGHTER") or creatures(line)),
    ),
    LineForm(
        "remove PEOPLE", "Take them out of the fight", lambda line: LeaveFight(creatures(line, dead_too=True))
    ),
    LineForm(
        "alias FOE [as] NAME", "What the players call a foe", lambda line: _edit(line, alias=line["NAME"])
    ),
    LineForm("FOE <ally / enemy>", "Change a foe's side", lambda line: _edit(line, ally="ally" in line)),
    LineForm(
        "rename zone ZONE to NAME", "Rename a zone", lambda line: RenameZone(line["ZONE"], line["NAME"])
    ),
    LineForm("remove zone ZONE", "Remove a zone", lambda line: RenameZone(line["ZONE"], "")),
    LineForm("pause [fight]", "Pause the fight", lambda line: PauseFight()),
    LineForm("resume [PAUSED]", "Resume a paused fight", _resume),
    LineForm(
        "end fight [PAUSED]", "End the fight, or a paused one", lambda line: EndFight(line.get("PAUSED", ""))
    ),
)
