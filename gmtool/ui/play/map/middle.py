"""The middle of the window: the map above the tray. With room for only one, a roll brings the tray."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QPoint, QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QMenu, QSplitter

from gmtool.model.creature import Creature
from gmtool.model.session import Session
from gmtool.ui.context import Context
from gmtool.ui.play.creatures.menus import Entries, creature_entries
from gmtool.ui.widgets.controls import action_button, column, framed, menu_button
from gmtool.ui.widgets.panel import Panel

if TYPE_CHECKING:
    from gmtool.ui.prepare.map.camera import Camera
    from gmtool.ui.prepare.map.editor import MapEditor

_TRAY_HEIGHT, _LEAST_MAP = 330, 190


class Middle(QSplitter):
    def __init__(self, context: Context, tray: Panel) -> None:
        super().__init__(Qt.Orientation.Vertical)
        self._context = context
        self.editor: MapEditor | None = None
        self._tray = framed(column(tray.header, tray, spacing=0))
        # What the GM has asked for. Until then, a map shows where there is room for it.
        self._wanted: bool | None = None
        self._action = context.actions.add(
            "view.map", "View", "Map", self._toggle, "Ctrl+Shift+M", checked=lambda: self._shows_map
        )
        self._to_map = action_button(self._action, icon="map")
        self._to_tray = action_button(self._action, icon="dices")
        self._to_tray.setCheckable(False)
        self._to_tray.setAccessibleName("Dice tray")
        self._to_tray.setParent(self._tray)
        self._to_tray.hide()
        tray.add_tools(self._to_map)
        self._to_map.hide()
        # The map's room. Like its picture, the map follows the window's first paint.
        self._room = column()
        self._map = framed(self._room, "surface")
        self._map.hide()
        self.addWidget(self._map)
        self.addWidget(self._tray)
        self.setStretchFactor(0, 1)
        self.setChildrenCollapsible(False)
        self.setHandleWidth(8)
        context.changed.connect(self._follow)
        context.first_painted.connect(self._arrange)
        for signal in (
            context.targeted,
            context.targets_toggled,
            context.zone_targeted,
            context.skill_wanted,
            context.tray_wanted,
            context.controller.dice_wanted,
            context.controller.counts_wanted,
        ):
            signal.connect(self._bring_tray)

    @property
    def _has_map(self) -> bool:
        return self._context.session.map is not None

    @property
    def _has_room(self) -> bool:
        return self.height() >= _TRAY_HEIGHT + _LEAST_MAP

    @property
    def _shows_map(self) -> bool:
        return self._has_map and self._has_room if self._wanted is None else self._wanted

    def _toggle(self) -> None:
        self._wanted = not self._shows_map
        self._arrange()
        if self._wanted and self.editor:
            (self.editor.canvas if self._has_map else self.editor).setFocus()

    def _bring_tray(self) -> None:
        if self._tray.isHidden():
            self._wanted = None
            self._arrange()

    def _follow(self, old: Session, new: Session) -> None:
        if (new.map is None) != (old.map is None) or old.scene.id != new.scene.id:
            self._wanted = self._wanted if self._has_map and self._wanted else None
            self._arrange()
        if (new.check and new.check != old.check) or (new.total and new.total != old.total):
            self._bring_tray()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._arrange()

    def minimumSizeHint(self) -> QSize:
        return self._tray.minimumSizeHint()

    def _creature_entries(self, creature: Creature, menu: QMenu, at: QPoint) -> None:
        creature_entries(creature, Entries(self._context, menu, at))

    def _tell_view(self, camera: "Camera") -> None:
        self._context.map_viewed.emit(None if camera.is_fitted else camera.in_view.getRect())

    def _build_editor(self) -> "MapEditor":
        from gmtool.ui.prepare.map.editor import MapEditor

        editor, for_players = (
            MapEditor(self._context, "", self._creature_entries),
            self._context.actions.menu("Table/Map"),
        )
        players = menu_button(
            "",
            lambda menu: menu.addActions(for_players.actions()),
            "What the players see of the map",
            "monitor",
        )
        editor.bar.addWidget(players)
        editor.bar.addWidget(self._to_tray)
        editor.canvas.moved.connect(partial(self._tell_view, editor.canvas.camera))
        return editor

    def _arrange(self) -> None:
        shows = self._shows_map
        is_new = shows and (self._map.isHidden() or self._tray.isHidden())
        if shows and self.editor is None and self._context.is_painted:
            self.editor = self._build_editor()
            self._room.addWidget(self.editor)
            self.editor.show()
        self._tray.setVisible(not shows or self._has_room)
        self._map.setVisible(shows)
        if self.editor:
            self._to_tray.setVisible(not self._has_room)
        self._to_map.setVisible(self._has_map and not shows)
        self._action.setChecked(shows)
        if is_new and self._has_room:
            tray = max(_TRAY_HEIGHT, self.height() * 2 // 5)
            self.setSizes([self.height() - tray, tray])
