"""Shows notes: their links open, their buttons play, and their read-aloud text goes on the table screen.

Nothing here reads HTML, a file or an address. A picture is one of the campaign's own.
"""

from collections import Counter
from collections.abc import Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QPoint, Signal
from PySide6.QtGui import QKeyEvent, QShowEvent
from PySide6.QtWidgets import QToolTip

from gmtool.control.controller import Controller
from gmtool.control.timers import delayed
from gmtool.errors import Refusal
from gmtool.model.pictures import Picture
from gmtool.model.scene import Handout
from gmtool.model.session import Session
from gmtool.rules.campaign.handouts import ShowHandout, ShowText
from gmtool.rules.campaign.markdown import Block, Span, blocks_of, spans_of
from gmtool.rules.campaign.read_aloud import as_spoken
from gmtool.rules.engine.links import Links
from gmtool.rules.engine.play import Command
from gmtool.ui.widgets import theme
from gmtool.ui.widgets.card import Card, Spot
from gmtool.ui.widgets.card_list import CardList
from gmtool.ui.widgets.page_cards import BlockCard, BlockRow
from gmtool.ui.widgets.text import tip

if TYPE_CHECKING:
    from gmtool.phrases.vocabulary import Vocabulary

# Links and buttons are tried out in a pause, so that they cost no action any time.
_PAUSE_MS = 250


class PageView(CardList):
    """Give it notes with `show_notes`. `build_other` draws any rows that are shown along with them."""

    # The id of what a clicked link names.
    page_wanted = Signal(str)
    # The name in a clicked link that leads nowhere.
    page_missing = Signal(str)
    # The number of the line that was double-clicked, from 0.
    edit_wanted = Signal(int)

    def __init__(
        self,
        controller: Controller,
        name: str = "Notes",
        empty_text: str = "",
        text_size: int = theme.TEXT_SIZE,
        build_other: Callable[[Card, Any], None] | None = None,
    ) -> None:
        super().__init__(name, self._build_row, empty_text)
        self._controller, self._text_size, self._build_other = controller, text_size, build_other
        self.notes = ""
        self._blocks: dict[str, tuple[int, Block]] = {}
        self._others: Mapping[str, object] = {}
        self._idle: frozenset[Span] = frozenset()
        self._vocabulary: Vocabulary | None = None
        self._pause = delayed(self, _PAUSE_MS, self.try_out)
        self.setSelectionMode(CardList.SelectionMode.NoSelection)
        self.opened.connect(self._edit)
        controller.changed.connect(self._follow)
        # Those new slots made Qt forget what it tells screen readers.
        self._reader.follow()

    def show_notes(self, notes: str, others: Mapping[str, object] = {}) -> None:
        """`others` are further rows, below the notes."""
        if notes != self.notes:
            self.notes, self._blocks = notes, {}
            seen: Counter[Block] = Counter()
            # Keyed by content, so that a new line does not draw all that follows it again.
            for line, block in blocks_of(notes):
                seen[block] += 1
                self._blocks[f"{seen[block]} {block}"] = line, block
            self._pause.start()
        self._others = others
        self._show()

    def _show(self) -> None:
        self.set_rows({key: self._row(block) for key, (_, block) in self._blocks.items()} | {**self._others})

    def _row(self, block: Block) -> BlockRow:
        shown = self._controller.session.scene.shown_text
        return BlockRow(
            block,
            self._idle and self._idle.intersection(spans_of(block.text)),
            block.kind == "quote" and bool(shown) and shown == as_spoken(block.text),
            self._picture(block.text) if block.kind == "picture" else None,
        )

    def _picture(self, name: str) -> Picture | None:
        """By its id, or by the name of its handout."""
        session = self._controller.session
        if name not in session.images and (target := Links(session).target(name)):
            name = target.record.image if isinstance(target.record, Handout) else ""
        return session.images.get(name)

    def _build_row(self, card: Card, row: object) -> None:
        if isinstance(row, BlockRow):
            BlockCard(card, row, self._text_size, self._press, partial(self._read_aloud, row)).build()
        elif self._build_other:
            self._build_other(card, row)

    def _follow(self, old: Session, new: Session) -> None:
        if old.scene.shown_text != new.scene.shown_text or old.images is not new.images:
            self._show()
        if self._blocks and self.isVisible():
            self._pause.start()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._pause.start()

    def try_out(self) -> None:
        """Dims the links that lead nowhere, and the buttons that cannot be played just now."""
        spans = {span for _, block in self._blocks.values() for span in spans_of(block.text) if span.target}
        links = Links(self._controller.session) if any(span.kind == "link" for span in spans) else None
        idle = {span for span in spans if span.kind == "link" and links and not links.target(span.target)}
        for span in spans:
            try:
                if span.kind == "button":
                    self._command(span.target)
            except Refusal:
                idle.add(span)
        if idle != self._idle:
            self._idle = frozenset(idle)
            self._show()

    def _command(self, line: str) -> Command:
        # The grammar is loaded on first use, to keep the launch short.
        from gmtool.phrases.buttons import button_command
        from gmtool.phrases.vocabulary import Vocabulary

        if self._vocabulary is None or self._vocabulary.session is not self._controller.session:
            self._vocabulary = Vocabulary(self._controller.session)
        return button_command(line, self._vocabulary)

    def _press(self, span: Span) -> None:
        if span.kind == "button":
            try:
                self._controller.dispatch(self._command(span.target))
            except Refusal as refusal:
                self._controller.refused.emit(refusal)
        elif target := Links(self._controller.session).target(span.target):
            self.page_wanted.emit(target.record.id)
        else:
            self.page_missing.emit(span.target)

    def _read_aloud(self, row: BlockRow) -> None:
        self._controller.dispatch(ShowHandout() if row.showing else ShowText(as_spoken(row.block.text)))

    def top_line(self) -> int | None:
        """The number of the first line in sight."""
        at = self.indexAt(QPoint(1, 0)).row()
        return self._blocks[key][0] if at >= 0 and (key := self.keys()[at]) in self._blocks else None

    def _edit(self, key: str) -> None:
        if key in self._blocks:
            self.edit_wanted.emit(self._blocks[key][0])

    def preview(self, line: str) -> str:
        """What a button would do, or why it would not."""
        from gmtool.phrases.preview import preview

        try:
            seen = preview(self._controller.session, self._controller.as_played(self._command(line)))
        except Refusal as refusal:
            return str(refusal)
        return "\n".join(filter(None, (seen.text, seen.odds, seen.risks, *seen.notes, *seen.warnings)))

    def hint(self, key: str, spot: Spot | None) -> str:
        if key not in self._blocks:
            return super().hint(key, spot)
        verb, _, target = spot.name.partition(" ") if spot else ("", "", "")
        if verb == "Open" and not Links(self._controller.session).target(target):
            return f"Nothing is called {target} yet."
        return self.preview(target) if verb == "Play" else spot.name if spot else ""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """The keyboard previews a button, as the mouse does."""
        before = self.focused()
        super().keyPressEvent(event)
        key, at = self.focused()
        if (key, at) != before and key in self._blocks:
            spot = self.card(key).spots[at] if at >= 0 else None
            below = self.card_origin(key) + (spot.rect.bottomLeft().toPoint() if spot else self.pos())
            QToolTip.showText(self.viewport().mapToGlobal(below), tip(self.hint(key, spot)), self)
