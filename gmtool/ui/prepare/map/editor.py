"""The map with its tools or, for a scene that has none, the place to drop one."""

from functools import partial
from typing import get_args

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QResizeEvent, QShowEvent
from PySide6.QtWidgets import QButtonGroup, QFrame, QMenu, QStackedLayout, QWidget

from gmtool.control.pictures import MAP_SUFFIXES
from gmtool.model.map import Map
from gmtool.rules.campaign.maps.editing import RemoveMap, SetMap
from gmtool.rules.campaign.maps.fog import SetFog
from gmtool.ui.context import Context
from gmtool.ui.prepare.map.canvas import MapCanvas
from gmtool.ui.prepare.map.forms import ask_grid
from gmtool.ui.prepare.map.keys import TOOL_KEYS, MapKeys
from gmtool.ui.prepare.map.loading import load_map
from gmtool.ui.prepare.map.menus import CreatureEntries
from gmtool.ui.prepare.map.pointing import MapTool, Pointing
from gmtool.ui.widgets.controls import STRETCH, Button, Choice, add_item, column, framed, menu_button, row
from gmtool.ui.widgets.image_chooser import choose_image_file
from gmtool.ui.widgets.keys import PasteKey
from gmtool.ui.widgets.offered_images import ImageDrops, OfferedImage, clipboard, offered_images
from gmtool.ui.widgets.text import ElidedLabel, label

_HINTS: dict[MapTool, str] = {
    "Move": "Drag a token, or the map. Shift+drag picks several",
    "Uncover": "Click a zone, or drag. Shift+drag for a rectangle",
    "Cover": "Click a zone, or drag. Shift+drag for a rectangle",
    "Zone": "Drag a rectangle, or click corners and press Enter",
    "Pin": "Click where a private note goes",
    "Point": "Click to point for the players. With Move, double-click",
}
_BRUSHES = (("Fine brush", 18), ("Brush", 48), ("Wide brush", 110), ("Rectangle", 0))
# In a narrower bar, the brush takes the place of the last tools, and a hint would be cut to a few letters.
_ROOM_FOR_BRUSH, _ROOM_FOR_HINT = 560, 680


class MapEditor(QFrame):
    """It shows a scene as it is prepared or, with none named, the one in play."""

    def __init__(
        self, context: Context, scene: str = "", creature_entries: CreatureEntries | None = None
    ) -> None:
        super().__init__()
        self._context = context
        self.canvas = canvas = MapCanvas(context, scene)
        self.pointing = Pointing(canvas, creature_entries)
        MapKeys(canvas, self.pointing)
        self._tools: dict[MapTool, Button] = {}
        group, letters = QButtonGroup(self), {tool: f" ({chr(key)})" for key, tool in TOOL_KEYS.items()}
        for tool in get_args(MapTool)[: -1 if scene else None]:
            hint = _HINTS[tool] + letters.get(tool, "")
            self._tools[tool] = Button(tool, partial(self.pointing.take, tool), "tab", hint, checkable=True)
            group.addButton(self._tools[tool])
        self._brush = Choice[int]("Brush", _BRUSHES)
        self._brush.choose(self.pointing.brush)
        self._brush.picked.connect(lambda: self.pointing.take(self.pointing.tool, self._brush.value()))
        self._hint = ElidedLabel(role="muted")
        fit = Button("", canvas.fit, hint="Fit the map (F)", icon="maximize-2")
        more = menu_button("", self._fill_menu, "More for the map", "ellipsis")
        self.bar = row(
            *self._tools.values(), self._brush, self._hint, STRETCH, fit, more, spacing=3, margin=6
        )
        self._pages = QStackedLayout(self)
        self._pages.addWidget(self._invitation())
        self._pages.addWidget(framed(column(canvas, self.bar, spacing=0)))
        self.setObjectName("surface")
        self.setAccessibleName("Map area")
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        ImageDrops(self, self._take_drop, MAP_SUFFIXES)
        PasteKey(self, self._paste)
        self.pointing.tool_changed.connect(self._show_tool)
        context.changed.connect(self._follow)
        self._show_tool()
        self._follow()

    def _invitation(self) -> QWidget:
        words = label(
            "Drop or paste a picture, or a Universal VTT file. It stays covered until you uncover it.",
            "muted",
            True,
        )
        words.setAlignment(Qt.AlignmentFlag.AlignCenter)
        buttons = (
            Button("Choose a picture…", self._choose, "primary"),
            Button("Paste", self._paste),
            Button("Plain board", self._lay_out_board, hint="Draw zones with no picture"),
        )
        return framed(column(STRETCH, words, row(STRETCH, *buttons, STRETCH), STRETCH, margin=16))

    def showEvent(self, event: QShowEvent) -> None:
        self._follow()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._show_tool()

    def _follow(self) -> None:
        session = self._context.session
        wanted = self.canvas.scene or session.scene.id
        self._pages.setCurrentIndex(any(scene.id == wanted and scene.map for scene in session.scenes))

    def _show_tool(self) -> None:
        tool = self.pointing.tool
        self._tools[tool].setChecked(True)
        self._brush.setVisible(brushes := tool in ("Uncover", "Cover"))
        for name in self._tools.keys() & {"Pin", "Point"}:
            self._tools[name].setVisible(not brushes or self.width() >= _ROOM_FOR_BRUSH)
        self._hint.setText("" if tool == "Move" or self.width() < _ROOM_FOR_HINT else f"  {_HINTS[tool]}")

    def _load(self, image: OfferedImage) -> None:
        load_map(self._context, image, self.canvas.scene)

    def _take_drop(self, images: list[OfferedImage], at: QPoint) -> None:
        if len(images) > 1:
            self._context.notify("A scene has one map. Drop one picture.", "bad")
        else:
            self._load(images[0])

    def _paste(self) -> None:
        self._take_drop(offered_images(clipboard()), QPoint())

    def _choose(self) -> None:
        choose_image_file(self, self._load, MAP_SUFFIXES)

    def _lay_out_board(self) -> None:
        if self._context.dispatch(SetMap(Map(), scene=self.canvas.scene)):
            self.pointing.take("Zone")
            self.canvas.setFocus()

    def _fill_menu(self, menu: QMenu) -> None:
        dispatch, scene = self._context.dispatch, self.canvas.scene
        add_item(menu, "Uncover all", partial(dispatch, SetFog(False, scene=scene)))
        add_item(menu, "Cover all", partial(dispatch, SetFog(True, scene=scene)))
        menu.addSeparator()
        add_item(
            menu, "Grid and token size…", lambda: ask_grid(self.canvas, self.canvas.mapToGlobal(QPoint(8, 8)))
        )
        add_item(menu, "Another picture…", self._choose)
        add_item(menu, "Paste a picture", self._paste)
        add_item(menu, "Remove the map", partial(dispatch, RemoveMap(scene)))
