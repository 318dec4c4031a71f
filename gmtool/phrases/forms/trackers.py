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
from gmtool.rules.engine.lines import Said
from gmtool.rules.engine.play import Command


def people(said: Said, dead_too: bool = False) -> tuple[str, ...]:
    """Those whom PEOPLE, MEMBERS or FOES names, each once. A word for many leaves out the dead."""
    session = said.session
    if "party" in said:
        ids = [character.id for character in (session.party if dead_too else session.present)]
    elif "all" in said or "foes" in said:
        foes = (foe for foe in session.opponents if dead_too or not foe.dead)
        ids = [foe.id for foe in foes if foe.name == said.get("KIND", foe.name)]
    else:
        ids = [*said.all("MEMBER")] or [*said.all("WHO"), *said.all("FOE")]
    if not ids:
        raise Refusal("The party has nobody present." if "party" in said else "No living foes are in play.")
    return tuple(dict.fromkeys(ids))


def holders(said: Said, key: str) -> tuple[str, ...]:
    """Whose tracker is meant. That of `party` is the party's own, or else of each member who has it."""
    session = said.session
    if "party" in said and find_tracker(said.ruleset, session.stash, key):
        return (session.stash.id,)
    everyone = people(said)
    having = tuple(one for one in everyone if find_tracker(said.ruleset, session.creature(one), key))
    return everyone if "WHO" in said else having or everyone


def _adjust(said: Said, tracker: str, change: int | Amount) -> Command:
    return AdjustTracker(holders(said, tracker), tracker, change, "secret" in said)


def _set(said: Said) -> Command:
    return SetTracker(holders(said, said["TRACKER"]), said["TRACKER"], said["TALLY"], "secret" in said)


def owners(said: Said) -> tuple[str, ...]:
    """Here `party` is the party as one."""
    return (PARTY,) if "party" in said else people(said)


def _counter(said: Said) -> Command:
    return SetCounter(
        owners(said), said["NAME"], said["LEVEL"], said.get("MOST"), "refills" in said, "secret" in said
    )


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
        "PEOPLE [tracker] TRACKER MOVE",
        "Move a tracker up or down",
        lambda said: _adjust(said, said["TRACKER"], said["MOVE"]),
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
        lambda said: RemoveCounter(said.get("WHO", PARTY), said["COUNTER"]),
    ),
    LineForm(
        "CHARACTER... <away / back>",
        "A player is absent tonight, or back",
        lambda said: SetAway(said.all("CHARACTER"), "away" in said),
    ),
    AmountForm(
        "roll GAMETABLE for PEOPLE",
        "Roll one of the game's tables for someone",
        lambda said: RollGameTables(
            tuple(Draw(said["GAMETABLE"], one) for one in people(said)), "secret" in said
        ),
    ),
    LineForm("PEOPLE dead", "Declare death", lambda said: DeclareDead(people(said))),
    LineForm(
        "PEOPLE alive", "Take a death back", lambda said: DeclareDead(people(said, dead_too=True), dead=False)
    ),
    LineForm(
        "reveal PEOPLE state",
        "Show the players what changed in secret",
        lambda said: RevealTrackers(people(said, dead_too=True) + (PARTY,) * ("party" in said)),
    ),
)
