"""Lines that change the numbers on a card."""

from gmtool.dice.amounts import Amount
from gmtool.errors import Refusal
from gmtool.model.tracker import HEALTH
from gmtool.phrases.form import AmountForm, DiceForm, LineForm, SecretForm
from gmtool.rules.creatures.beliefs import RevealTrackers
from gmtool.rules.creatures.items import AdjustGear
from gmtool.rules.creatures.statuses import Afflict, EndStatus, SetStatusSecret
from gmtool.rules.creatures.trackers import AdjustTracker, DeclareDead, SetTracker
from gmtool.rules.engine.lines import Said
from gmtool.rules.engine.play import Command


def people(said: Said, dead_too: bool = False) -> tuple[str, ...]:
    """Those whom PEOPLE, MEMBERS or FOES names, each once. A word for many leaves out the dead."""
    session = said.session
    if "party" in said:
        ids = [character.id for character in (session.party if dead_too else session.present)]
    elif "all" in said or "foes" in said:
        foes = (foe for foe in session.foes if dead_too or not foe.dead)
        ids = [foe.id for foe in foes if foe.name == said.get("KIND", foe.name)]
    else:
        ids = [*said.all("MEMBER")] or [*said.all("WHO"), *said.all("FOE")]
    if not ids:
        raise Refusal("The party has nobody present." if "party" in said else "No living foes are in play.")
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
    LineForm(
        "PEOPLE alive", "Take a death back", lambda said: DeclareDead(people(said, dead_too=True), dead=False)
    ),
    LineForm(
        "reveal PEOPLE state",
        "Show the players what changed in secret",
        lambda said: RevealTrackers(people(said, dead_too=True)),
    ),
    LineForm(
        "clear PEOPLE STATUS",
        "End a status, such as stealth",
        lambda said: EndStatus(people(said, dead_too=True), said["STATUS"]),
    ),
    SecretForm(
        "afflict WHO AILMENT [NAME]",
        "Give someone an affliction",
        lambda said: Afflict(said["WHO"], said["AILMENT"], said.get("NAME", ""), "secret" in said),
    ),
    LineForm(
        "cure WHO AFFLICTION",
        "End an affliction with no roll",
        lambda said: EndStatus((said["WHO"],), said["AFFLICTION"]),
    ),
    LineForm(
        "conceal|hide WHO AFFLICTION",
        "Keep an affliction from the players",
        lambda said: SetStatusSecret(said["WHO"], said["AFFLICTION"], secret=True),
    ),
    LineForm(
        "disclose|reveal WHO AFFLICTION",
        "Show an affliction to the players",
        lambda said: SetStatusSecret(said["WHO"], said["AFFLICTION"], secret=False),
    ),
)
