"""What the outline needs to know of one kind of page."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtWidgets import QWidget

from gmtool.model.session import Session
from gmtool.rules.engine.play import Command
from gmtool.ui.context import Context


class Listed(NamedTuple):
    """A line of the outline."""

    # A record's id, or any other text that no other line has.
    key: str
    name: str
    # A word at its right, such as "played".
    mark: str = ""
    chapter: str = ""


class Section(NamedTuple):
    title: str
    listed: Callable[[Session], Sequence[Listed]]
    # Makes the page for a key. It has all the room beside the outline, and is thrown away when it is left.
    page: Callable[[Context, str], QWidget]
    # What its + offers.
    new: tuple[tuple[str, Callable[[Context], object]], ...] = ()
    removal: Callable[[str], Command] | None = None
    copy: Callable[[Session, str], Command] | None = None
    # What Enter does, in place of going to the page.
    edit: Callable[[Context, str], object] | None = None
    # A button on each line.
    start: Callable[[str], Command] | None = None
