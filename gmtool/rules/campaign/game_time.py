"""Rounds, stretches, shifts and weeks."""

from typing import Literal

from msgspec.structs import replace

from gmtool.model.creature import Creature
from gmtool.model.ruleset import TimeUnit
from gmtool.model.session import Session
from gmtool.model.status import Status, Tick
from gmtool.rules.creatures.beliefs import as_believed
from gmtool.rules.creatures.standing import actions_per_round, lineup, room_for_harm
from gmtool.rules.creatures.statuses import end_status, end_with, pass_round, strike, ticking
from gmtool.rules.creatures.trackers import DeclareDead
from gmtool.rules.engine.play import Command, Play, Question, offered
from gmtool.rules.engine.wording import series


def clock_text(session: Session) -> str:
    clock, units = session.clock, session.ruleset.time
    words = [f"week {clock.week}"] if "week" in units else []
    if "shift" in units:
        words.append(f"day {clock.day}, shift {clock.shift}")
    if "stretch" in units:
        words.append(f"stretch {clock.stretch}")
    return ", ".join(words).capitalize()


def _next_round(play: Play) -> None:
    session = play.session
    if session.fight:
        fresh = {
            combatant.id: replace(
                combatant, actions_left=actions_per_round(session, creature), skills_used=()
            )
            for creature, combatant, _ in lineup(session)
        }
        play.set_fight(round=session.fight.round + 1, combatants=tuple(fresh.values()))
        play.log("time", f"Round {session.fight.round + 1} begins", secret=session.fight.hidden)
    else:
        play.log("time", "A round passes", secret=True)
        if not ticking(session.creatures):
            play.warnings.append("No fight is running, so a round changes nothing.")
    pass_round(play)


def _dry_coatings(play: Play) -> None:
    for creature in (*play.session.characters, *play.session.foes, *play.session.paused_foes):
        for item in creature.gear:
            if item.coating:
                play.set_item(creature.id, item.id, coating=None)
                play.log("affliction", creature, f": the poison on {item.name} wears off", secret=True)


def _run_its_course(play: Play, victim_id: str, status: Status, tick: Tick) -> None:
    victim, tracker = play.creature(victim_id), play.ruleset.tracker(tick.tracker)
    strike(
        play,
        victim_id,
        status,
        max(room_for_harm(play.session, one, tracker) for one in (victim, as_believed(victim))),
    )


def _offer_deaths(play: Play, victims: list[Creature]) -> None:
    """Poison that takes health does not stop when its victim is down, and death is the GM's to declare."""
    dying = [one for one in ticking(play.creature(victim.id) for victim in victims) if not one.health]
    if dying:
        names, ids = series([one.label for one in dying]), tuple(one.id for one in dying)
        words = f"The poison has left {names} down, and still runs. “{dying[0].label} dead” declares a death."
        play.offers.append(Question(words, [("Declare the death", DeclareDead(ids))]))


class AdvanceTime(Command, frozen=True):
    """`poisons` says what became of running poisons while more than a round went by."""

    unit: TimeUnit
    poisons: Literal["ask", "cured", "ran"] = "ask"

    def apply(self, play: Play) -> str:
        offered(play.ruleset, self.unit in play.ruleset.time, f"{self.unit} in its time")
        if self.unit == "round":
            _next_round(play)
            return "Next round"
        self._settle_poisons(play)
        clock = play.session.clock
        if self.unit == "stretch":
            clock = replace(clock, stretch=clock.stretch + 1)
        elif self.unit == "shift":
            days, shift = divmod(clock.shift, play.ruleset.shifts_per_day)
            clock = replace(clock, day=clock.day + days, shift=shift + 1, stretch=1)
        else:
            clock = replace(clock, week=clock.week + 1, day=clock.day + 7, stretch=1)
        if clock.day != play.session.clock.day:
            end_with(play, "scene")
        play.set(clock=clock, healings=play.session.healings if self.unit == "stretch" else ())
        _dry_coatings(play)
        play.close_checks()
        play.log("time", clock_text(play.session))
        return f"Next {self.unit}"

    def _settle_poisons(self, play: Play) -> None:
        victims = ticking((*play.session.creatures, *play.session.paused_foes))
        if victims and self.poisons == "ask":
            raise Question(
                f"Poison is running in {series([victim.label for victim in victims])}. What became of it?",
                [
                    ("It was cured in time", replace(self, poisons="cured")),
                    ("It ran its course", replace(self, poisons="ran")),
                ],
            )
        for victim in victims:
            for status in victim.statuses:
                if status.tick and self.poisons == "cured":
                    end_status(play, victim.id, status, "is cured in time")
                elif status.tick:
                    _run_its_course(play, victim.id, status, status.tick)
        _offer_deaths(play, victims)
