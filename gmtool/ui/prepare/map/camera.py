"""Which part of the map the GM is looking at."""

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QTransform

# The most that a map is enlarged, unless fitting it takes more.
_CLOSEST = 4


class Camera:
    def __init__(self) -> None:
        self.whole, self.room = QRectF(0, 0, 1, 1), QSizeF(1, 1)
        # How much closer than fitted.
        self._zoom = 1.0
        self._middle = QPointF()

    @property
    def _fitted(self) -> float:
        return min(self.room.width() / self.whole.width(), self.room.height() / self.whole.height())

    @property
    def scale(self) -> float:
        return self._fitted * self._zoom

    @property
    def is_fitted(self) -> bool:
        return self._zoom == 1 and self._middle == self.whole.center()

    @property
    def placing(self) -> QTransform:
        """From the map's pixels to the widget's."""
        corner = QRectF(QPointF(), self.room).center() - self._middle * self.scale
        return QTransform(self.scale, 0, 0, self.scale, corner.x(), corner.y())

    def on_map(self, position: QPointF) -> QPointF:
        return self.placing.inverted()[0].map(position)

    @property
    def in_view(self) -> QRectF:
        return self.placing.inverted()[0].mapRect(QRectF(QPointF(), self.room)) & self.whole

    def fit(self) -> None:
        self._zoom, self._middle = 1, self.whole.center()

    def look_at(self, place: QPointF) -> None:
        x, y = min(max(place.x(), 0), self.whole.width()), min(max(place.y(), 0), self.whole.height())
        self._middle = QPointF(x, y)

    def pan(self, by: QPointF) -> None:
        """In the widget's pixels."""
        self.look_at(self._middle - by * (1 / self.scale))

    def zoom(self, factor: float, about: QPointF | None = None) -> None:
        """What is under that position stays there."""
        about = QRectF(QPointF(), self.room).center() if about is None else about
        held = self.on_map(about)
        self._zoom = min(max(self._zoom * factor, 1), max(2, _CLOSEST / self._fitted))
        self.pan(about - self.placing.map(held))
        if self._zoom == 1:
            self.fit()
