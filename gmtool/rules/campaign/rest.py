"""A rest, as the session's settings have it."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from gmtool.model.creature import Creature
from gmtool.model.ruleset import RestRules, TimeUnit
from gmtool.model.session import Session
from gmtool.model.tracker import HEALTH, Tracker
from gmtool.rules.campaign.game_time import HarmOutcome, is_dying, skip_time
from gmtool.rules.creatures.beliefs import believed_level
from gmtool.rules.creatures.standing import highest, trackers_of
from gmtool.rules.creatures.statuses import expire
from gmtool.rules.creatures.trackers import change_text, harm
from gmtool.rules.engine.play import Command, Play, offered
from gmtool.rules.engine.wording import listed, series


def rest_takes(session: Session) -> TimeUnit | None:
    takes = session.rest_rules.takes or ("shift" if "shift" in session.ruleset.time else "day")
    return None if takes == "no time" else takes


def is_refilled(session: Session, tracker: Tracker) -> bool:
    """One that drains needs a maximum to be filled up to."""
    has_a_best = not tracker.drains or bool(tracker.most or tracker.score_of) or tracker.key == HEALTH
    return has_a_best and session.rest_rules.refills.get(tracker.key, tracker.refills)


def rest_text(session: Session) -> str:
    """What a rest will do."""
    resting = (*session.present, session.stash)
    trackers = [*session.ruleset.trackers, *(tracker for one in resting for tracker in one.trackers)]
    refilled = [tracker for tracker in trackers if is_refilled(session, tracker)]
    restores, clears = (
        list(dict.fromkeys(one.name for one in refilled if one.drains == drains)) for drains in (True, False)
    )
    restores += ["uses per rest"] * any(ability.uses_per_rest for one in resting for ability in one.abilities)
    words = [f"takes a {unit}" if (unit := rest_takes(session)) else "takes no time"]
    words += [f"restores {series(restores)}"] * bool(restores) + [f"clears {series(clears)}"] * bool(clears)
    words += ["ends what lasts until a rest"] * session.rest_rules.ends_statuses
    return f"A rest {', '.join(words[:-1])}{', and ' * (len(words) > 1)}{words[-1]}"


def _recover(play: Play, creature: Creature) -> Iterator[str]:
    for tracker in trackers_of(play.ruleset, creature):
        if is_refilled(play.session, tracker):
            best = highest(play.session, creature, tracker) if tracker.drains else tracker.start
            # As far as it takes for what the players believe, too.
            away = max(
                tracker.harm(level - best)
                for level in (creature.level(tracker.key), believed_level(creature, tracker.key))
            )
            if away > 0 and (gain := harm(play, creature.id, tracker.key, -away)):
                yield change_text(tracker, tracker.harm(gain))
    if any(ability.used for ability in creature.abilities):
        play.set_creature(
            creature.id, abilities=tuple(replace(ability, used=0) for ability in creature.abilities)
        )


class Rest(Command, frozen=True):
    """With no creatures, the party and the counters that it shares."""

    creatures: tuple[str, ...] = ()
    poisons: HarmOutcome = "ask"

    def apply(self, play: Play) -> str:
        session = play.session
        resting: list[Creature] = [*map(session.creature, dict.fromkeys(self.creatures))] or [
            *session.present,
            session.stash,
        ]
        if unit := rest_takes(session):
            skip_time(play, unit, self.poisons, partial(Rest, self.creatures))
        for creature in (play.creature(one.id) for one in resting):
            if creature.dead or is_dying(creature):
                play.warnings.append(f"A rest does nothing for {creature.label}.")
            elif gains := list(_recover(play, creature)):
                play.log("tracker", creature, f": {', '.join(gains)}", secret=True)
        if session.rest_rules.ends_statuses:
            expire(play, lambda status: status.ends == "rest", resting)
        who = listed(resting) if self.creatures else "The party"
        return play.log(
            "time",
            who,
            " rest" if len(resting) > 1 and self.creatures else " rests",
            about=self.creatures,
            at=0,
        )


class SetRestRules(Command, frozen=True):
    rules: RestRules

    def apply(self, play: Play) -> str:
        takes = self.rules.takes
        offered(play.ruleset, takes in ("", "no time", *play.ruleset.time_units), f"{takes} in its time")
        if self.rules != play.session.rest_rules:
            play.set(rest_rules=self.rules)
            play.log("scene", rest_text(play.session), secret=True)
        return "Change what a rest does"
