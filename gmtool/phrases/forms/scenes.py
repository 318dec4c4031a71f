"""Lines for playing a scene: its people, handouts, countdowns and tables."""

from msgspec.structs import replace

from gmtool.dice.amounts import added_up, dice_of
from gmtool.dice.sources import TypedDice
from gmtool.dice.tables import read_table
from gmtool.model.scene import Countdown
from gmtool.phrases.form import DiceForm, LineForm
from gmtool.rules.campaign.countdowns import SaveCountdown, TickCountdown
from gmtool.rules.campaign.handouts import ShowHandout, ShowText, TurnPage
from gmtool.rules.campaign.pages import AddNote
from gmtool.rules.campaign.people import EnterScene, ExitScene, SetStation
from gmtool.rules.campaign.present_scene import GoToScene, SetBackdrop, SetSceneTitle, go_beside
from gmtool.rules.campaign.tables import RollTable, tables_of
from gmtool.rules.engine.lines import Said
from gmtool.rules.engine.play import Command, by_id


def _new_countdown(said: Said) -> Command:
    countdown = Countdown("", said["NAME"], public="public" in said)
    return SaveCountdown(replace(countdown, size=said.get("SIZE", countdown.size)))


def _show_countdown(said: Said, public: bool) -> Command:
    countdown = by_id(said.session.countdowns, said["COUNTDOWN"], "countdown")
    return SaveCountdown(replace(countdown, public=public))


def _scene(said: Said) -> Command:
    return GoToScene(said["DESTINATION"]) if "DESTINATION" in said else SetSceneTitle(said["TEXT"])


def _roll_table(said: Said) -> Command:
    """One number is the total. Several are the faces of the dice."""
    table, numbers = by_id(tables_of(said.session), said["TABLE"], "table"), said.get("CALLED", ())
    dice = read_table(table.notes).dice
    if len(numbers) > 1:
        return RollTable(table.id, added_up(dice, iter(TypedDice(numbers).roll(dice_of(dice)))).total)
    # Dice show 10 as 0, and 100 as 00.
    is_highest = numbers == (0,) and dice.low == 1 and dice.high in (10, 100, 1000)
    return RollTable(table.id, dice.high if is_highest else next(iter(numbers), None))


FORMS = (
    LineForm(
        "scene <DESTINATION / TEXT>", "Go to a prepared scene, or put a title on the table screen", _scene
    ),
    LineForm("next scene", "Go to the next scene", lambda said: go_beside(said.session)),
    LineForm("previous scene", "Go back a scene", lambda said: go_beside(said.session, -1)),
    LineForm("clear scene", "Clear the scene's title", lambda said: SetSceneTitle("")),
    LineForm("clear backdrop", "Clear the backdrop", lambda said: SetBackdrop("")),
    LineForm(
        "enter PERSON...", "Bring people into the scene, hidden", lambda said: EnterScene(said.all("PERSON"))
    ),
    LineForm("exit GUEST...", "They leave the scene", lambda said: ExitScene(said.all("GUEST"))),
    LineForm(
        "station <TARGET / nobody> at WHO LEARNED",
        "Who rolls one of a ship's abilities",
        lambda said: SetStation(said["WHO"], said["LEARNED"], said.get("TARGET", "")),
    ),
    LineForm("roll TABLE [= CALLED]", "Roll on a table, for your eyes only", _roll_table),
    LineForm("show [handout] HANDOUT", "Show a handout", lambda said: ShowHandout(said["HANDOUT"])),
    LineForm("show text TEXT", "Put a text on the table screen", lambda said: ShowText(said["TEXT"])),
    LineForm("next page", "Turn the page of a long text on the table screen", lambda said: TurnPage()),
    LineForm("previous page", "Turn it back", lambda said: TurnPage(-1)),
    LineForm("hide handout|text|result", "Put the handout or text away", lambda said: ShowHandout()),
    LineForm("countdown NAME (SIZE; public)", "Start a countdown, secret unless public", _new_countdown),
    DiceForm(
        "tick COUNTDOWN [STEPS]",
        "Advance a countdown",
        lambda said: TickCountdown(said["COUNTDOWN"], said.get("STEPS", 1)),
    ),
    LineForm("show|reveal countdown COUNTDOWN", "Show a countdown", lambda said: _show_countdown(said, True)),
    LineForm("hide countdown COUNTDOWN", "Hide a countdown", lambda said: _show_countdown(said, False)),
    LineForm("note TEXT", "Add a line to the scene's notes", lambda said: AddNote(said["TEXT"])),
)
