"""A ruleset on its way into a campaign, with what its things used to be called."""

from gmtool.model.ruleset import Ruleset
from gmtool.record import Record


class Rename(Record, frozen=True):
    # A key of `rules.game.references.LISTS`, such as "skill".
    kind: str
    old: str
    new: str
    # For a specialization or a use: the skill that it is in, by its new name.
    within: str = ""


class Revision(Record, frozen=True):
    ruleset: Ruleset
    renames: tuple[Rename, ...] = ()
