"""Lines that change the numbers on a card."""

from gmtool.dice.amounts import Amount
from gmtool.errors import Refusal
from gmtool.model.creature import PARTY
from gmtool.model.tracker import HEALTH
from gmtool.phrases.form import AmountForm, LineForm, SecretForm
from gmtool.rules.creatures.beliefs import RevealTrackers
from gmtool.rules.creatures.counters import RemoveCounter, SetCounter
from gmtool.rules.creatures.game_tables import Draw, RollGameTables
from gmtool.rules.creatures.roster import SetAway
from gmtool.rules.creatures.standing import find_tracker
from gmtool.rules.creatures.trackers import AdjustTracker, DeclareDead, SetTracker
from gmtool.rules.engine.lines import TypedLine
from gmtool.rules.engine.play import Command


def people(line: TypedLine, dead_too: bool = False) -> tuple[str, ...]:
    """Those whom PEOPLE, MEMBERS or FOES names, each once. A word for many leaves out the dead."""
    session = line.session
    if "party" in line:
        ids = [character.id for character in (session.party if dead_too else session.present)]
    elif "all" in line or "foes" in line:
        foes = (foe for foe in session.opponents if dead_too or not foe.dead)
        ids = [foe.id for foe in foes if foe.name == line.get("KIND", foe.name)]
    else:
        ids = [*line.all("MEMBER")] or [*line.all("WHO"), *line.all("FOE")]
    if not ids:
        raise Refusal("The party has nobody present." if "party" in line else "No living foes are in play.")
    return tuple(dict.fromkeys(ids))


def holders(line: TypedLine, key: str) -> tuple[str, ...]:
    """Whose tracker is meant. That of `party` is the party's own, or else of each member who has it."""
    session = line.session
    if "party" in line and find_tracker(line.ruleset, session.stash, key):
        return (session.stash.id,)
    everyone = people(line)
    having = tuple(one for one in everyone if find_tracker(line.ruleset, session.creature(one), key))
    return everyone if "WHO" in line else having or everyone


def _adjust(line: TypedLine, tracker: str, change: int | Amount) -> Command:
    return AdjustTracker(holders(line, tracker), tracker, change, "secret" in line)


def _set(line: TypedLine) -> Command:
    return SetTracker(holders(line, line["TRACKER"]), line["TRACKER"], line["TALLY"], "secret" in line)


def owners(line: TypedLine) -> tuple[str, ...]:
    """Here `party` is the party as one."""
    return (PARTY,) if "party" in line else people(line)


def _counter(line: TypedLine) -> Command:
    return SetCounter(
        owners(line), line["NAME"], line["LEVEL"], line.get("MOST"), "refills" in line, "secret" in line
    )


FORMS = (
    AmountForm(
        "<PEOPLE damage|takes / damage PEOPLE> AMOUNT",
        "Take health away",
        lambda line: _adjust(line, HEALTH, -line["AMOUNT"]),
    ),
    AmountForm(
        "<PEOPLE heal|heals / heal PEOPLE> AMOUNT",
        "Give health back",
        lambda line: _adjust(line, HEALTH, line["AMOUNT"]),
    ),
    AmountForm(
        "PEOPLE [tracker] TRACKER MOVE",
        "Move a tracker up or down",
        lambda line: _adjust(line, line["TRACKER"], line["MOVE"]),
    ),
    AmountForm("PEOPLE TRACKER to TALLY", "Set a tracker", _set),
    SecretForm(
        "counter PEOPLE NAME LEVEL (of MOST; refills)",
        "Give a creature, or the party as one, a counter",
        _counter,
    ),
    LineForm(
        "remove counter HOLDER COUNTER",
        "Take a counter away",
        lambda line: RemoveCounter(line.get("WHO", PARTY), line["COUNTER"]),
    ),
    LineForm(
        "CHARACTER... <away / back>",
        "A player is absent tonight, or back",
        lambda line: SetAway(line.all("CHARACTER"), "away" in line),
    ),
    AmountForm(
        "roll GAMETABLE for PEOPLE",
        "Roll one of the game's tables for someone",
        lambda line: RollGameTables(
            tuple(Draw(line["GAMETABLE"], one) for one in people(line)), "secret" in line
        ),
    ),
    LineForm("PEOPLE dead", "Declare death", lambda line: DeclareDead(people(line))),
    LineForm(
        "PEOPLE alive", "Take a death back", lambda line: DeclareDead(people(line, dead_too=True), dead=False)
    ),
    LineForm(
        "reveal PEOPLE state",
        "Show the players what changed in secret",
        lambda line: RevealTrackers(people(line, dead_too=True) + (PARTY,) * ("party" in line)),
    ),
)
