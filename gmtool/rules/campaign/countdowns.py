"""Countdowns."""

from msgspec.structs import replace

from gmtool.dice.amounts import Amount
from gmtool.model.scene import Countdown
from gmtool.model.session import Session
from gmtool.record import Change
from gmtool.rules.campaign.scenes import attach, detach
from gmtool.rules.engine.play import Command, Play, named
from gmtool.rules.engine.records import by_id, with_record, without


def running_countdowns(session: Session) -> list[Countdown]:
    """The present scene's, those of no scene, and any that the players can see."""
    if not session.countdowns:
        return []
    elsewhere = {one for scene in session.scenes for one in scene.countdowns}
    elsewhere -= set(session.present_scene.countdowns)
    return [one for one in session.countdowns if one.public or one.id not in elsewhere]


class SaveCountdown(Command, frozen=True):
    countdown: Countdown
    # The scene that it belongs to. One of no scene runs in all of them.
    scene: str = ""

    def apply(self, play: Play) -> str:
        countdown = self.countdown
        countdown = replace(
            countdown,
            id=countdown.id or play.new_id(),
            name=named(countdown.name, "countdown"),
            filled=min(countdown.filled, countdown.size),
        )
        play.set(countdowns=with_record(play.session.countdowns, countdown))
        attach(play, self.scene, "countdowns", countdown.id)
        state = (
            "time is up" if countdown.filled == countdown.size else f"{countdown.filled} of {countdown.size}"
        )
        return play.log(
            "scene", f"{countdown.name}: {state}", secret=not countdown.public, shows=countdown.id
        )


class TickCountdown(Command, frozen=True):
    countdown: str
    change: Change | Amount = 1

    def apply(self, play: Play) -> str:
        countdown = by_id(play.session.countdowns, self.countdown, "countdown")
        [change] = play.add_up(self.change)
        step = SaveCountdown(replace(countdown, filled=max(0, countdown.filled + change.total))).apply(play)
        if change.text:
            play.log("scene", f"{countdown.name}{change.aside}", secret=True)
        return step


class RemoveCountdown(Command, frozen=True):
    countdown: str

    def apply(self, play: Play) -> str:
        countdown = by_id(play.session.countdowns, self.countdown, "countdown")
        play.set(countdowns=without(play.session.countdowns, countdown.id))
        detach(play, countdown.id)
        return play.log("scene", f"Remove the countdown {countdown.name}", secret=True, shows=countdown.id)
