"""The one picture that both the table window and the GM's preview show."""

from collections import defaultdict
from collections.abc import Mapping
from itertools import chain
from typing import NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import QObject, QRect, QRectF, QSize, QSizeF, Qt, QVariantAnimation, Signal
from PySide6.QtGui import QRegion, QTransform

from gmtool.table.view import MapView, TableView
from gmtool.ui.table_screen.framing import Framing
from gmtool.ui.table_screen.layout import screen_tiles
from gmtool.ui.table_screen.tiles import Tile
from gmtool.ui.widgets.dice_painting import ANIMATION_MS
from gmtool.ui.widgets.map_pictures import Levels

_LEAST, _FITTED = QSizeF(1920, 1080), Framing()


# Each tile with the box around all that it paints, by its identity. Most outlast a change.
Placed = dict[int, tuple[Tile, QRect]]


def _changed(before: Placed, after: Placed) -> list[Tile]:
    """Those that have come or gone, but for any that was only made again."""
    gone: dict[QRect, list[Tile]] = defaultdict(list)
    for tile, box in map(before.__getitem__, before.keys() - after):
        gone[box].append(tile)
    come = []
    for tile, box in map(after.__getitem__, after.keys() - before):
        if tile in (there := gone[box]):
            there.remove(tile)
        else:
            come.append(tile)
    return [*come, *chain(*gone.values())]


class MapGround(NamedTuple):
    """A map without its tokens, and where it lies on the screen."""

    view: MapView
    levels: Levels | None
    placing: QTransform

    def is_like(self, other: "MapGround | None") -> bool:
        """Comparing pictures by their pixels would be slow."""
        is_same = other is not None and (
            self.levels is other.levels or (self.levels == [] and other.levels == [])
        )
        return is_same and other is not None and (self.view, self.placing) == (other.view, other.placing)

    def has_sheet_of(self, other: "MapGround") -> bool:
        """Whether the views differ only in their fog and zones."""
        return replace(other.view, fog=self.view.fog, zones=self.view.zones) == self.view


class TablePicture(QObject):
    """With no view it is black."""

    # The rectangles to paint again, or None for everything. Each canvas sees for itself what a map needs.
    damaged = Signal(object)

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.view: TableView | None = None
        self.images: Mapping[str, bytes] = {}
        self.levels: Levels | None = None
        self.framing = _FITTED
        self.map: MapGround | None = None
        self.size = _LEAST
        self._units_per_pixel = 1.0
        self.tiles: list[Tile] = []
        self._placed: Placed = {}
        self._settling: list[Tile] = []
        self._animation = QVariantAnimation(self)
        self._animation.setDuration(ANIMATION_MS)
        self._animation.setStartValue(0.0)
        self._animation.setEndValue(1.0)
        self._animation.valueChanged.connect(self._damage_settling)

    @property
    def backdrop(self) -> bytes | None:
        return self.images.get(self.view.backdrop) if self.view and not self.view.handout else None

    def tiles_in(self, region: QRegion) -> list[Tile]:
        """The lowest first."""
        touches = region.intersects
        return [tile for tile, box in self._placed.values() if touches(box)]

    def progress(self, tile: Tile) -> float:
        return self._animation.currentValue() if tile.faces and tile in self._settling else 1.0

    def present(
        self,
        view: TableView | None,
        images: Mapping[str, bytes],
        levels: Levels | None = None,
        framing: Framing = _FITTED,
        animate: bool = False,
    ) -> None:
        """`levels` is the picture of the view's map, once it has been decoded."""
        if (view, images, framing) == (self.view, self.images, self.framing) and levels is self.levels:
            return
        old, map = self._placed, self.map
        same_ground = view and self.view and images == self.images and view.backdrop == self.view.backdrop
        backdrop, self.view, self.images, self.levels, self.framing = (
            self.backdrop,
            view,
            images,
            levels,
            framing,
        )
        thrown_before = {tile.faces for tile in self.tiles}
        self._lay_out()
        if same_ground and backdrop is self.backdrop and bool(self.map) == bool(map):
            self.damaged.emit([part for tile in _changed(old, self._placed) for part in tile.parts])
        else:
            self.damaged.emit(None)
        if animate and same_ground:
            self._settling = [tile for tile in self.tiles if tile.faces and tile.faces not in thrown_before]
            if self._settling:
                self._animation.start()

    def reshape(self, display: QSize) -> None:
        size = QSizeF(display).scaled(_LEAST, Qt.AspectRatioMode.KeepAspectRatioByExpanding)
        units = size.width() / display.width()
        if (size, units) != (self.size, self._units_per_pixel):
            self.size, self._units_per_pixel = size, units
            self._lay_out()
            self.damaged.emit(None)

    def _lay_out(self) -> None:
        self._animation.stop()
        self._damage_settling()
        self._settling = []
        view, before, self.map = self.view, self.map, None
        if view and view.map and not view.handout:
            from gmtool.ui.table_screen.map import map_tiles

            whole = QRectF(0, 0, self.size.width(), self.size.height())
            self.tiles, placing = map_tiles(view, view.map, whole, self.framing, self._units_per_pixel)
            map = MapGround(
                replace(view.map, tokens=()), self.levels if view.map.has_picture else [], placing
            )
            self.map = before if map.is_like(before) else map
        else:
            self.tiles = screen_tiles(view, self.size) if view else []
        known = self._placed.get
        self._placed = {id(one): known(id(one)) or (one, one.reach.toAlignedRect()) for one in self.tiles}

    def _damage_settling(self) -> None:
        if self._settling:
            self.damaged.emit([tile.reach for tile in self._settling])
