"""Cards of captioned lines that edit the draft, with each fault under the line that it is about."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QBoxLayout, QLabel, QLayout, QLineEdit, QPlainTextEdit, QWidget

from gmtool.errors import Refusal
from gmtool.model.revision import Revision
from gmtool.model.ruleset import Ruleset
from gmtool.rules.game.editing import Fault, with_ruleset
from gmtool.rules.game.places import KeyPath
from gmtool.rules.game.references import value_at, with_value
from gmtool.ui.prepare.game.draft import GameDraft
from gmtool.ui.widgets.controls import column, framed, row
from gmtool.ui.widgets.flow import Flow
from gmtool.ui.widgets.text import label

T = TypeVar("T")
_CAPTION_WIDTH = 128


class Lens(NamedTuple):
    """A value as the GM thinks of it, where that is not one key of the ruleset."""

    path: KeyPath
    get: Callable[[Ruleset], Any]
    put: Callable[[Ruleset, Any], Ruleset]


Place = KeyPath | Lens


def lens_of(place: Place) -> Lens:
    if isinstance(place, Lens):
        return place
    return Lens(place, lambda game: value_at(game, place), lambda game, value: with_value(game, place, value))


def _nearness(path: KeyPath, fault: KeyPath) -> tuple[int, int]:
    """The steps that they share, and then the fewest left over."""
    pairs = zip(path, fault, strict=False)
    shared = next((at for at, (one, other) in enumerate(pairs) if one != other), min(len(path), len(fault)))
    return shared, shared - len(path)


class GameForm(QWidget):
    """It is made for one shape of the draft. Once `is_stale`, its tab makes another."""

    def __init__(self, draft: GameDraft, opened: dict[KeyPath, int]) -> None:
        super().__init__()
        self.draft = draft
        # For each list, the thing whose lines are shown.
        self.opened = opened
        # The accessible name of the field that gets the keys in the next form.
        self.focus_next = ""
        # What fields hold that the draft cannot take.
        self.refused: dict[QWidget, Fault] = {}
        self._shape: list[tuple[Callable[[Ruleset], object], object]] = []
        self._loaders: list[tuple[QWidget, Callable[[Ruleset], object]]] = []
        self._fault_lines: list[tuple[KeyPath, QLabel]] = []
        self._unplaced: list[KeyPath] = []
        self._source: QWidget | None = None
        self._cards = column()
        self.setLayout(column(self._cards, None, spacing=0))
        self.body: QBoxLayout = self._cards
        self.add(None, ())

    @property
    def game(self) -> Ruleset:
        return self.draft.game

    def shaped_by(self, question: Callable[[Ruleset], T]) -> T:
        """The answer decides which lines there are."""
        self._shape.append((question, answer := question(self.game)))
        return answer

    def is_stale(self) -> bool:
        """In order, since a later question may be about a part that an earlier one found."""
        return any(question(self.game) != answer for question, answer in self._shape)

    def follow(self, widget: QWidget, load: Callable[[Ruleset], object], path: KeyPath = ()) -> None:
        self._loaders.append((widget, load))
        self._unplaced += [path] * bool(path)

    def edit(
        self, source: QWidget, path: KeyPath, change: Callable[[Revision], Revision], typed: bool = False
    ) -> None:
        self._source = source if typed else None
        self.refused.pop(source, None)
        try:
            self.draft.edit(change, source if typed else None)
        except Refusal as refusal:
            self.refused[source] = Fault(path, str(refusal))
        # Also where the draft is as it was: a refusal may have come or gone.
        self.draft.changed.emit()
        self._source = None

    def put(self, source: QWidget, lens: Lens, value: Callable[[], object], typed: bool = False) -> None:
        self.edit(source, lens.path, lambda old: with_ruleset(old, lens.put(old.ruleset, value())), typed)

    def card(self, title: str, about: str = "") -> None:
        self.body = column(*[label(title, "heading")] * bool(title), spacing=6)
        self.body.setContentsMargins(12, 9, 12, 10)
        self._cards.addWidget(framed(self.body, "card"))
        if about:
            self.body.addWidget(label(about, "muted", wrap=True))

    def add(self, part: QWidget | QLayout | None, *paths: KeyPath, indent: int = 0) -> None:
        """With room under it for the faults of these paths, and of the fields made since the last line."""
        if isinstance(part, QLayout):
            self.body.addLayout(part)
        elif part:
            self.body.addWidget(part)
        fault = label(role="bad", wrap=True)
        fault.setAccessibleName("Fault")
        fault.setContentsMargins(indent, 0, 0, 0)
        fault.hide()
        self.body.addWidget(fault)
        self._fault_lines += [(path, fault) for path in (*paths, *self._unplaced)]
        self._unplaced = []

    def line(self, caption: str, *parts: QWidget | str) -> None:
        widgets = [label(part, "muted") if isinstance(part, str) else part for part in parts]
        fills = isinstance(widgets[0], QLineEdit | QPlainTextEdit | Flow)
        title = label(caption, "muted", wrap=True)
        title.setFixedWidth(_CAPTION_WIDTH)
        title.setMinimumHeight(28)
        layout = row(title, *(widgets if fills else [Flow(*widgets, least_height=28, gap=8)]), spacing=8)
        layout.setAlignment(title, Qt.AlignmentFlag.AlignTop)
        layout.setStretch(1, 1)
        self.add(layout, indent=_CAPTION_WIDTH + 8)

    def refresh(self, faults: list[Fault]) -> None:
        if self._source is None:
            self.refused.clear()
        for widget, load in self._loaders:
            if widget is not self._source and widget not in self.refused:
                load(self.game)
        texts: dict[QLabel, list[str]] = {line: [] for _, line in self._fault_lines}
        for fault in (*self.refused.values(), *faults):
            # Of lines that are as near, the last is the innermost.
            _, line = max(reversed(self._fault_lines), key=lambda one: _nearness(one[0], fault.path))
            texts[line].append(fault.text)
        for line, told in texts.items():
            line.setText(" ".join(dict.fromkeys(told)))
            line.setVisible(bool(told))
