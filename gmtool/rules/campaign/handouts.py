"""Handouts, and other text that is put before the players."""

from msgspec.structs import replace

from gmtool.errors import Refusal
from gmtool.model.scene import Handout
from gmtool.model.session import Session
from gmtool.record import Change
from gmtool.rules.campaign.paging import text_pages
from gmtool.rules.campaign.scenes import attach, detach
from gmtool.rules.engine.pictures import keep_images
from gmtool.rules.engine.play import Command, Play, named
from gmtool.rules.engine.records import by_id, with_record, without
from gmtool.rules.engine.wording import Private

LONGEST_SHOWN_TEXT = 10_000


def on_show(session: Session) -> Handout | None:
    """What covers the table screen. A text that is no handout has no id."""
    live = session.scene
    if live.shown_handout:
        return next((one for one in session.handouts if one.id == live.shown_handout), None)
    return Handout("", "", live.shown_text) if live.shown_text else None


def shown_pages(session: Session) -> tuple[tuple[str, ...], int]:
    """The pages of what is on show, and the index of the one in view."""
    pages = text_pages(shown.text, bool(shown.image)) if (shown := on_show(session)) else ("",)
    return pages, min(session.scene.shown_page, len(pages) - 1)


class SaveHandout(Command, frozen=True):
    handout: Handout
    images: dict[str, bytes] = {}
    # The scene that a new one belongs to. None is the present one, and an empty id is none.
    scene: str | None = None

    def apply(self, play: Play) -> str:
        handout = replace(
            self.handout, id=self.handout.id or play.new_id(), name=named(self.handout.name, "handout")
        )
        play.set(handouts=with_record(play.session.handouts, handout))
        if not self.handout.id:
            attach(play, play.session.scene.id if self.scene is None else self.scene, "handouts", handout.id)
        keep_images(play, self.images)
        return f"Prepare the handout {handout.name}"


class ShowHandout(Command, frozen=True):
    """With no id, whichever is showing is put away."""

    handout: str = ""

    def apply(self, play: Play) -> str:
        name = by_id(play.session.handouts, self.handout, "handout").name if self.handout else ""
        play.set_scene(shown_handout=self.handout, shown_text="", shown_page=0)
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
        detach(play, handout.id)
        keep_images(play)
        return play.log("scene", f"Remove the handout {handout.name}", secret=True)


class ShowText(Command, frozen=True):
    """Read-aloud text, a table's result or the story so far. It is put away as a handout is."""

    text: str

    def apply(self, play: Play) -> str:
        if not 0 < len(text := self.text.strip()) <= LONGEST_SHOWN_TEXT:
            raise Refusal(f"The table screen shows a text of 1 to {LONGEST_SHOWN_TEXT:,} characters.")
        play.set_scene(shown_text=text, shown_handout="", shown_page=0)
        return play.log("scene", "Show a text", shows="handout")


class TurnPage(Command, frozen=True):
    """Of a long text on the table screen."""

    step: Change = 1

    def apply(self, play: Play) -> str:
        pages, at = shown_pages(play.session)
        if not 0 <= at + self.step < len(pages):
            raise Refusal(f"The table screen has no page {'after' if self.step > 0 else 'before'} this one.")
        play.set_scene(shown_page=at + self.step)
        return f"Show page {at + self.step + 1} of {len(pages)}"
