"""The GM's window for one session. It only puts the parts together."""

from collections.abc import Callable

from PySide6.QtCore import QByteArray, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QPaintEvent
from PySide6.QtWidgets import QMainWindow, QSizePolicy, QToolBar, QWidget

from gmtool.control.controller import Controller
from gmtool.ui.context import Context
from gmtool.ui.play.charts import ChartsPanel
from gmtool.ui.play.combat import CombatPanel
from gmtool.ui.play.log import LogPanel
from gmtool.ui.play.map import Middle
from gmtool.ui.play.party import PartyPanel
from gmtool.ui.play.scene import ScenePanel
from gmtool.ui.play.table import TablePanel
from gmtool.ui.play.tray import TrayPanel
from gmtool.ui.shell.announcements import Announcements
from gmtool.ui.shell.command_bar import CommandBar
from gmtool.ui.shell.dialog_actions import add_dialog_actions
from gmtool.ui.shell.docks import Docks
from gmtool.ui.shell.drafts import Drafts
from gmtool.ui.shell.header import Header
from gmtool.ui.shell.notices import Notices
from gmtool.ui.shell.views import Views
from gmtool.ui.shell.window_actions import add_window_actions
from gmtool.ui.widgets import theme
from gmtool.ui.widgets.displays import LEAST_WINDOW
from gmtool.ui.widgets.tab_order import move_focus
from gmtool.ui.widgets.text import window_title

_GEOMETRY = "window/geometry"
_FIRST_SIZE, _FRAME = QSize(1520, 940), QSize(20, 40)


class MainWindow(QMainWindow):
    closed = Signal()

    def __init__(self, controller: Controller) -> None:
        with theme.applying():
            super().__init__()
            self._build(controller)

    def _build(self, controller: Controller) -> None:
        self.context = context = Context(controller, self)
        # Whoever owns the session's file may keep the window open while changes are unsaved.
        self.may_close: Callable[[], bool] = lambda: True
        self._painted = False
        self.setContentsMargins(8, 0, 8, 0)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.notices = Notices(context)
        Announcements(context)
        self.drafts = Drafts(context)
        add_window_actions(context)
        add_dialog_actions(context)
        self.views = Views(context)
        self.setCentralWidget(self.views)

        self.party = PartyPanel(context)
        self.tray = TrayPanel(context)
        self.combat = CombatPanel(context)
        self.table = TablePanel(context)
        self.scene = ScenePanel(context)
        self.log = LogPanel(context)
        self.charts = ChartsPanel(context)
        self.middle = Middle(context, self.tray)
        self.header = Header(context)
        self.command_bar = CommandBar(context)

        self.views.play.setCentralWidget(self.middle)
        self._add_strip("header", self.header, Qt.ToolBarArea.TopToolBarArea)
        self._add_strip("commands", self.command_bar, Qt.ToolBarArea.BottomToolBarArea)
        docked = {
            "party": self.party,
            "combat": self.combat,
            "table": self.table,
            "scene": self.scene,
            "log": self.log,
            "charts": self.charts,
        }
        self.docks = Docks(context, self.views.play, docked)
        # Less than the usual layout needs: the panels make way as the window shrinks.
        self.setMinimumSize(LEAST_WINDOW)
        geometry = context.settings.value(_GEOMETRY)
        if not (isinstance(geometry, QByteArray) and self.restoreGeometry(geometry)):
            self._take_first_size()
        self.docks.restore()
        # After the panels, whose state some conditions read.
        context.changed.connect(context.actions.refresh)
        context.selected.connect(context.actions.refresh)
        context.actions.refresh()
        context.changed.connect(self._name_window)
        self._name_window()
        self.party.cards.setFocus()

    def _take_first_size(self) -> None:
        room = self.screen().availableSize()
        self.resize(room.boundedTo(_FIRST_SIZE))
        if room.boundedTo(_FIRST_SIZE + _FRAME) != _FIRST_SIZE + _FRAME:
            self.setWindowState(Qt.WindowState.WindowMaximized)

    def _add_strip(self, name: str, content: QWidget, area: Qt.ToolBarArea) -> None:
        strip = QToolBar(self)
        strip.setObjectName(name)
        strip.setMovable(False)
        strip.setContentsMargins(0, 0, 0, 0)
        content.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        strip.addWidget(content)
        self.addToolBar(area, strip)

    def _name_window(self) -> None:
        self.setWindowTitle(window_title(f"{self.context.session.title} – gmtool"))

    def focusNextPrevChild(self, forward: bool) -> bool:
        play, prepare = self.views.play, self.views.prepare
        first = [
            self.party.dock,
            play.centralWidget(),
            self.combat.dock,
            *(prepare.regions() if prepare else ()),
        ]
        others = (*play.children(), *self.children())
        rest = [part for part in others if isinstance(part, QWidget) and part not in (*first, self.views)]
        regions = [part for part in (*first, *rest) if part and not part.isWindow()]
        return move_focus(regions, self.focusWidget(), forward)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self._painted:
            self._painted = True
            QTimer.singleShot(0, self.context, self.context.announce_first_paint)

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self.may_close():
            event.ignore()
            return
        self.context.settings.setValue(_GEOMETRY, self.saveGeometry())
        self.docks.remember()
        self.context.closed.emit()
        self.closed.emit()
