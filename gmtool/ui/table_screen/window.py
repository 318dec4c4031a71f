"""The window that the players look at."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QCloseEvent, QMouseEvent, QMoveEvent, QResizeEvent, QScreen

from gmtool.ui.table_screen.canvas import Canvas
from gmtool.ui.table_screen.picture import TablePicture
from gmtool.ui.widgets import macos


class TableWindow(Canvas):
    """It has no parent, so that it stays up when the GM's window is minimized."""

    # Whether the GM closed it, and not the application on its way out.
    dismissed = Signal(bool)
    double_clicked = Signal()
    moved = Signal()

    def __init__(self, picture: TablePicture) -> None:
        super().__init__(picture, "Table screen")
        self.setWindowTitle("gmtool table screen")
        self.setWindowFlag(Qt.WindowType.WindowDoesNotAcceptFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.setMinimumSize(320, 180)

    @property
    def on_top(self) -> bool:
        """Whether it covers any window that strays onto its display."""
        return bool(self.windowFlags() & Qt.WindowType.WindowStaysOnTopHint)

    @property
    def fills_display(self) -> bool:
        return self.isFullScreen() or bool(self.windowFlags() & Qt.WindowType.FramelessWindowHint)

    def fill(self, display: QScreen) -> None:
        """On macOS a full-screen window gets a Space of its own, and can black out the GM's display."""
        frameless = macos.is_running()
        self._set_bare(frameless)
        self.setScreen(display)
        self.setGeometry(display.geometry())
        self.setCursor(Qt.CursorShape.BlankCursor)
        # `showFullScreen` would also ask for the keyboard focus.
        self.setWindowState(Qt.WindowState.WindowNoState if frameless else Qt.WindowState.WindowFullScreen)
        self.setVisible(True)
        if frameless and self.on_top:
            macos.cover_menu_bar(self)
            # Until then, macOS may have kept it below the menu bar.
            self.setGeometry(display.geometry())

    def _set_bare(self, bare: bool) -> None:
        self.setWindowFlag(Qt.WindowType.FramelessWindowHint, bare)
        self.setWindowFlag(Qt.WindowType.NoDropShadowWindowHint, bare)

    def withdraw(self, return_on_top: bool = False) -> None:
        """Hide it and give up its native window, whose late news of its old size and state would mislead."""
        self.hide()
        self.destroy()
        self.setWindowFlag(Qt.WindowType.WindowStaysOnTopHint, return_on_top)
        self._set_bare(False)
        self.unsetCursor()
        self.setWindowState(Qt.WindowState.WindowNoState)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._picture.reshape(self.upright_size())

    def set_turn(self, degrees: int) -> None:
        if degrees != self.turn:
            self.turn = degrees
            self._picture.reshape(self.upright_size())
            self.update()

    def moveEvent(self, event: QMoveEvent) -> None:
        self.moved.emit()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.double_clicked.emit()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.dismissed.emit(event.spontaneous())
