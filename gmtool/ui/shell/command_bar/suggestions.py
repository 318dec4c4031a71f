"""The list that floats above the command bar: completions, remarks on the line, or help."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from PySide6.QtCore import (
    QAbstractListModel,
    QModelIndex,
    QPersistentModelIndex,
    QPoint,
    QRectF,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from gmtool.ui.widgets import theme
from gmtool.ui.widgets.painting import draw_box, draw_text, text_width

ROW_HEIGHT, PADDING, INSET, GAP = 24, 5, 10, 24
FOUND_WIDTH = 900
Index = QModelIndex | QPersistentModelIndex


class Suggestion(NamedTuple):
    text: str
    hint: str = ""
    # The line that it puts into the bar. A row without one is a remark, in this color of the theme.
    line: str | None = None
    ink: str = "text"
    # Opens what Find has found.
    opens: Callable[[], object] | None = None


class _Rows(QAbstractListModel):
    rows: Sequence[Suggestion] = ()

    def rowCount(self, parent: Index = QModelIndex()) -> int:  # noqa: B008
        return len(self.rows)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        row = self.rows[index.row()]
        return f"{row.text} {row.hint}".strip() if role == Qt.ItemDataRole.DisplayRole else None


class _Painter(QStyledItemDelegate):
    def __init__(self, view: "SuggestionList") -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(1, ROW_HEIGHT)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        row, colors, rect = (
            self._view.rows[index.row()],
            theme.colors(),
            QRectF(self._view.visualRect(index)),
        )
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if index.row() == self._view.marked:
            draw_box(painter, rect, colors.warning_fill, 5)
        elif row.line is not None and option.state & QStyle.StateFlag.State_MouseOver:  # type: ignore[attr-defined]
            draw_box(painter, rect, colors.control, 5)
        rect.adjust(INSET, 0, -INSET, 0)
        width = self._view.column if row.hint else rect.width()
        weight = theme.REGULAR if row.line is None else theme.SEMIBOLD
        text = QRectF(rect.x(), rect.y(), width, rect.height())
        draw_text(painter, text, row.text, getattr(colors, row.ink), weight=weight)
        if row.hint:
            draw_text(painter, rect.adjusted(width + GAP, 0, 0, 0), row.hint, colors.muted)


class SuggestionList(QListView):
    """A child of the window and no popup, so that it takes no keys and never strays to another display."""

    # The row that was clicked.
    picked = Signal(object)

    def __init__(self, bar: QWidget) -> None:
        super().__init__(bar.window())
        self._bar, self._rows = bar, _Rows(self)
        self.column, self.marked = 0.0, -1
        self.setObjectName("suggestions")
        self.setAccessibleName("Suggestions for the command")
        self.setModel(self._rows)
        self.setItemDelegate(_Painter(self))
        self.setUniformItemSizes(True)
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        # A click would otherwise give the focus to nobody, and so close the list.
        self.viewport().setFocusProxy(bar)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.clicked.connect(self._pick)
        self.hide()

    @property
    def rows(self) -> Sequence[Suggestion]:
        return self._rows.rows

    def _pick(self, index: QModelIndex) -> None:
        if self.rows[index.row()].line is not None:
            self.picked.emit(self.rows[index.row()])

    def show_rows(self, rows: Sequence[Suggestion], most: int = 7) -> None:
        if rows != self.rows:
            self._rows.beginResetModel()
            self._rows.rows, self.marked = rows, -1
            self._rows.endResetModel()
        if rows:
            self._place(most)
            self.raise_()
        self.setVisible(bool(rows))

    def _place(self, most: int) -> None:
        corner = self._bar.window().mapFromGlobal(self._bar.mapToGlobal(QPoint(0, 0)))
        frame = 2 * (PADDING + INSET) + 14
        hinted = [row for row in self.rows if row.hint]
        widest = max((text_width(row.text, weight=theme.SEMIBOLD) for row in hinted), default=0)
        self.column = min(widest, self._bar.width() / 2)
        # Finds take one width, so that the list stays still while they come and go.
        has_finds = any(row.opens for row in hinted)
        self.column = min(FOUND_WIDTH * 0.4, self._bar.width() / 2) if has_finds else self.column
        hints = (
            FOUND_WIDTH * 0.6 if has_finds else max(map(text_width, {row.hint for row in hinted}), default=0)
        )
        plain = max(
            (text_width(row.text, weight=theme.SEMIBOLD) for row in self.rows if not row.hint), default=0
        )
        width = min(self._bar.width(), round(max(self.column + GAP + hints, plain)) + frame)
        height = min(len(self.rows), most, max(1, corner.y() // ROW_HEIGHT - 3)) * ROW_HEIGHT + 2 * PADDING
        self.setGeometry(corner.x(), corner.y() - height, width, height)

    def mark(self, row: int) -> None:
        self.marked = row
        self.setCurrentIndex(self._rows.index(row))
        self.viewport().update()

    def turn_page(self, by: int) -> None:
        bar = self.verticalScrollBar()
        bar.setValue(bar.value() + by * bar.pageStep())
