"""Lines that change the numbers on a card."""

from gmtool.dice.amounts import Amount
from gmtool.model.creature import PARTY
from gmtool.model.tracker import HEALTH
from gmtool.phrases.form import AmountForm, LineForm, SecretForm
from gmtool.phrases.forms.who import creatures, holders, owners
from gmtool.rules.creatures.beliefs import RevealTrackers
from gmtool.rules.creatures.counters import RemoveCounter, SetCounter
from gmtool.rules.creatures.game_tables import RollGameTables, TableRoll
from gmtool.rules.creatures.roster import SetAway
from gmtool.rules.creatures.trackers import AdjustTracker, DeclareDead, SetTracker
from gmtool.rules.engine.lines import TypedLine
from gmtool.rules.engine.play import Command


def _adjust(line: TypedLine, tracker: str, change: int | Amount) -> Command:
    return AdjustTracker(holders(line, tracker), tracker, change, "secret" in line)


def _set(line: TypedLine) -> Command:
    return SetTracker(holders(line, line["TRACKER"]), line["TRACKER"], line["TALLY"], "secret" in line)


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
            tuple(TableRoll(line["GAMETABLE"], one) for one in creatures(line)), "secret" in line
        ),
    ),
    LineForm("PEOPLE dead", "Declare death", lambda line: DeclareDead(creatures(line))),
    LineForm(
        "PEOPLE alive",
        "Take a death back",
        lambda line: DeclareDead(creatures(line, dead_too=True), dead=False),
    ),
    LineForm(
        "reveal PEOPLE state",
        "Show the players what changed in secret",
        lambda line: RevealTrackers(creatures(line, dead_too=True) + (PARTY,) * ("party" in line)),
    ),
)
