"""The pictures of the maps that are showing. Each is decoded in the background, once for all windows."""

from functools import cache

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QImage

from gmtool.control.background import Task
from gmtool.control.pictures import decode_map
from gmtool.errors import Refusal
from gmtool.model.pictures import Picture

# One is in play and one is being prepared.
_KEPT = 2

# A picture at full size, half size and so on. With none, it is missing or unreadable.
Levels = list[QImage]


def _decoded(content: Picture) -> Levels:
    try:
        return decode_map(bytes(content))
    except Refusal:
        return []


class MapPictures(QObject):
    loaded = Signal()

    def __init__(self) -> None:
        super().__init__()
        # The latest is last. One that is still to be decoded stands there as its file.
        self._kept: dict[str, Levels | Picture] = {}
        self._task: Task[Levels] | None = None

    @property
    def is_loading(self) -> bool:
        return self._task is not None

    def get(self, image: str, content: Picture | None, load: bool = True) -> Levels | None:
        """None until `loaded` says that it is there."""
        if not content:
            return []
        self._kept[image] = kept = self._kept.pop(image, content)
        if len(self._kept) > _KEPT:
            del self._kept[next(iter(self._kept))]
        if load:
            self._load_next()
        return kept if isinstance(kept, list) else None

    def _load_next(self) -> None:
        waiting = [(image, one) for image, one in self._kept.items() if not isinstance(one, list)]
        if waiting and not self._task:
            image, content = waiting[-1]
            self._task = Task(lambda: _decoded(content), self, lambda task: self._keep(image, task))

    def _keep(self, image: str, task: Task[Levels]) -> None:
        self._task = None
        if image in self._kept:
            self._kept[image] = task.result()
        self._load_next()
        self.loaded.emit()


@cache
def map_pictures() -> MapPictures:
    return MapPictures()
