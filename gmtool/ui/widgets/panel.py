"""The frame that every panel shares: a heading with its tools, over a body."""

from PySide6.QtCore import QCoreApplication, QEvent
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QDockWidget, QFrame, QWidget

from gmtool.ui.widgets.controls import STRETCH, Button, column, framed, row
from gmtool.ui.widgets.text import ElidedLabel, set_style


class Panel(QFrame):
    """`header` becomes the title bar of the panel's dock. Put the content into `body`."""

    def __init__(self, title: str) -> None:
        super().__init__()
        self.title = title
        self._put_back: Button | None = None
        self.heading = ElidedLabel(title.upper(), "heading")
        self._tools = row(self.heading, STRETCH, spacing=5)
        self._tools.setContentsMargins(12, 8, 10, 6)
        self.header = framed(self._tools, "panelHeader")
        self.header.setMinimumHeight(42)
        self.body = column(spacing=6)
        self.body.setContentsMargins(10, 0, 10, 8)
        self.setLayout(self.body)
        self.setObjectName("panelBody")
        self.setAccessibleName(title)

    @property
    def dock(self) -> QDockWidget | None:
        parent = self.parentWidget()
        return parent if isinstance(parent, QDockWidget) else None

    def bring_forward(self) -> None:
        """Even if it was closed, behind another tab or floating."""
        if dock := self.dock:
            dock.show()
            dock.raise_()
            if dock.isFloating():
                dock.activateWindow()

    def show_lifted(self, floating: bool) -> None:
        """A floating dock has no frame of its own, and would melt into the panels behind it."""
        for part in (self.header, self):
            set_style(part, "lifted", "yes" if floating else "")
        if self._put_back is None:
            self._put_back = Button("", self._dock_again, "quiet", "Back into the window", "x")
            self._put_back.setShortcut(QKeySequence.StandardKey.Cancel)
            self.add_tools(self._put_back)
        self._put_back.setVisible(floating)

    def _dock_again(self) -> None:
        if dock := self.dock:
            dock.setFloating(False)

    def add_tools(self, *tools: QWidget) -> None:
        """The button that ends floating stays last."""
        for tool in tools:
            self._tools.insertWidget(self._tools.indexOf(self._put_back) if self._put_back else -1, tool)


class LatePanel(Panel):
    """For one that often lies behind a tab: its actions are there at once, the rest when first seen."""

    is_filled = in_sight = False

    def _fill(self) -> None:
        """Imports and makes the tools and the body."""
        raise NotImplementedError

    def fill(self) -> None:
        if not self.is_filled:
            self.is_filled = True
            self._fill()
            # Qt would show and place them only in its next turn, and the caller may be about to use them.
            for part in (self.header, self):
                for child in part.children():
                    QCoreApplication.sendPostedEvents(child, QEvent.Type.MetaCall)
            self.body.activate()

    def set_in_sight(self, in_sight: bool) -> None:
        """A dock behind another tab still counts as visible."""
        self.in_sight = in_sight
        if in_sight:
            self.fill()

    def bring_forward(self) -> None:
        super().bring_forward()
        self.fill()
