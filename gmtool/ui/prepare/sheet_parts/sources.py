"""Other sheets to copy from, in this campaign or in the file of another."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QMenu, QWidget

from gmtool.control.background import Task
from gmtool.errors import Refusal
from gmtool.model.creature import Creature
from gmtool.model.session import Session
from gmtool.storage.transfer import read_sheets
from gmtool.ui.prepare.sheet_parts.editor import Thing
from gmtool.ui.prepare.sheet_parts.list_kinds import ListKind
from gmtool.ui.widgets.controls import add_item
from gmtool.ui.widgets.file_choosing import choose_file
from gmtool.ui.widgets.text import literal, shortened


def list_sources(
    menu: QMenu, kind: ListKind[Thing], creatures: Iterable[Creature], take: Callable[[Sequence[Thing]], None]
) -> None:
    """A submenu for each who has any. Copies of one foe that carry the same share it."""
    sources = [(one.name, things) for one in creatures if (things := kind.of(one))]
    for at, (name, things) in enumerate(sources):
        if (name, things) not in sources[:at]:
            submenu = menu.addMenu(literal(shortened(name, 40)))
            for thing in things:
                add_item(submenu, shortened(kind.summary(thing)[0], 40), partial(take, [thing]))
            if len(things) > 1:
                submenu.addSeparator()
                add_item(submenu, "All of Them", partial(take, things))


def choose_campaign(
    parent: QWidget,
    session: Session,
    on_read: Callable[[str, Sequence[Creature]], None],
    on_error: Callable[[str], None],
) -> None:
    """Returns at once. One of the two is called later, unless no file is chosen."""

    def done(path: Path, task: Task[tuple[Creature, ...]]) -> None:
        try:
            creatures = task.result()
        except Refusal as refusal:
            on_error(str(refusal))
        else:
            on_read(path.name, creatures)

    def chosen(path: Path) -> None:
        Task(partial(read_sheets, path, session), parent, partial(done, path))

    choose_file(parent, "Copy from a Session or an Export", "", "gmtool files (*.json)", chosen)
