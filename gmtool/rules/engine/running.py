"""The one way a session changes: `run` applies a command and returns the next session."""

import time
from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from gmtool.dice.sources import DiceSource, WrongDiceCount
from gmtool.model.session import Session
from gmtool.rules.campaign.maps.following import MappedPlay
from gmtool.rules.engine.links import following_renames
from gmtool.rules.engine.play import Command, Play, Question, random_id, validate


class Outcome(NamedTuple):
    session: Session
    step: str
    warnings: tuple[str, ...]
    # What the GM may want to do next.
    offers: tuple[Question, ...] = ()
    # What happened by itself, and the GM should hear of.
    news: tuple[str, ...] = ()
    # Throws that the rules now call for, and that the typed dice did not cover.
    due: tuple[Command, ...] = ()


def _vitals(session: Session) -> list[tuple[str, int, int]]:
    strain = session.ruleset.push.tracker if session.ruleset.push else ""
    return [(one.id, one.health, one.level(strain)) for one in session.characters]


def _throw_what_is_due(play: Play) -> list[Command]:
    """Returns those that have to wait for their dice."""
    waiting: list[Command] = []
    for command in play.due:
        try:
            command.apply(play)
        except WrongDiceCount:
            command.announce(play)
            waiting.append(command)
    return waiting


def run(
    session: Session,
    command: Command,
    dice: DiceSource,
    new_id: Callable[[], str] = random_id,
    clock: Callable[[], float] = time.time,
    blackout: int = 0,
) -> Outcome:
    """A command that changes nothing returns the very same session.

    `blackout` is when the table screen went black or froze, for as long as it stays so.
    """
    validate(command)
    play = MappedPlay(session, dice, new_id, int(clock()), blackout)
    step = command.apply(play)
    dice.finish()
    play.session = following_renames(session, play.session)
    due = tuple(_throw_what_is_due(play))
    outcome = Outcome(
        session, step, tuple(dict.fromkeys(play.warnings)), tuple(play.offers), tuple(play.news), due
    )
    if play.session == session and not play.has_happened:
        return outcome
    if not play.entries and play.is_trivial:
        return outcome._replace(session=play.session)
    if not play.entries:
        play.log("scene", step, secret=True)
    before = set(_vitals(session))
    changed = tuple(vitals for vitals in _vitals(play.session) if vitals not in before)
    entries = [*play.entries[:-1], replace(play.entries[-1], vitals=changed)]
    if not session.log.pages:
        entries[0] = replace(entries[0], opening_vitals=tuple(_vitals(session)))
    return outcome._replace(session=replace(play.session, log=play.session.log.extended(entries)))
