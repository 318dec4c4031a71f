"""Rounds, stretches, shifts, days and weeks."""

from collections.abc import Callable
from functools import partial
from typing import Literal

from msgspec.structs import replace

from gmtool.errors import Refusal
from gmtool.model.creature import Character, Creature
from gmtool.model.ruleset import TimeUnit
from gmtool.model.session import Clock, Session
from gmtool.model.status import POISON, Ending, Status
from gmtool.record import Positive
from gmtool.rules.creatures.standing import actions_per_round
from gmtool.rules.creatures.statuses import end_status, end_with, expire
from gmtool.rules.creatures.ticks import pass_round, run_its_course, ticking
from gmtool.rules.creatures.trackers import DeclareDead
from gmtool.rules.engine.play import Command, Play, Question, offered
from gmtool.rules.engine.wording import counted, series

HarmOutcome = Literal["ask", "cured", "ran"]

_DAYS_END: tuple[Ending, ...] = ("scene", "day")


def clock_text(session: Session) -> str:
    clock, units = session.clock, session.ruleset.time
    words = [f"week {clock.week}"] if "week" in units else []
    if "shift" in units:
        words.append(f"day {clock.day}, shift {clock.shift}")
    elif "day" in units or clock.day > 1 + 7 * (clock.week - 1):
        words.append(f"day {clock.day}")
    if "stretch" in units:
        words.append(f"stretch {clock.stretch}")
    return ", ".join(words).capitalize()


def _next_round(play: Play) -> None:
    session = play.session
    if session.fight:
        actions = {one.id: actions_per_round(session, one) for one in session.creatures}
        fresh = (
            replace(one, actions_left=most, skills_used=())
            if one.actions_left != most or one.skills_used
            else one
            for one in session.fight.combatants
            if (most := actions.get(one.id)) is not None
        )
        play.set_fight(round=session.fight.round + 1, combatants=tuple(fresh))
        play.log("time", f"Round {session.fight.round + 1} begins", secret=session.fight.hidden)
    else:
        play.log("time", "A round passes", secret=True)
        if not ticking(session.creatures):
            play.warnings.append("No fight is running, so a round changes nothing.")
    pass_round(play)


def _dry_coatings(play: Play) -> None:
    for creature in play.session.everyone:
        for item in creature.gear:
            if item.coating:
                play.set_item(creature.id, item.id, coating=None)
                play.log("affliction", creature, f": the poison on {item.name} wears off", secret=True)


def _harms(status: Status) -> bool:
    return status.tick is not None and status.tick.harm > 0


def is_dying(creature: Creature) -> bool:
    """Down, with something still at work in them. Death is the GM's to declare."""
    return not creature.health and not creature.dead and any(map(_harms, creature.statuses))


def _question(victims: list[Creature], command: Callable[[HarmOutcome], Command]) -> Question:
    harmful = [status for victim in victims for status in victim.statuses if _harms(status)]
    names = list(dict.fromkeys("Poison" if status.kind == POISON else status.name for status in harmful))
    subject, it = (f"{series(names)} is", "it") if len(names) == 1 else (f"{series(names)} are", "them")
    return Question(
        f"{subject} running in {series([victim.label for victim in victims])}. What became of {it}?",
        [("It was cured in time", command("cured")), ("It ran its course", command("ran"))],
    )


def _settle_ticks(play: Play, fate: HarmOutcome, command: Callable[[HarmOutcome], Command]) -> None:
    bearers = ticking((*play.session.creatures, *play.session.elsewhere))
    victims = [bearer for bearer in bearers if any(map(_harms, bearer.statuses))]
    if victims and fate == "ask":
        raise _question(victims, command)
    for bearer in bearers:
        for status in bearer.statuses:
            if _harms(status) and fate == "cured":
                end_status(play, bearer.id, status, "is cured in time")
            else:
                run_its_course(play, bearer.id, status)
    expire(play, lambda status: status.rounds is not None)


def _move_clock(play: Play, day: int, shift: int, stretch: int) -> None:
    """Weeks turn every seventh day."""
    was, healing = play.session.clock, play.ruleset.healing
    week = max(1, was.week + (day - 1) // 7 - (was.day - 1) // 7)
    play.set(clock=Clock(week, day, shift, stretch))
    if day != was.day or (shift != was.shift and not (healing and healing.once_a == "day")):
        play.set(healings=())
    play.log("time", clock_text(play.session))


def _time_passes(play: Play, unit: TimeUnit, day: int, shift: int, stretch: int) -> None:
    endings: list[Ending] = ["stretch", "shift"] if unit != "stretch" else ["stretch"]
    end_with(play, *endings, *_DAYS_END if day != play.session.clock.day else ())
    _dry_coatings(play)
    play.close_checks()
    _move_clock(play, day, shift, stretch)


def skip_time(
    play: Play, unit: TimeUnit, fate: HarmOutcome, command: Callable[[HarmOutcome], Command]
) -> None:
    """More than a round. `command` is what to offer with each answer, if there is harm to ask about."""
    _settle_ticks(play, fate, command)
    clock = play.session.clock
    days, shift = divmod(clock.shift, play.ruleset.shifts_per_day)
    later = {
        "stretch": (clock.day, clock.shift, clock.stretch + 1),
        "shift": (clock.day + days, shift + 1, 1),
        "day": (clock.day + 1, 1, 1),
        "week": (clock.day + 7, clock.shift, 1),
    }
    _time_passes(play, unit, *later[unit])
    if dying := [one for one in ticking((*play.session.creatures, *play.session.elsewhere)) if is_dying(one)]:
        names, ids = series([one.label for one in dying]), tuple(one.id for one in dying)
        words = f"It has left {names} down, and still runs. “{dying[0].label} dead” declares a death."
        play.offers.append(Question(words, [("Declare the death", DeclareDead(ids))]))


class AdvanceTime(Command, frozen=True):
    """`poisons` says what became of whatever does harm each round, while more than a round went by."""

    unit: TimeUnit
    poisons: HarmOutcome = "ask"

    def apply(self, play: Play) -> str:
        offered(play.ruleset, self.unit in play.ruleset.time_units, f"{self.unit} in its time")
        if self.unit == "round":
            _next_round(play)
        else:
            skip_time(play, self.unit, self.poisons, partial(AdvanceTime, self.unit))
        return f"Next {self.unit}"


class SetClock(Command, frozen=True):
    """It corrects the clock. No time passes, so nothing ticks or ends."""

    day: Positive | None = None
    shift: Positive | None = None
    stretch: Positive | None = None

    def apply(self, play: Play) -> str:
        clock, shifts = play.session.clock, play.ruleset.shifts_per_day
        for unit in ("shift", "stretch"):
            offered(play.ruleset, not getattr(self, unit) or unit in play.ruleset.time, f"{unit} in its time")
        if self.shift and self.shift > shifts:
            raise Refusal(f"A day has {counted(shifts, 'shift')}.")
        day = self.day or clock.day
        # A study has lasted as long as it had.
        for student in play.session.characters:
            play.put(studies_moved(student, day - clock.day))
        _move_clock(play, day, self.shift or clock.shift, self.stretch or clock.stretch)
        return "Set the clock"


def studies_moved(character: Character, days: int) -> Character:
    studies = tuple(replace(study, since_day=study.since_day + days) for study in character.studies)
    return replace(character, studies=studies) if studies and days else character
