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
from gmtool.rules.engine.lines import TypedLine
from gmtool.rules.engine.play import Command
from gmtool.rules.engine.records import by_id


def _new_countdown(line: TypedLine) -> Command:
    countdown = Countdown("", line["NAME"], public="public" in line)
    return SaveCountdown(replace(countdown, size=line.get("SIZE", countdown.size)))


def _show_countdown(line: TypedLine, public: bool) -> Command:
    countdown = by_id(line.session.countdowns, line["COUNTDOWN"], "countdown")
    return SaveCountdown(replace(countdown, public=public))


def _scene(line: TypedLine) -> Command:
    return GoToScene(line["DESTINATION"]) if "DESTINATION" in line else SetSceneTitle(line["TEXT"])


def _roll_table(line: TypedLine) -> Command:
    """One number is the total. Several are the faces of the dice."""
    table, numbers = by_id(tables_of(line.session), line["TABLE"], "table"), line.get("CALLED", ())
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
    LineForm("next scene", "Go to the next scene", lambda line: go_beside(line.session)),
    LineForm("previous scene", "Go back a scene", lambda line: go_beside(line.session, -1)),
    LineForm("clear scene", "Clear the scene's title", lambda line: SetSceneTitle("")),
    LineForm("clear backdrop", "Clear the backdrop", lambda line: SetBackdrop("")),
    LineForm(
        "enter PERSON...", "Bring people into the scene, hidden", lambda line: EnterScene(line.all("PERSON"))
    ),
    LineForm("exit GUEST...", "They leave the scene", lambda line: ExitScene(line.all("GUEST"))),
    LineForm(
        "station <TARGET / nobody> at WHO LEARNED",
        "Who rolls one of a ship's abilities",
        lambda line: SetStation(line["WHO"], line["LEARNED"], line.get("TARGET", "")),
    ),
    LineForm("roll TABLE [= CALLED]", "Roll on a table, for your eyes only", _roll_table),
    LineForm("show [handout] HANDOUT", "Show a handout", lambda line: ShowHandout(line["HANDOUT"])),
    LineForm("show text TEXT", "Put a text on the table screen", lambda line: ShowText(line["TEXT"])),
    LineForm("next page", "Turn the page of a long text on the table screen", lambda line: TurnPage()),
    LineForm("previous page", "Turn it back", lambda line: TurnPage(-1)),
    LineForm("hide handout|text|result", "Put the handout or text away", lambda line: ShowHandout()),
    LineForm("countdown NAME (SIZE; public)", "Start a countdown, secret unless public", _new_countdown),
    DiceForm(
        "tick COUNTDOWN [STEPS]",
        "Advance a countdown",
        lambda line: TickCountdown(line["COUNTDOWN"], line.get("STEPS", 1)),
    ),
    LineForm("show|reveal countdown COUNTDOWN", "Show a countdown", lambda line: _show_countdown(line, True)),
    LineForm("hide countdown COUNTDOWN", "Hide a countdown", lambda line: _show_countdown(line, False)),
    LineForm("note TEXT", "Add a line to the scene's notes", lambda line: AddNote(line["TEXT"])),
)
