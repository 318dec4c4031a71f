"""Lines for the scene, the roster, the library and the session's settings."""

from msgspec.structs import replace

from gmtool.model.creature import Character
from gmtool.model.scene import Countdown, Handout
from gmtool.phrases.form import DiceForm, LineForm
from gmtool.rules.campaign import scene
from gmtool.rules.campaign.settings import RenameSession, SetHouseRules
from gmtool.rules.combat.foes import EditFoe
from gmtool.rules.creatures import roster
from gmtool.rules.creatures.library import RemoveFromLibrary, SaveToLibrary, unscathed
from gmtool.rules.creatures.sheets import blank_character
from gmtool.rules.engine.lines import Said
from gmtool.rules.engine.play import Command, by_id


def _new_countdown(said: Said) -> Command:
    countdown = Countdown("", said["NAME"], public="public" in said)
    return scene.SaveCountdown(replace(countdown, size=said.get("SIZE", countdown.size)))


def _show_countdown(said: Said, public: bool) -> Command:
    countdown = by_id(said.session.countdowns, said["COUNTDOWN"], "countdown")
    return scene.SaveCountdown(replace(countdown, public=public))


def _note(said: Said) -> Command:
    return scene.SetNotes(f"{said.session.notes.rstrip()}\n{said['TEXT']}".lstrip("\n"))


def _rename(said: Said) -> Command:
    creature = said.session.creature(said["WHO"])
    if isinstance(creature, Character):
        return roster.SaveCharacters((replace(creature, name=said["NAME"]),))
    return EditFoe(replace(said.session.foe(creature.id), name=said["NAME"]))


def _keep(said: Said) -> Command:
    return SaveToLibrary((unscathed(said.session.foe(said["FOE"])),))


def _house_rule(said: Said) -> Command:
    return SetHouseRules(replace(said.session.house_rules, **{said["RULE"].key: said["SETTING"]}))


FORMS = (
    LineForm("scene TEXT", "Put a title on the table screen", lambda said: scene.SetSceneTitle(said["TEXT"])),
    LineForm("clear scene", "Clear the scene's title", lambda said: scene.SetSceneTitle("")),
    LineForm("clear backdrop", "Clear the backdrop", lambda said: scene.SetBackdrop("")),
    LineForm(
        "handout NAME says TEXT",
        "Prepare a text handout",
        lambda said: scene.SaveHandout(Handout("", said["NAME"], said["TEXT"])),
    ),
    LineForm("show [handout] HANDOUT", "Show a handout", lambda said: scene.ShowHandout(said["HANDOUT"])),
    LineForm("hide handout", "Put the handout away", lambda said: scene.ShowHandout()),
    LineForm("remove handout HANDOUT", "Remove a handout", lambda said: scene.RemoveHandout(said["HANDOUT"])),
    LineForm("countdown NAME (SIZE; public)", "Start a countdown, secret unless public", _new_countdown),
    DiceForm(
        "tick COUNTDOWN [STEPS]",
        "Advance a countdown",
        lambda said: scene.TickCountdown(said["COUNTDOWN"], said.get("STEPS", 1)),
    ),
    LineForm("show|reveal countdown COUNTDOWN", "Show a countdown", lambda said: _show_countdown(said, True)),
    LineForm("hide countdown COUNTDOWN", "Hide a countdown", lambda said: _show_countdown(said, False)),
    LineForm(
        "remove countdown COUNTDOWN",
        "Remove a countdown",
        lambda said: scene.RemoveCountdown(said["COUNTDOWN"]),
    ),
    LineForm("note TEXT", "Add a line to the GM's notes", _note),
    LineForm(
        "new character NAME",
        "Add a character with a blank sheet",
        lambda said: roster.SaveCharacters((blank_character(said.ruleset, said["NAME"]),)),
    ),
    LineForm("rename WHO to NAME", "Rename a character or foe", _rename),
    LineForm("duplicate ANYONE", "Copy a character", lambda said: roster.DuplicateCharacter(said["ANYONE"])),
    LineForm(
        "retire CHARACTER", "Retire a character", lambda said: roster.RetireCharacter(said["CHARACTER"])
    ),
    LineForm(
        "return RETIRED",
        "Bring back a retired character",
        lambda said: roster.RetireCharacter(said["RETIRED"], retired=False),
    ),
    LineForm(
        "delete ANYONE", "Remove a character for good", lambda said: roster.RemoveCharacter(said["ANYONE"])
    ),
    LineForm("keep FOE", "Copy a foe of the fight into the library", _keep),
    LineForm(
        "forget PREPARED",
        "Remove a foe or encounter from the library",
        lambda said: RemoveFromLibrary(said["PREPARED"]),
    ),
    LineForm("title TEXT", "Rename the session", lambda said: RenameSession(said["TEXT"])),
    LineForm("house [rule] RULE [to] SETTING", "Change a house rule", _house_rule),
)
