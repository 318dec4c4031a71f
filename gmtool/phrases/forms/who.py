"""Whom a line means."""

from gmtool.errors import Refusal
from gmtool.model.creature import PARTY
from gmtool.rules.creatures.standing import find_tracker
from gmtool.rules.engine.lines import TypedLine


def creatures(line: TypedLine, dead_too: bool = False) -> tuple[str, ...]:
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
    everyone = creatures(line)
    having = tuple(one for one in everyone if find_tracker(line.ruleset, session.creature(one), key))
    return everyone if "WHO" in line else having or everyone


def owners(line: TypedLine) -> tuple[str, ...]:
    """Here `party` is the party as one."""
    return (PARTY,) if "party" in line else creatures(line)
