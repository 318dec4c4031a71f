"""The images that a drop or the clipboard carries. An address is never fetched."""

import re
from base64 import b64decode
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path, PurePosixPath
from typing import NamedTuple
from urllib.parse import unquote_to_bytes

from PySide6.QtCore import QEvent, QMimeData, QObject, QPoint, Qt
from PySide6.QtGui import QDropEvent, QGuiApplication, QImage
from PySide6.QtWidgets import QWidget

from gmtool.control.pictures import SUFFIXES, image_file
from gmtool.errors import Refusal
from gmtool.model.pictures import HEIC_SUFFIXES

# How browsers hand over the file itself: on Windows, Chrome on Linux, and the others.
_WINDOWS_FILE = 'application/x-qt-windows-mime;value="FileContents"'
_FILE_TYPES = (
    _WINDOWS_FILE,
    "application/octet-stream",
    "image/png",
    "image/jpeg",
    "image/webp",
    "image/svg",
)
_INLINE = re.compile(r"""data:image/[^,"']*?(;base64)?,([^"]*)""")
_ONLY_A_LINK = (
    "That is only a link, and gmtool never goes online. In the browser, choose Copy Image, and paste it here."
)


class CarriedImage(NamedTuple):
    """One that is in no file. `read` gives a file's bytes or refuses, off the UI thread."""

    stem: str
    read: Callable[[], bytes]


OfferedImage = Path | CarriedImage


def _refuse(reason: str) -> bytes:
    raise Refusal(reason)


def local_files(data: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]


def _is_image_name(name: str, suffixes: tuple[str, ...] = SUFFIXES) -> bool:
    return name.lower().endswith((*suffixes, *HEIC_SUFFIXES))


def offers_images(data: QMimeData, suffixes: tuple[str, ...] = SUFFIXES) -> bool:
    """Quick enough for each move of a drag. A link counts, so that it gets its explanation."""
    if files := local_files(data):
        return any(_is_image_name(path.name, suffixes) for path in files)
    # Cells copied from a spreadsheet come with a picture of themselves.
    if "\t" in data.text():
        return False
    return data.hasImage() or data.hasUrls() or any(kind.startswith(_FILE_TYPES) for kind in data.formats())


def _carried(data: QMimeData) -> Callable[[], bytes]:
    """The data is gone once the drop is over, so it is taken now."""
    for kind in (kind for start in _FILE_TYPES for kind in data.formats() if kind.startswith(start)):
        content = bytes(data.data(f"{kind};index=0" if kind == _WINDOWS_FILE else kind).data())
        if content and not content.startswith(b"[InternetShortcut]"):
            return partial(bytes, content)
    if isinstance(image := data.imageData(), QImage) and not image.isNull():
        return partial(image_file, image)
    for text in (*(url.toString() for url in data.urls()), data.html()):
        if inline := _INLINE.search(text):
            content = unquote_to_bytes(inline[2])
            with suppress(ValueError):
                return partial(bytes, b64decode(content) if inline[1] else content)
    is_link = data.hasUrls() or data.text().startswith(("http://", "https://"))
    return partial(_refuse, _ONLY_A_LINK if is_link else "There is no image to paste. Copy one first.")


def offered_images(data: QMimeData) -> list[OfferedImage]:
    """At least one: where there is none, reading it says why."""
    if files := local_files(data):
        return [*files]
    names = [name for url in data.urls() if _is_image_name(name := url.fileName())]
    return [CarriedImage(PurePosixPath(names[0]).stem if names else "Image", _carried(data))]


def clipboard() -> QMimeData:
    return QGuiApplication.clipboard().mimeData() or QMimeData()


class ImageDrops(QObject):
    """Gives `on_images` what is dropped on a widget, and where. Other drops are left to its window."""

    def __init__(
        self,
        widget: QWidget,
        on_images: Callable[[list[OfferedImage], QPoint], object],
        suffixes: tuple[str, ...] = SUFFIXES,
    ) -> None:
        super().__init__(widget)
        self._on_images, self._suffixes = on_images, suffixes
        widget.setAcceptDrops(True)
        widget.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QDropEvent) or not offers_images(event.mimeData(), self._suffixes):
            return False
        # Never a move, which would make the other program delete what was dragged.
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        if event.type() == QEvent.Type.Drop:
            self._on_images(offered_images(event.mimeData()), event.position().toPoint())
        return True
