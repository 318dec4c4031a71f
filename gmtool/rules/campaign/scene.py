"""The scene, handouts, countdowns and the GM's notes."""

from msgspec.structs import replace

from gmtool.dice.amounts import Amount
from gmtool.model.scene import Countdown, Handout
from gmtool.record import Change
from gmtool.rules.creatures.statuses import end_with
from gmtool.rules.engine.pictures import keep_images
from gmtool.rules.engine.play import Command, Play, by_id, named, with_record, without
from gmtool.rules.engine.wording import Private, single_spaced


def _take_roll_off_table(play: Play) -> None:
    """It would cover the new scene. The GM's tray keeps it."""
    if check := play.session.public_check:
        play.set(public_check=replace(check, shown_at=0))


class SetSceneTitle(Command, frozen=True):
    title: str

    def apply(self, play: Play) -> str:
        title = single_spaced(self.title)
        step = play.log(
            "scene", f"Scene: {title}" if title else "Clear the scene title", secret=not title, shows="title"
        )
        if title != play.session.scene.title:
            play.set(scene=replace(play.session.scene, title=title))
            _take_roll_off_table(play)
            end_with(play, "scene")
        return step


class SetBackdrop(Command, frozen=True):
    image: str
    images: dict[str, bytes] = {}

    def apply(self, play: Play) -> str:
        if self.image not in ("", play.session.scene.backdrop):
            _take_roll_off_table(play)
        play.set(scene=replace(play.session.scene, backdrop=self.image))
        keep_images(play, self.images)
        return "Set the backdrop" if self.image else "Clear the backdrop"


class SaveHandout(Command, frozen=True):
    handout: Handout
    images: dict[str, bytes] = {}

    def apply(self, play: Play) -> str:
        handout = replace(
            self.handout, id=self.handout.id or play.new_id(), name=named(self.handout.name, "handout")
        )
        play.set(handouts=with_record(play.session.handouts, handout))
        keep_images(play, self.images)
        return f"Prepare the handout {handout.name}"


class ShowHandout(Command, frozen=True):
    """With no id, whichever is showing is put away."""

    handout: str = ""

    def apply(self, play: Play) -> str:
        name = by_id(play.session.handouts, self.handout, "handout").name if self.handout else ""
        play.set(scene=replace(play.session.scene, shown_handout=self.handout))
        if name:
            return play.log("scene", "Show ", Private(f"the handout {name}", "a handout"), shows="handout")
        return play.log("scene", "Put the handout away", secret=True, shows="handout")


class RemoveHandout(Command, frozen=True):
    handout: str

    def apply(self, play: Play) -> str:
        handout = by_id(play.session.handouts, self.handout, "handout")
        if play.session.scene.shown_handout == handout.id:
            ShowHandout().apply(play)
        play.set(handouts=without(play.session.handouts, handout.id))
        keep_images(play)
        return play.log("scene", f"Remove the handout {handout.name}", secret=True)


class SaveCountdown(Command, frozen=True):
    countdown: Countdown

    def apply(self, play: Play) -> str:
        countdown = self.countdown
        countdown = replace(
            countdown,
            id=countdown.id or play.new_id(),
            name=named(countdown.name, "countdown"),
            filled=min(countdown.filled, countdown.size),
        )
        play.set(countdowns=with_record(play.session.countdowns, countdown))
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
        return play.log("scene", f"Remove the countdown {countdown.name}", secret=True, shows=countdown.id)


class SetNotes(Command, frozen=True):
    notes: str

    def apply(self, play: Play) -> str:
        play.set(notes=self.notes)
        return "Edit the notes"
