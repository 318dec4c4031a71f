"""Lines for fights and foes."""

from typing import Any

from msgspec.structs import replace

from gmtool.errors import Refusal
from gmtool.model.creature import Item
from gmtool.phrases.form import DiceForm, LineForm
from gmtool.phrases.forms.trackers import people
from gmtool.rules.campaign.maps.editing import RenameZone
from gmtool.rules.combat import turns
from gmtool.rules.combat.fights import EndFight, JoinFight, PauseFight, ResumeFight, StartFight
from gmtool.rules.combat.foes import AddFoes, EditFoe, LeaveFight, RevealFoes, blank_foe
from gmtool.rules.combat.zones import MoveTo
from gmtool.rules.engine.lines import Said
from gmtool.rules.engine.play import Command
from gmtool.rules.engine.wording import one_of


def _zone(said: Said) -> str:
    zone: str = said.get("ZONE") or said.get("PLACE", "")
    return zone


def _add(said: Said) -> Command:
    if len(said.all("COUNT")) > 1:
        raise Refusal("Give the number of foes once. A name with a number in it goes in quotes.")
    foe = said.get("MODEL") or blank_foe(said["STRANGER"])
    fields = {"attack": "ATTACK", "defense": "DEFENSE", "damage": "NUMBER"}
    changes = {field: said[key] for field, key in fields.items() if key in said}
    if armor := said.get("ARMOR"):
        unarmored = (item for item in foe.gear if not item.is_armor)
        changes["gear"] = (*unarmored, Item("", "Armor", armor, armor, is_armor=True, worn=True))
    foe = replace(foe, ally=foe.ally or "ally" in said, **changes)
    return AddFoes(
        foe, said.get("COUNT", 1), _zone(said), "reserve" in said, "revealed" not in said, said.get("HEALTH")
    )


def _resume(said: Said) -> Command:
    paused = said.session.paused_fights
    if "PAUSED" in said or len(paused) == 1:
        return ResumeFight(said.get("PAUSED", paused[0].id))
    raise Refusal(f"Resume {one_of([fight.name for fight in paused])}?" if paused else "No fight is paused.")


def _edit(said: Said, **changes: Any) -> Command:
    return EditFoe(replace(said.session.foe(said["FOE"]), **changes))


FORMS = (
    LineForm(
        "fight [ENCOUNTER]",
        "Start a fight with the party",
        lambda said: StartFight(said.get("ENCOUNTER", "")),
    ),
    DiceForm(
        "add [COUNT] NEWCOMER (COUNT; to|in WHERE; revealed; reserve; ally;"
        " health HEALTH; attack ATTACK; defense DEFENSE; damage NUMBER; armor ARMOR)",
        "Add hidden foes, from the library or blank",
        _add,
    ),
    LineForm(
        "reveal FOES", "Show something to the players", lambda said: RevealFoes(people(said, dead_too=True))
    ),
    LineForm(
        "hide FOES",
        "Hide something from the players",
        lambda said: RevealFoes(people(said, dead_too=True), hidden=True),
    ),
    LineForm(
        "PEOPLE acted", "They have acted this round", lambda said: turns.SetActionsLeft(people(said), 0)
    ),
    LineForm(
        "PEOPLE ready", "Give their actions back", lambda said: turns.SetActionsLeft(people(said), None)
    ),
    LineForm(
        "PEOPLE actions NUMBER",
        "Set the actions left this round",
        lambda said: turns.SetActionsLeft(people(said), said["NUMBER"]),
    ),
    LineForm(
        "PEOPLE actions ACTIONS per round",
        "Set the actions of every round",
        lambda said: turns.SetActionsPerRound(people(said), said["ACTIONS"]),
    ),
    LineForm(
        "move PEOPLE to WHERE",
        "Move to a zone, which may be new",
        lambda said: MoveTo(people(said, dead_too=True), _zone(said)),
    ),
    LineForm(
        "move PEOPLE out",
        "Take them out of all zones",
        lambda said: MoveTo(people(said, dead_too=True), ""),
    ),
    LineForm("reserve PEOPLE", "Hold them in reserve", lambda said: turns.SetReserve(people(said))),
    LineForm(
        "deploy PEOPLE", "Bring reserves in", lambda said: turns.SetReserve(people(said), reserve=False)
    ),
    LineForm(
        "join <FIGHTER... / party>",
        "Bring characters or people into the fight",
        lambda said: JoinFight(said.all("FIGHTER") or people(said)),
    ),
    LineForm(
        "remove PEOPLE", "Take them out of the fight", lambda said: LeaveFight(people(said, dead_too=True))
    ),
    LineForm(
        "alias FOE [as] NAME", "What the players call a foe", lambda said: _edit(said, alias=said["NAME"])
    ),
    LineForm("FOE <ally / enemy>", "Change a foe's side", lambda said: _edit(said, ally="ally" in said)),
    LineForm(
        "rename zone ZONE to NAME", "Rename a zone", lambda said: RenameZone(said["ZONE"], said["NAME"])
    ),
    LineForm("remove zone ZONE", "Remove a zone", lambda said: RenameZone(said["ZONE"], "")),
    LineForm("pause [fight]", "Pause the fight", lambda said: PauseFight()),
    LineForm("resume [PAUSED]", "Resume a paused fight", _resume),
    LineForm(
        "end fight [PAUSED]", "End the fight, or a paused one", lambda said: EndFight(said.get("PAUSED", ""))
    ),
)
