"""The one picture that both the table window and the GM's preview show."""

from collections.abc import Iterable, Mapping

from PySide6.QtCore import QObject, QRectF, QSize, QSizeF, Qt, QVariantAnimation, Signal

from gmtool.table.view import TableView
from gmtool.ui.table_screen.tiles import Tile
from gmtool.ui.widgets.dice_painting import ANIMATION_MS

_LEAST = QSizeF(1920, 1080)


def _by_place(tiles: Iterable[Tile]) -> dict[object, Tile]:
    return {(tile.rect.getRect(), tile.draw): tile for tile in tiles}


class TablePicture(QObject):
    """With no view it is black."""

    # The rectangles to paint again, or None for everything.
    damaged = Signal(object)

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.view: TableView | None = None
        self.images: Mapping[str, bytes] = {}
        self.size = _LEAST
        self.tiles: list[Tile] = []
        self._settling: list[Tile] = []
        self._animation = QVariantAnimation(self)
        self._animation.setDuration(ANIMATION_MS)
        self._animation.setStartValue(0.0)
        self._animation.setEndValue(1.0)
        self._animation.valueChanged.connect(self._damage_settling)

    @property
    def backdrop(self) -> bytes | None:
        return self.images.get(self.view.backdrop) if self.view and not self.view.handout else None

    def progress(self, tile: Tile) -> float:
        return self._animation.currentValue() if tile.faces and tile in self._settling else 1.0

    def present(self, view: TableView | None, images: Mapping[str, bytes], animate: bool = False) -> None:
        if view == self.view and images == self.images:
            return
        old = _by_place(self.tiles)
        same_ground = view and self.view and images == self.images and view.backdrop == self.view.backdrop
        backdrop, self.view, self.images = self.backdrop, view, images
        thrown_before = {tile.faces for tile in self.tiles}
        self._lay_out()
        if same_ground and backdrop is self.backdrop:
            new = _by_place(self.tiles)
            changed = [tile for place, tile in new.items() if old.pop(place, None) != tile]
            self.damaged.emit([tile.reach for tile in (*changed, *old.values())])
        else:
            self.damaged.emit(None)
        if animate and same_ground:
            self._settling = [tile for tile in self.tiles if tile.faces and tile.faces not in thrown_before]
            if self._settling:
                self._animation.start()

    def reshape(self, display: QSize) -> None:
        size = QSizeF(display).scaled(_LEAST, Qt.AspectRatioMode.KeepAspectRatioByExpanding)
        if size != self.size:
            self.size = size
            self._lay_out()
            self.damaged.emit(None)

    def _lay_out(self) -> None:
        # The GM's window is first painted without it.
        from gmtool.ui.table_screen.layout import screen_tiles

        self._animation.stop()
        self._damage_settling()
        self._settling = []
        self.tiles = screen_tiles(self.view, self.size) if self.view else []

    def _damage_settling(self) -> None:
        rects: list[QRectF] = [tile.reach for tile in self._settling]
        self.damaged.emit(rects)
