"""Pages, and the notes of anything else."""

from msgspec.structs import replace

from gmtool.model.page import Page
from gmtool.model.session import Session
from gmtool.rules.campaign.scenes import own_name, with_scene
from gmtool.rules.engine.links import noted, with_changed_notes
from gmtool.rules.engine.play import Command, Play
from gmtool.rules.engine.records import by_id, with_record, without


def notes_of(session: Session, record_id: str) -> str:
    texts = (one.text for one in session.handouts if one.id == record_id)
    return next(texts, "") or next((one.notes for one in noted(session) if one.id == record_id), "")


def with_notes(session: Session, record_id: str, notes: str) -> Session:
    """Those of anything that has notes, or a handout's text."""
    if handout := next((one for one in session.handouts if one.id == record_id), None):
        return replace(session, handouts=with_record(session.handouts, replace(handout, text=notes)))
    if record_id == session.scene.id:
        scene = session.present_scene
        return session if notes == scene.notes else with_scene(session, replace(scene, notes=notes))
    return with_changed_notes(session, lambda record: notes if record.id == record_id else record.notes)


class AddNote(Command, frozen=True):
    """A line at the end of the present scene's notes."""

    text: str

    def apply(self, play: Play) -> str:
        scene = play.session.present_scene
        play.session = with_notes(play.session, scene.id, f"{scene.notes.rstrip()}\n{self.text}".lstrip("\n"))
        return "Edit the notes"


class SavePage(Command, frozen=True):
    """One with no id, or an unknown one, is added."""

    page: Page

    def apply(self, play: Play) -> str:
        what = "table" if self.page.kind == "table" else "page"
        name = own_name(self.page, play.session.pages, what)
        play.set(
            pages=with_record(
                play.session.pages, replace(self.page, id=self.page.id or play.new_id(), name=name)
            )
        )
        return f"Prepare the {what} {name}"


class RemovePage(Command, frozen=True):
    page: str

    def apply(self, play: Play) -> str:
        page = by_id(play.session.pages, self.page, "page")
        play.set(pages=without(play.session.pages, page.id))
        return f"Remove {page.name}"
