"""How large the text is. Cards and dice are drawn around their text, so all of the window grows with it."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from PySide6.QtCore import QSettings
from PySide6.QtGui import QActionGroup

from gmtool.ui.context import Context
from gmtool.ui.widgets import displays

SETTING = "view/text-size"
PERCENTS = (100, 110, 125, 150, 175, 200)
_FACTOR = "QT_SCALE_FACTOR"
_in_use = 100


def _percent() -> int:
    stored = str(QSettings().value(SETTING))
    return next((percent for percent in PERCENTS if str(percent) == stored), 100)


@contextmanager
def applied() -> Iterator[None]:
    """Around making the QApplication, which is the only time that Qt reads its scale."""
    global _in_use
    _in_use = _percent()
    if _in_use == 100:
        yield
        return
    os.environ[_FACTOR] = str(_in_use / 100)
    yield
    # A program that gmtool starts, such as a PDF viewer, would inherit it.
    del os.environ[_FACTOR]


def add_text_size(context: Context) -> None:
    # Kept here, because every change asks which size is checked.
    chosen = _percent()

    def fits(percent: int) -> bool:
        room = displays.room_on(displays.display_of(context.window)) * (_in_use / percent)
        return percent == 100 or room.expandedTo(displays.LEAST_WINDOW) == room

    def choose(percent: int) -> None:
        nonlocal chosen
        if not fits(percent):
            context.notify(f"At {percent}%, the window would not fit this display.", "bad")
            return
        context.settings.setValue(SETTING, chosen := percent)
        if percent != _in_use:
            context.notify(f"Text will be at {percent}% from the next start of gmtool.", "info")

    def is_chosen(percent: int) -> bool:
        return chosen == percent

    def warn() -> None:
        if not fits(_in_use):
            back = [("Go back to 100%", context.actions["view.text_100"].trigger)]
            context.notify(f"With text at {_in_use}%, the window does not fit this display.", "warning", back)

    group = QActionGroup(context.window)
    context.actions.menu("View/Text Size", 3)
    for percent in PERCENTS:
        key, run = f"view.text_{percent}", partial(choose, percent)
        checked = partial(is_chosen, percent)
        group.addAction(context.actions.add(key, "View/Text Size", f"{percent}%", run, checked=checked))
    context.first_painted.connect(warn)
