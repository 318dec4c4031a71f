"""Lines that change the numbers on a card."""

from gmtool.dice.amounts import Amount
from gmtool.errors import Refusal
from gmtool.model.creature import HEALTH
from gmtool.phrases.form import AmountForm, DiceForm, LineForm, Said
from gmtool.rules.creatures.trackers import (
    AdjustGear,
    AdjustTracker,
    ClearMark,
    DeclareDead,
    RevealTrackers,
    SetTracker,
)
from gmtool.rules.engine.play import Command


def people(said: Said) -> tuple[str, ...]:
    """Those whom PEOPLE, MEMBERS or FOES names, each once."""
    session = said.session
    if "party" in said:
        ids = [character.id for character in session.party]
    elif "all" in said or "foes" in said:
        ids = [foe.id for foe in session.foes if foe.name == said.get("KIND", foe.name)]
    else:
        ids = [*said.all("MEMBER")] or [*said.all("WHO"), *said.all("FOE")]
    if not ids:
        raise Refusal("The party is empty." if "party" in said else "No foes are in play.")
    return tuple(dict.fromkeys(ids))


def _adjust(said: Said, tracker: str, change: int | Amount) -> Command:
    return AdjustTracker(people(said), tracker, change, "secret" in said)


def _set(said: Said) -> Command:
    return SetTracker(people(said), said["TRACKER"], said["AMOUNT"], "secret" in said)


FORMS = (
    AmountForm(
        "<PEOPLE damage|takes / damage PEOPLE> AMOUNT",
        "Take health away",
        lambda said: _adjust(said, HEALTH, -said["AMOUNT"]),
    ),
    AmountForm(
        "<PEOPLE heal|heals / heal PEOPLE> AMOUNT",
        "Give health back",
        lambda said: _adjust(said, HEALTH, said["AMOUNT"]),
    ),
    AmountForm(
        "PEOPLE [tracker] TRACKER CHANGE",
        "Move a tracker up or down",
        lambda said: _adjust(said, said["TRACKER"], said["CHANGE"]),
    ),
    AmountForm("PEOPLE TRACKER to AMOUNT", "Set a tracker", _set),
    DiceForm(
        "WHO gear ITEM CHANGE",
        "Change an item's bonus",
        lambda said: AdjustGear(said["WHO"], said["ITEM"], said["CHANGE"]),
    ),
    LineForm("PEOPLE dead", "Declare death", lambda said: DeclareDead(people(said))),
    LineForm("PEOPLE alive", "Take a death back", lambda said: DeclareDead(people(said), dead=False)),
    LineForm(
        "reveal PEOPLE state",
        "Show the players what changed in secret",
        lambda said: RevealTrackers(people(said)),
    ),
    LineForm(
        "clear PEOPLE MARK",
        "Take off what a roll left, such as stealth",
        lambda said: ClearMark(people(said), said["MARK"]),
    ),
)
