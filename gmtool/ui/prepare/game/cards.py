"""Cards that tell the GM something whole: a rule in words, faults, or what applying will do."""

from collections.abc import Callable, Iterable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QLabel, QLayout, QWidget

from gmtool.rules.game.changing import Review
from gmtool.rules.game.editing import Fault
from gmtool.ui.prepare.game.tab_area import tab_of
from gmtool.ui.widgets.controls import STRETCH, Button, column, framed, row
from gmtool.ui.widgets.tab_order import TabbingArea
from gmtool.ui.widgets.text import ElidedLabel, label, paragraph


def _bullets(name: str, lines: Iterable[str], role: str = "") -> QLabel:
    made = paragraph("\n".join(f"•  {line}" for line in lines), role)
    made.setAccessibleName(name)
    made.setAccessibleDescription(made.text())
    made.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    return made


def _card(title: str, *parts: QWidget | QLayout) -> QFrame:
    return framed(column(label(title, "heading"), *parts, spacing=6, margin=12), "card")


def rules_card(figures: list[tuple[str, str]]) -> QFrame:
    """The reference's own words for what the open tab says."""
    lines = (column(paragraph(name, "muted"), paragraph(words), spacing=0) for name, words in figures)
    card = _card("As the reference tells it", *lines)
    card.setAccessibleName("The rule in words")
    return card


def faults_card(faults: list[Fault], show: Callable[[Fault], object]) -> QFrame:
    by_tab: dict[str, list[Fault]] = {}
    for fault in faults:
        by_tab.setdefault(tab_of(fault), []).append(fault)
    parts: list[QWidget] = []
    for title, its in by_tab.items():
        parts.append(_bullets("Faults", dict.fromkeys(one.text for one in its), "bad"))
        parts.append(Button(f"Show in {title}", partial(show, its[0])))
    return _card("To put right first", *parts)


class GameNotice(QWidget):
    """It takes the place of the tabs until it is answered."""

    def __init__(
        self, title: str, cards: Iterable[QWidget], back: Callable[[], object], *answers: Button
    ) -> None:
        super().__init__()
        area = TabbingArea()
        area.setWidgetResizable(True)
        area.setWidget(framed(column(*cards, STRETCH)))
        leave = Button("Back to editing", back)
        self.setLayout(column(row(ElidedLabel(title, "muted"), STRETCH, leave, *answers), area))
        self.setFocusProxy(area)


def file_faults(text: str, back: Callable[[], object]) -> GameNotice:
    card = _card("This file cannot be used", _bullets("Faults of the file", text.split("\n"), "bad"))
    return GameNotice("The editor has what it had before.", [card], back)


def review_of(review: Review, back: Callable[[], object], apply: Callable[[], object]) -> GameNotice:
    cards = [_card("This will be lost", _bullets("Losses", review.losses, "bad"))] if review.losses else []
    undoing = label("It is one undo step. The log's rolls stay as they were rolled.", "muted", wrap=True)
    cards.append(_card("This will change", _bullets("Changes", review.changes), undoing))
    words, role = (
        ("Apply, and lose these values", "danger") if review.losses else ("Apply to the campaign", "primary")
    )
    return GameNotice("Nothing is changed yet.", cards, back, Button(words, apply, role, once=True))
