"""Poisons as they run, diseases and curses."""

from msgspec.structs import replace

from gmtool.errors import Refusal
from gmtool.model.check import Check, Heal, Resist
from gmtool.model.creature import HEALTH, POISON, Affliction, Creature, Foe
from gmtool.model.ruleset import Poison, Ruleset
from gmtool.model.session import Session
from gmtool.rules.creatures.trackers import adjust, highest, tracker_name
from gmtool.rules.engine.play import Command, Play, by_id, named, offered, with_record, without
from gmtool.rules.engine.wording import Private, signed


def poison_called(ruleset: Ruleset, name: str) -> Poison:
    for poison in offered(ruleset, ruleset.poison, "poisons").poisons:
        if poison.name == name:
            return poison
    raise Refusal(f"{ruleset.name} has no poison called {name}.")


def running_poisons(creature: Creature) -> list[Affliction]:
    return [affliction for affliction in creature.afflictions if affliction.kind == POISON]


def poisoned(session: Session) -> list[Creature]:
    return [creature for creature in session.creatures if running_poisons(creature) and not creature.dead]


def _put(play: Play, victim_id: str, affliction: Affliction) -> None:
    play.set_creature(
        victim_id, afflictions=with_record(play.session.creature(victim_id).afflictions, affliction)
    )


def _started(check: Check, affliction: Affliction) -> bool:
    return isinstance(check.purpose, Resist) and check.purpose.started == affliction.id


def end_affliction(play: Play, victim_id: str, affliction: Affliction, how: str, secret: bool = False) -> str:
    victim = play.session.creature(victim_id)
    play.set_creature(victim_id, afflictions=without(victim.afflictions, affliction.id))
    seen = not (secret or affliction.secret)
    # There is nothing left to fight off.
    play.close_checks(lambda check: _started(check, affliction) and (seen or check.secret))
    if secret and not affliction.secret and victim.public_label:
        play.set_creature(victim_id, believed_afflictions=(*victim.believed_afflictions, affliction.label))
    return play.log("affliction", victim, f": {affliction.label} {how}", secret=not seen)


def start_poison(play: Play, victim_id: str, name: str, secret: bool) -> str:
    """Returns the new affliction's id, or nothing if that poison is already running."""
    for running in running_poisons(play.session.creature(victim_id)):
        if running.name == name:
            play.warnings.append(f"The same poison does not stack: {name} poison is already running.")
            # A poison that takes hold in plain sight must show, or its absence would betray the secret one.
            _put(play, victim_id, replace(running, secret=running.secret and secret))
            return ""
    affliction = Affliction(play.new_id(), POISON, name, secret, poison_called(play.ruleset, name).every)
    _put(play, victim_id, affliction)
    return affliction.id


def give_dose(play: Play, victim_id: str, name: str, secret: bool, doses: int = 1) -> None:
    """At its end state the poison stops."""
    poison = poison_called(play.ruleset, name)
    tracker, change = (poison.condition, doses) if poison.condition else (HEALTH, -doses)
    victim = play.session.creature(victim_id)
    effect = f", {signed(change)} {tracker_name(play.session, tracker)}"
    amount = Private(effect) if isinstance(victim, Foe) else effect
    if doses:
        play.log("affliction", victim, f": {name} poison", amount, secret=secret)
        adjust(play, victim_id, tracker, change, secret)
    victim = play.session.creature(victim_id)
    if not doses_left(play.session, victim, poison):
        for running in running_poisons(victim):
            if running.name == name:
                end_affliction(
                    play, victim_id, running, "has run its course", secret or tracker in victim.believed
                )


def doses_left(session: Session, victim: Creature, poison: Poison) -> int:
    if poison.condition:
        return highest(session, victim, poison.condition) - victim.level(poison.condition)
    return victim.health


def _close_checks_on(play: Play, victim: Creature, poison: Affliction) -> None:
    """A push of their healing or resistance would have had to come before this dose.

    A secret dose leaves a public check open, or the offer would vanish from the table screen.
    """
    seen = not poison.secret and victim.public_label is not None

    def outdated(check: Check) -> bool:
        about_them = isinstance(check.purpose, Heal | Resist) and check.rolls[0].target == victim.id
        return about_them and (seen or check.secret)

    play.close_checks(outdated)


def pass_round(play: Play) -> None:
    for victim in poisoned(play.session):
        for running in running_poisons(victim):
            due = running.rounds_to_dose <= 1
            wait = poison_called(play.ruleset, running.name).every if due else running.rounds_to_dose - 1
            _put(play, victim.id, replace(running, rounds_to_dose=wait))
            if due:
                give_dose(play, victim.id, running.name, running.secret)
                _close_checks_on(play, victim, running)


class Antidote(Command, frozen=True):
    """Stops the doses of one poison, or of all. It heals nothing."""

    victim: str
    poison: str = ""

    def apply(self, play: Play) -> str:
        offered(play.ruleset, play.ruleset.poison, "poisons")
        victim = play.session.creature(self.victim)
        cured = [running for running in running_poisons(victim) if self.poison in ("", running.name)]
        if not cured:
            raise Refusal(
                f"No {self.poison + ' ' if self.poison else ''}poison is running in {victim.label}."
            )
        for running in cured:
            end_affliction(play, victim.id, running, "is stopped by an antidote")
        return f"Antidote for {victim.label}"


class Afflict(Command, frozen=True):
    victim: str
    kind: str
    name: str = ""
    secret: bool = False

    def apply(self, play: Play) -> str:
        offered(play.ruleset, self.kind in play.ruleset.afflictions, f"affliction called {self.kind}")
        affliction = Affliction(
            play.new_id(), self.kind, named(self.name or self.kind, self.kind), self.secret
        )
        _put(play, self.victim, affliction)
        victim = play.session.creature(self.victim)
        return play.log("affliction", victim, f" suffers from {affliction.name}", secret=self.secret)


class RemoveAffliction(Command, frozen=True):
    victim: str
    affliction: str

    def apply(self, play: Play) -> str:
        affliction = by_id(play.session.creature(self.victim).afflictions, self.affliction, "affliction")
        return end_affliction(play, self.victim, affliction, "ends")


class SetAfflictionSecret(Command, frozen=True):
    victim: str
    affliction: str
    secret: bool

    def apply(self, play: Play) -> str:
        victim = play.session.creature(self.victim)
        affliction = by_id(victim.afflictions, self.affliction, "affliction")
        _put(play, victim.id, replace(affliction, secret=self.secret))
        state = "kept secret" if self.secret else "revealed"
        return play.log("affliction", victim, f": {affliction.label} is {state}", secret=self.secret)
