"""The entries of File > Export."""

import time
from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QApplication

from gmtool.control.pictures import image_file
from gmtool.errors import Refusal
from gmtool.model.creature import Character, Foe
from gmtool.rules.campaign.story import last_evening, story
from gmtool.rules.engine.links import Linkable
from gmtool.rules.engine.wording import counted
from gmtool.storage.disk import file_stem, write_file
from gmtool.storage.exporting.recap import (
    Evening,
    day_text,
    evenings,
    recap,
    recap_markdown,
    story_recap,
    time_text,
)
from gmtool.storage.exporting.roster import roster_csv, template_csv
from gmtool.storage.rulesets import built_in, game_ids, ruleset_text
from gmtool.storage.transfer import transfer_json
from gmtool.ui.shell.files import dialog
from gmtool.ui.shell.files.export_dialogs import OptionsDialog, TickDialog
from gmtool.ui.shell.files.foe_printout import foes_pdf
from gmtool.ui.shell.files.open_session import OpenSession
from gmtool.ui.shell.files.party_printout import party_sheet_pdf
from gmtool.ui.shell.files.progress import wait_for
from gmtool.ui.shell.files.recap_pdf import recap_pdf
from gmtool.ui.shell.files.sheet_printout import character_sheets_pdf
from gmtool.ui.table_screen.painter import snapshot
from gmtool.ui.widgets.controls import Choice
from gmtool.ui.widgets.file_choosing import show_file

_KINDS = {
    "csv": "CSV",
    "pdf": "PDF",
    "md": "Markdown",
    "json": "gmtool files",
    "toml": "Rulesets",
    "png": "Pictures",
}


def _export(
    current: OpenSession, name: str, suffix: str, make: Callable[[], bytes], advice: str = ""
) -> None:
    window = current.window
    parent = QApplication.activeModalWidget() or window
    if not (path := dialog.ask_path(parent, "Export", f"{_KINDS[suffix]} (*.{suffix})", f"{name}.{suffix}")):
        return
    current.refuse_own_file(path)
    wait_for(parent, f"Writing {path.name}", lambda: write_file(path, make()))
    show = partial(show_file, path.parent if suffix == "json" else path)
    current.context.notify(f"Exported {path.name}. {advice}".strip(), "good", [("Show", show)])


def _stem(current: OpenSession) -> str:
    return file_stem(current.context.session.title)


def _party(current: OpenSession) -> tuple[Character, ...]:
    if not current.context.session.party:
        raise Refusal("The party has no characters yet.")
    return current.context.session.party


def export_roster(current: OpenSession) -> None:
    _export(current, f"{_stem(current)} roster", "csv", partial(roster_csv, current.context.session))


def export_template(current: OpenSession) -> None:
    session = current.context.session
    _export(current, f"{file_stem(session.ruleset.name)} roster", "csv", partial(template_csv, session))


def export_party_sheet(current: OpenSession) -> None:
    _party(current)
    _export(current, f"{_stem(current)} party", "pdf", partial(party_sheet_pdf, current.context.session))


def export_character_sheets(current: OpenSession) -> None:
    session = current.context.session

    def export(chosen: list[Character]) -> None:
        name = file_stem(chosen[0].name) if len(chosen) == 1 else f"{_stem(current)} sheets"
        _export(current, name, "pdf", partial(character_sheets_pdf, session, chosen))

    note = "Fit to hand to the players: without your notes, or anything that you keep secret."
    TickDialog(current, "Character sheets", note, {"Party": _party(current)}, True, export).present()


def export_foes(current: OpenSession) -> None:
    session = current.context.session

    def export(chosen: list[Foe]) -> None:
        _export(current, f"{_stem(current)} foes", "pdf", partial(foes_pdf, session, chosen))

    note = "For you alone: with their true names, their numbers and your notes."
    TickDialog(current, "Foes", note, {"Library": session.library}, True, export).present()


def export_transfer(current: OpenSession) -> None:
    session = current.context.session

    def export(chosen: list[Linkable]) -> None:
        name = file_stem(chosen[0].name) if len(chosen) == 1 else f"From {_stem(current)}"
        advice = "Drop it on another session to bring them in."
        _export(current, name, "json", partial(transfer_json, session, chosen), advice)

    chapters: dict[str, list[Linkable]] = {}
    for scene in session.scenes:
        chapters.setdefault(f"Scenes: {scene.chapter}" if scene.chapter else "Scenes", []).append(scene)
    groups: dict[str, Sequence[Linkable]] = {
        **chapters,
        "Characters": session.characters,
        "People": list(session.people.values()),
        "Foes": session.library,
        "Encounters": session.encounters,
        "Tables": [page for page in session.pages if page.kind == "table"],
        "Notes": [page for page in session.pages if page.kind == "note"],
    }
    note = "Each takes along all that it uses: people, foes, handouts, tables, linked notes and pictures."
    TickDialog(current, "Export to another session", note, groups, False, export).present()


def _evening_text(evening: Evening) -> str:
    return f"{day_text(evening.began)}, {time_text(evening.began)} · {counted(evening.entries, 'event')}"


def export_recap(current: OpenSession, number: int = 0) -> None:
    """With no number, the latest evening that was played is offered."""
    blackout = current.context.controller.blackout
    session = current.context.session
    if not len(session.log):
        raise Refusal("Nothing has happened yet, so there is nothing to recap.")
    listed, number = evenings(session), number or last_evening(session)
    evening = Choice("Evening", [(_evening_text(one), one) for one in listed], most=60)
    evening.choose(next((one for one in listed if one.number == number), listed[0]))
    reader = Choice("For", [("The players, with no secrets", True), ("The GM, with secrets", False)], most=60)
    length = Choice(
        "Contents", [("Last time: the story", True), ("Every event, and the dice", False)], most=60
    )
    kind = Choice("Format", [("PDF", "pdf"), ("Markdown", "md")])

    def offer_contents() -> None:
        length.setEnabled(reader.value() and bool(story(session, evening.value().number, blackout)))
        length.choose(length.isEnabled())

    def export() -> None:
        chosen, for_players, is_story, suffix = evening.value(), reader.value(), length.value(), kind.value()
        day = time.strftime("%Y-%m-%d", time.localtime(chosen.began))
        name = f"{_stem(current)} {day} {'recap' if for_players else 'GM recap'}"
        written = recap_pdf if suffix == "pdf" else recap_markdown
        told = story_recap if is_story else partial(recap, for_players=for_players)
        _export(current, name, suffix, lambda: written(told(session, chosen.number, blackout=blackout)))

    for choice in (evening, reader):
        choice.currentIndexChanged.connect(offer_contents)
    offer_contents()
    OptionsDialog(current, "An evening's recap", "", [evening, reader, length, kind], export).present()


def export_ruleset(current: OpenSession) -> None:
    own = current.context.ruleset
    rulesets = [own, *(other for other in map(built_in, game_ids()) if other != own)]
    names = [f"{one.name} (this session)" if one is own else one.name for one in rulesets]
    game = Choice("Game", list(zip(names, rulesets, strict=True)), most=60)

    def export() -> None:
        advice = "Edit it, then choose it under File > New Session."
        chosen = game.value()
        _export(current, f"My {file_stem(chosen.name)}", "toml", ruleset_text(chosen).encode, advice)

    note = "A text file with the game's attributes, skills and dice. Edit it, and start a session from it."
    OptionsDialog(current, "A ruleset to edit", note, [game], export).present()


def export_table_picture(current: OpenSession) -> None:
    image = snapshot(current.window.table.picture)
    _export(current, f"{_stem(current)} table screen", "png", lambda: image_file(image))
