"""Getting an image from the GM, and reading it in the background."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QSettings, QStandardPaths
from PySide6.QtWidgets import QWidget

from gmtool.control.background import Task
from gmtool.control.pictures import SUFFIXES, import_picture
from gmtool.errors import Refusal
from gmtool.rules.engine.pictures import image_id
from gmtool.ui.widgets.file_choosing import choose_file
from gmtool.ui.widgets.offered_images import OfferedImage

# Gets the image's id and its content.
OnImage = Callable[[str, bytes], object]
OnError = Callable[[str], object]

_FOLDER = "folders/images"


def load_image(
    parent: QWidget, image: OfferedImage, longest_side: int, on_image: OnImage, on_error: OnError
) -> None:
    """Returns at once. One of the two is called later, unless `parent` is gone by then."""

    def read() -> bytes:
        if isinstance(image, Path):
            return import_picture(image, image.name, longest_side)
        return import_picture(image.read(), f"“{image.stem}”", longest_side)

    def done(task: Task[bytes]) -> None:
        try:
            content = task.result()
        except Refusal as refusal:
            on_error(str(refusal))
        else:
            on_image(image_id(content), content)

    Task(read, parent, done)


def choose_image_file(
    parent: QWidget, on_path: Callable[[Path], object], suffixes: tuple[str, ...] = SUFFIXES
) -> None:
    kinds = f"Images (*{' *'.join(suffixes)});;All files (*)"
    pictures = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.PicturesLocation)

    def chosen(path: Path) -> None:
        QSettings().setValue(_FOLDER, str(path.parent))
        on_path(path)

    choose_file(parent, "Choose an Image", str(QSettings().value(_FOLDER, pictures)), kinds, chosen)
