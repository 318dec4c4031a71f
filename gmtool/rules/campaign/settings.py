"""The session's title, its house rules and its own statuses."""

from gmtool.model.ruleset import HouseRules, RestRules
from gmtool.model.status import Status
from gmtool.rules.campaign.house_rules import house_rules_of
from gmtool.rules.campaign.rest import SetRestRules
from gmtool.rules.creatures.changes import record_changes
from gmtool.rules.creatures.sheets import within_range
from gmtool.rules.creatures.statuses import checked_status
from gmtool.rules.engine.play import Command, Play, named


class RenameSession(Command, frozen=True):
    title: str

    def apply(self, play: Play) -> str:
        play.set(title=named(self.title, "session"))
        return f"Rename the session to {play.session.title}"


class SetHouseRules(Command, frozen=True):
    house_rules: HouseRules

    def apply(self, play: Play) -> str:
        session = play.session
        play.set(house_rules=self.house_rules)
        for creature in session.everyone:
            play.put(within_range(play.session, creature))
        for rule in house_rules_of(play.ruleset):
            if rule.value(self.house_rules) != rule.value(session.house_rules):
                play.log("scene", f"House rule “{rule.label}”: {rule.wording(self.house_rules)}", secret=True)
        return "Change the house rules"


def _know(play: Play, statuses: tuple[Status, ...]) -> None:
    """Whoever has one keeps it as it was given."""
    known = tuple(checked_status(play.ruleset, one) for one in statuses)
    if changes := list(record_changes(play.ruleset, play.session.statuses, known)):
        play.log("scene", f"The list of statuses: {', '.join(changes)}", secret=True)
    play.set(statuses=known)


class SaveSettings(Command, frozen=True):
    """All as one step."""

    title: str
    house_rules: HouseRules
    rest_rules: RestRules | None = None
    # Those that the campaign knows, beside the game's.
    statuses: tuple[Status, ...] | None = None

    def apply(self, play: Play) -> str:
        title = play.session.title
        renaming = RenameSession(self.title).apply(play)
        if play.session.title != title:
            play.log("scene", renaming, secret=True)
        SetHouseRules(self.house_rules).apply(play)
        SetRestRules(self.rest_rules or play.session.rest_rules).apply(play)
        if self.statuses is not None:
            _know(play, self.statuses)
        return "Change the session's settings"
