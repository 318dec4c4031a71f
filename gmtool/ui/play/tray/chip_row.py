"""As many chips as fit, and a menu of the rest. Only those in sight are worded."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QMenu, QSizePolicy, QWidget

from gmtool.ui.widgets import theme
from gmtool.ui.widgets.controls import Button, add_item, menu_button
from gmtool.ui.widgets.painting import CENTER, draw_box, draw_text, text_width
from gmtool.ui.widgets.text import shortened, tip

HEIGHT, GAP = 28, 5
_PADDING, _ICON, _FIGURE, _REST = 9, 26, 40, 62


class ChipWords(NamedTuple):
    figure: str = ""
    hint: str = ""


class ChipNote(NamedTuple):
    text: str = ""
    warns: bool = False


class RowChip(NamedTuple):
    name: str
    pick: Callable[[], object]
    # What its icon does, and the word for that.
    act: Callable[[], object]
    verb: str
    words: Callable[[], ChipWords] = ChipWords
    # Room is kept for it, so that a chip stays put as its figure changes.
    has_figure: bool = False
    note: Callable[[], ChipNote] = ChipNote
    chosen: bool = False


def _widths(chip: RowChip, is_brief: bool) -> tuple[float, float, float]:
    note = text_width(f"· {shortened(text, 18)}") + 2 if not is_brief and (text := chip.note().text) else 0
    return text_width(shortened(chip.name, 20)), _FIGURE * chip.has_figure, note


def _within(name: str, width: float) -> str:
    """Its number is what tells one bandit from the next."""
    cut = Qt.TextElideMode.ElideMiddle if name[-1:].isdigit() else Qt.TextElideMode.ElideRight
    return theme.metrics().elidedText(shortened(name, 20), cut, width + 0.5)


class _Room:
    """It is tried in several ways, and measures each chip once."""

    def __init__(self, width: int, lines: int) -> None:
        self._width, self._lines = width, lines
        self._known: dict[tuple[int, bool], int] = {}

    def fitting(self, chips: Sequence[RowChip], is_brief: bool) -> int:
        count = len(self.places(chips, 0, is_brief))
        return count if count == len(chips) else len(self.places(chips, _REST + GAP, is_brief))

    def places(self, chips: Sequence[RowChip], kept: int, is_brief: bool) -> list[tuple[int, int, int]]:
        """Of those that fit, with room `kept` at the end of the last line."""
        places: list[tuple[int, int, int]] = []
        x = line = 0
        for chip in chips:
            if (width := self._known.get(key := (id(chip), is_brief))) is None:
                width = self._known[key] = round(sum(_widths(chip, is_brief))) + _PADDING + _ICON + 4
            if x and x + width > self._width and line + 1 < self._lines:
                x, line = 0, line + 1
            room = self._width - x - kept * (line + 1 == self._lines)
            if room < (width if x else 50):
                break
            places.append((x, line * (HEIGHT + GAP), min(width, room)))
            x += places[-1][2] + GAP
        return places


class _ChipButton(Button):
    def __init__(self, parent: QWidget, icon: str) -> None:
        super().__init__("", self._pick, checkable=True, once=True)
        self.setParent(parent)
        self._chip: RowChip | None = None
        self._figure, self._note, self._is_brief = "", ChipNote(), False
        self._shown: object = None
        self._icon_button = Button("", self._act, "quiet", icon=icon, once=True)
        self._icon_button.setParent(self)
        self._icon_button.setFixedSize(_ICON, HEIGHT)
        self._icon_button.setIconSize(QSize(14, 14))

    def nextCheckState(self) -> None:
        """Only `show_chip` checks it."""

    def _pick(self) -> None:
        if self._chip:
            self._chip.pick()

    def _act(self) -> None:
        if self._chip:
            self._chip.act()

    def show_chip(self, chip: RowChip, is_brief: bool, x: int, y: int, width: int) -> None:
        self._chip, (figure, hint), note = chip, chip.words(), chip.note()
        self._is_brief = is_brief
        self.show()
        if (shown := (chip.name, chip.verb, chip.chosen, figure, hint, note, x, y, width)) == self._shown:
            return
        self._shown, self._figure, self._note = shown, figure, note
        self.setAccessibleName(", ".join(filter(None, (chip.name, figure, note.text))))
        self.setAccessibleDescription(hint)
        self.setToolTip(tip(hint))
        self.setChecked(chip.chosen)
        self.setGeometry(x, y, width, HEIGHT)
        self._icon_button.setAccessibleName(f"{chip.verb} {chip.name}")
        self._icon_button.setToolTip(tip(f"{chip.verb} {chip.name}"))
        self._icon_button.move(width - _ICON, 0)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if (chip := self._chip) is None:
            return
        colors, (name, figure, note), end = (
            theme.colors(),
            _widths(chip, self._is_brief),
            self.width() - _ICON,
        )
        ink = colors.bad if self._note.warns and not note else colors.warning if chip.chosen else colors.text
        name = min(name, max(44, end - _PADDING - figure - note - 4))
        with QPainter(self) as painter:
            painter.setClipRect(0, 0, end + 1, HEIGHT)
            draw_text(painter, QRectF(_PADDING, 0, name, HEIGHT), _within(chip.name, name), ink)
            place = QRectF(_PADDING + name, 0, figure + 2, HEIGHT)
            draw_text(painter, place, self._figure, ink, theme.TEXT_SIZE, theme.BOLD, CENTER)
            if note and (text := self._note.text):
                place = QRectF(place.right(), 0, min(note, end - place.right()), HEIGHT)
                draw_text(painter, place, f"· {shortened(text, 18)}", colors.bad if self._note.warns else ink)
            draw_box(painter, QRectF(end, 7, 1, HEIGHT - 14), colors.line, 0)


class ChipRow(QWidget):
    """The chosen chip is always in sight. `after` follows the last chip."""

    def __init__(self, name: str, icon: str, after: QWidget | None = None) -> None:
        super().__init__()
        self._icon, self._after, self._lines = icon, after, 1
        self._chips: Sequence[RowChip] = ()
        self._left_out: list[RowChip] = []
        self._buttons: list[_ChipButton] = []
        self.rest = menu_button("", self._fill_menu, name, role="picker")
        self.rest.setAccessibleName(name)
        self.rest.setParent(self)
        self.rest.hide()
        if after:
            after.setParent(self)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setFixedHeight(HEIGHT)

    def set_lines(self, lines: int) -> None:
        self._lines = lines
        self.setFixedHeight(lines * (HEIGHT + GAP) - GAP)

    def show_chips(self, chips: Sequence[RowChip]) -> None:
        self._chips = chips
        if self.isVisible():
            self._arrange()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def showEvent(self, event: QShowEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        chips, kept = list(self._chips), self._after.sizeHint().width() + GAP if self._after else 0
        room = _Room(self.width(), self._lines)
        # On one line, the notes give way if that brings another chip into sight.
        may_be_brief = self._lines == 1 and not self._after
        brief = may_be_brief and room.fitting(chips, True) > room.fitting(chips, False)
        if len(places := room.places(chips, kept, brief)) < len(chips):
            kept += _REST + GAP
            count = len(room.places(chips, kept, brief))
            chosen = [chip for chip in chips[count:] if chip.chosen][:1]
            while count and len(room.places(chips[:count] + chosen, kept, brief)) < count + len(chosen):
                count -= 1
            places = room.places(chips := chips[:count] + chosen, kept, brief)
        shown = chips[: len(places)]
        in_sight = set(map(id, shown))
        self._left_out = [chip for chip in self._chips if id(chip) not in in_sight]
        self._buttons += [_ChipButton(self, self._icon) for _ in range(len(shown) - len(self._buttons))]
        for at, button in enumerate(self._buttons):
            if at < len(shown):
                button.show_chip(shown[at], brief, *places[at])
            else:
                button.hide()
        x, y = (places[-1][0] + places[-1][2] + GAP, places[-1][1]) if places else (0, 0)
        if x + _REST > self.width() and y + HEIGHT < self.height():
            x, y = 0, y + HEIGHT + GAP
        self.rest.setText(f"{'+' * bool(shown)}{len(self._left_out)}")
        self.rest.setToolTip(tip(", ".join(chip.name for chip in self._left_out)))
        self.rest.setGeometry(x, y, _REST, HEIGHT)
        self.rest.setVisible(bool(self._left_out))
        if self._after:
            x += (_REST + GAP) * bool(self._left_out)
            self._after.setGeometry(x, y, min(self._after.sizeHint().width(), self.width() - x), HEIGHT)

    def _fill_menu(self, menu: QMenu) -> None:
        menu.setToolTipsVisible(True)
        for chip in self._left_out:
            figure, hint = chip.words()
            name = f"{chip.verb} {chip.name}" if chip.pick is chip.act else chip.name
            text = f"{shortened(name, 40)}\t{' · '.join(filter(None, (figure, chip.note().text)))}"
            add_item(menu, text.rstrip(), chip.pick).setToolTip(tip(hint))
