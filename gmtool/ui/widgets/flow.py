"""A row of widgets that wraps like words."""

import sys
from collections.abc import Iterable, Mapping

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtWidgets import QLayout, QLayoutItem, QSizePolicy, QWidget

GAP = 6
_ANY_WIDTH = 2**24 - 1


class FlowLayout(QLayout):
    """Lines of one height. With `most_lines`, whatever does not fit is left out of sight."""

    def __init__(self, parent: QWidget, most_lines: int, least_height: int, gap: int) -> None:
        super().__init__(parent)
        self._items: list[QLayoutItem] = []
        self._most_lines, self._least_height = most_lines, least_height
        self._height = 0
        self.setContentsMargins(0, 0, 0, 0)
        self.setSpacing(gap)

    def addItem(self, item: QLayoutItem) -> None:
        self._items.append(item)

    def move_last_to(self, index: int) -> None:
        self._items.insert(index, self._items.pop())

    def one_line(self) -> int:
        """The width that it needs so as not to wrap."""
        return max((place.right() + 1 for _, place in self._places(sys.maxsize)[0]), default=0)

    def count(self) -> int:
        return len(self._items)

    def itemAt(self, index: int) -> QLayoutItem | None:  # type: ignore[override]
        return self._items[index] if 0 <= index < len(self._items) else None

    def takeAt(self, index: int) -> QLayoutItem | None:  # type: ignore[override]
        return self._items.pop(index) if 0 <= index < len(self._items) else None

    def expandingDirections(self) -> Qt.Orientation:
        return Qt.Orientation(0)

    def minimumSize(self) -> QSize:
        """Until its width is known, that of one line."""
        return QSize(0, self._height or self._places(sys.maxsize)[1])

    def sizeHint(self) -> QSize:
        return QSize(200, self.minimumSize().height())

    def setGeometry(self, rect: QRect) -> None:
        super().setGeometry(rect)
        places, height = self._places(rect.width())
        for item, place in places:
            item.setGeometry(place.translated(rect.topLeft()))
        # With Qt's heightForWidth in place of this, the docked tray makes the whole window grow.
        if height != self._height:
            self._height = height
            # All the way up at once, or the window grows for one row before it hears that another shrank.
            widget: QWidget | None = self.parentWidget()
            while widget:
                widget.updateGeometry()
                widget = widget.parentWidget()

    def _places(self, room: int) -> tuple[list[tuple[QLayoutItem, QRect]], int]:
        """Where each item goes, and the height that they take."""
        shown = [(item, item.sizeHint()) for item in self._items if not item.isEmpty()]
        line, gap = max((size.height() for _, size in shown), default=0), self.spacing()
        places, x, lines = [], 0, 1
        for item, size in shown:
            width = min(size.width(), room)
            if x and x + width > room:
                x, lines = 0, lines + 1
            top = (lines - 1) * (line + gap) + (line - size.height()) // 2
            places.append((item, QRect(x, top, width, size.height())))
            x += width + gap
        return places, max(self._least_height, min(lines, self._most_lines or lines) * (line + gap) - gap)


class Flow(QWidget):
    def __init__(self, *widgets: QWidget, most_lines: int = 0, least_height: int = 0, gap: int = GAP) -> None:
        super().__init__()
        self._layout = FlowLayout(self, most_lines, least_height, gap)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        for widget in widgets:
            self.add(widget)

    def add(self, widget: QWidget) -> None:
        self._layout.addWidget(widget)

    def add_first(self, widget: QWidget) -> None:
        self.add(widget)
        self._layout.move_last_to(0)

    def add_before(self, later: QWidget, widgets: Iterable[QWidget]) -> None:
        for widget in widgets:
            self.add(widget)
            self._layout.move_last_to(self._layout.indexOf(later))

    def show_only(self, wanted: Mapping[QWidget, bool]) -> None:
        """Qt would lay out the whole row again for each one that is shown."""
        if changed := [widget for widget, is_wanted in wanted.items() if widget.isHidden() == is_wanted]:
            self._layout.setEnabled(False)
            for widget in changed:
                widget.setVisible(wanted[widget])
            self._layout.setEnabled(True)
            self._layout.activate()

    def one_line(self) -> int:
        return self._layout.one_line()

    def keep_width(self, width: int | None) -> None:
        """With none, it takes the width that it is given."""
        policy = QSizePolicy.Policy
        self.setSizePolicy(policy.Ignored if width is None else policy.Fixed, policy.Fixed)
        self.setMinimumWidth(width or 0)
        self.setMaximumWidth(_ANY_WIDTH if width is None else width)

    def clear(self) -> None:
        while item := self._layout.takeAt(0):
            item.widget().hide()
            item.widget().deleteLater()
