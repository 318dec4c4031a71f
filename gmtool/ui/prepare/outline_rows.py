"""Which lines the outline has, and how each is drawn."""

from collections.abc import Callable, Iterator, Sequence
from typing import Literal, NamedTuple

from PySide6.QtCore import QRectF

from gmtool.ui.prepare.section import Listed, Section
from gmtool.ui.widgets import theme
from gmtool.ui.widgets.card import SMALL, Card
from gmtool.ui.widgets.painting import RIGHT, draw_icon, text_width

# A longer section shows this many lines until it is asked for more.
FEW, MORE = 4, 50
# With more scenes than this, chapters start folded.
_MANY_SCENES = 14
_LINE, _ABOVE_HEADING = 25, 7


class OutlineRow(NamedTuple):
    kind: Literal["section", "chapter", "more", "record", "found"]
    key: str
    name: str
    mark: str = ""
    chapter: str = ""
    excerpt: str = ""
    # A heading that is unfolded, or the record whose page is shown.
    is_open: bool = False
    # The name of its button.
    button: str = ""


def chapter_key(chapter: str) -> str:
    return f"chapter:{chapter}"


class Folds:
    """What the GM has folded and unfolded."""

    def __init__(self) -> None:
        self.is_open: dict[str, bool] = {}
        self.lengths: dict[str, int] = {}

    def reveal(self, section: Section, line: Listed) -> None:
        self.is_open[f"section:{section.title}"] = True
        self.is_open[chapter_key(line.chapter)] = True

    def rows(
        self, section: Section, lines: Sequence[Listed], opened: str, whole: bool
    ) -> Iterator[OutlineRow]:
        key, more = f"section:{section.title}", f"more:{section.title}"
        is_open = self.is_open.get(key, True)
        count = str(len(lines)) if lines and section.new else ""
        button = " or ".join(text for text, _ in section.new[:1])
        yield OutlineRow("section", key, section.title, count, is_open=is_open, button=button)
        if not is_open:
            return
        length = self.lengths.get(more, MORE if whole else FEW)
        shown = [
            one
            for at, one in enumerate(lines)
            if at < length or len(lines) == length + 1 or one.key == opened or one.chapter
        ]
        chapter, is_open = "", True
        for one in shown:
            if one.chapter != chapter:
                chapter, key = one.chapter, chapter_key(one.chapter)
                is_open = not chapter or self.is_open.get(key, len(lines) <= _MANY_SCENES)
                if chapter:
                    yield OutlineRow("chapter", key, chapter, chapter=chapter, is_open=is_open)
            if is_open:
                button = f"Start {one.name}" if section.start else ""
                yield OutlineRow("record", *one, is_open=one.key == opened, button=button)
        if len(shown) < len(lines):
            yield OutlineRow("more", more, f"{len(lines) - len(shown):,} more")


def draw_row(
    unfold: Callable[[str], object], press: Callable[[str], object], card: Card, row: OutlineRow
) -> None:
    colors, is_record = theme.colors(), row.kind in ("record", "found")
    top = _ABOVE_HEADING * (row.kind == "section")
    card.height = top + _LINE + 16 * bool(row.excerpt)
    card.fill = colors.warning_fill if is_record and row.is_open else ""
    card.summary = ", ".join(filter(None, (row.name, row.mark, row.excerpt, "folded" * _is_folded(row))))
    left, right = 8.0 + 16 * bool(row.chapter), card.width - 8
    if row.button:
        icon, right = {"section": "plus", "found": "chevron-right"}.get(row.kind, "play"), right - 20
        card.icon(QRectF(right + 2, top, 24, _LINE), icon, row.button, lambda: press(row.key), side=13)
    if not is_record:
        verb = "Show" if row.kind == "more" else "Fold" if row.is_open else "Unfold"
        card.spot(QRectF(0, top, right + 2, _LINE), f"{verb} {row.name}", lambda: unfold(row.key))
    if row.mark:
        width = text_width(row.mark, SMALL)
        ink = colors.warning if row.mark == "live" else colors.muted
        card.text(QRectF(right - width, top, width, _LINE), row.mark, ink, SMALL, theme.REGULAR, RIGHT)
        right -= width + 6
    place = QRectF(left, top, right - left, _LINE)
    if row.kind == "section":
        card.text(place, title := row.name.upper(), colors.muted, 11, theme.SEMIBOLD)
        if not row.is_open:
            arrow = QRectF(left + text_width(title, 11, theme.SEMIBOLD) + 3, top + 6, 13, 13)
            card.draw(draw_icon, arrow, "chevron-right", colors.muted)
    elif row.kind == "chapter":
        arrow_name = "chevron-down" if row.is_open else "chevron-right"
        card.draw(draw_icon, QRectF(7, 6, 13, 13), arrow_name, colors.muted)
        card.text(place, row.name, colors.text, theme.TEXT_SIZE, theme.SEMIBOLD)
    else:
        card.text(
            place, row.name, colors.warning if card.fill else colors.text if is_record else colors.muted
        )
    if row.excerpt:
        card.text(QRectF(left, _LINE - 4, card.width - left - 8, 16), row.excerpt, colors.muted, SMALL)


def _is_folded(row: OutlineRow) -> bool:
    return row.kind in ("section", "chapter") and not row.is_open
