"""The check that lies in the tray, and how much of it the players see."""

from msgspec.structs import replace

from gmtool.errors import Refusal
from gmtool.model.check import Check, Roll
from gmtool.model.session import Session
from gmtool.rules.checks.waiting import drop_finished_checks
from gmtool.rules.creatures.beliefs import disclose
from gmtool.rules.engine.play import Command, Play
from gmtool.rules.engine.records import by_id
from gmtool.rules.engine.visibility import is_known


def current_check(session: Session, check_id: str = "") -> Check:
    """The one in the tray, unless another that is still in play is named."""
    if check_id:
        return by_id(session.checks, check_id, "roll")
    if session.check is None:
        raise Refusal("Nothing has been rolled yet.")
    return session.check


def roll_at(check: Check, index: int) -> Roll:
    if index >= len(check.rolls):
        raise Refusal(f"There is no roll {index + 1}: the tray holds {len(check.rolls)}.")
    return check.rolls[index]


class ShowNeed(Command, frozen=True):
    shown: bool = True

    def apply(self, play: Play) -> str:
        (play.show_check if self.shown else play.set_check)(
            replace(current_check(play.session), show_need=self.shown)
        )
        return f"{'Show' if self.shown else 'Hide'} what the roll needed"


class RevealCheck(Command, frozen=True):
    def apply(self, play: Play) -> str:
        check = current_check(play.session)
        if not any(is_known(play.session, roll.side.actor) for roll in check.rolls):
            raise Refusal("The players cannot be shown the roll of a hidden foe. Reveal the foe first.")
        play.show_check(replace(check, secret=False))
        disclose(play, check.id)
        return "Show the secret roll to the players"


class RecallCheck(Command, frozen=True):
    """Bring an earlier check back into the tray, to push it or to spend its successes."""

    check: str

    def apply(self, play: Play) -> str:
        check = current_check(play.session, self.check)
        if check is not play.session.check:
            play.show_check(check)
            drop_finished_checks(play)
        return f"Back to the roll of {check.rolls[0].side.name or 'the open pool'}"


class ClearTray(Command, frozen=True):
    """A total is cleared first, and then a secret roll, so that the table screen does not move with it."""

    def apply(self, play: Play) -> str:
        session = play.session
        if session.total.shown_at if session.total else not session.secret_check:
            play.set_scene(shown_total=None)
        if session.total:
            play.set(total=None)
            return "Clear the dice tray"
        play.set(**{"secret_check" if session.secret_check else "public_check": None})
        if session.check:
            # Its hits go on waiting.
            play.set(earlier_checks=(*session.earlier_checks, replace(session.check, closed=True)))
            drop_finished_checks(play)
        return "Clear the dice tray"
