"""Rounds, stretches, shifts and weeks."""

from typing import Literal

from msgspec.structs import replace

from gmtool.model.creature import Foe
from gmtool.model.ruleset import TimeUnit
from gmtool.model.session import Session
from gmtool.rules.creatures import afflictions
from gmtool.rules.creatures.standing import actions_per_round, lineup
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
        play.log("time", f"Round {session.fight.round + 1} begins")
    else:
        play.log("time", "A round passes", secret=True)
        if not afflictions.poisoned(session):
            play.warnings.append("No fight is running, so a round changes nothing.")
    afflictions.pass_round(play)


def _dried(foe: Foe) -> Foe:
    return replace(foe, gear=tuple(replace(item, coating=None) for item in foe.gear))


def _dry_coatings(play: Play) -> None:
    for creature in (*play.session.characters, *play.session.foes):
        for item in creature.gear:
            if item.coating:
                play.set_item(creature.id, item.id, coating=None)
                play.log("affliction", creature, f": the poison on {item.name} wears off", secret=True)
    paused = play.session.paused_fights
    play.set(paused_fights=tuple(replace(fight, foes=tuple(map(_dried, fight.foes))) for fight in paused))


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
        play.set(clock=clock, healings=play.session.healings if self.unit == "stretch" else ())
        _dry_coatings(play)
        play.close_checks()
        play.log("time", clock_text(play.session))
        return f"Next {self.unit}"

    def _settle_poisons(self, play: Play) -> None:
        victims = afflictions.poisoned(play.session)
        if victims and self.poisons == "ask":
            raise Question(
                f"Poison is running in {series([victim.label for victim in victims])}. What became of it?",
                [
                    ("It was cured in time", replace(self, poisons="cured")),
                    ("It ran its course", replace(self, poisons="ran")),
                ],
            )
        for victim in victims:
            for running in afflictions.running_poisons(victim):
                if self.poisons == "cured":
                    afflictions.end_affliction(play, victim.id, running, "is cured in time")
                else:
                    poison = afflictions.poison_called(play.ruleset, running.name)
                    doses = afflictions.doses_left(play.session, play.session.creature(victim.id), poison)
                    afflictions.give_dose(play, victim.id, running.name, running.secret, doses)
