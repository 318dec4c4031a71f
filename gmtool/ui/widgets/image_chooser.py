"""Getting an image from the GM, by file dialog or by drag and drop."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData, QSettings, QStandardPaths
from PySide6.QtWidgets import QFileDialog, QWidget

from gmtool.control.background import Task
from gmtool.errors import Refusal
from gmtool.rules.engine.pictures import image_id
from gmtool.ui.widgets.pictures import IMAGE_FILTER, import_image

# Gets the image's id and its content.
OnImage = Callable[[str, bytes], object]
OnError = Callable[[str], object]

_FOLDER = "folders/images"


def load_image(parent: QWidget, path: Path, longest_side: int, on_image: OnImage, on_error: OnError) -> None:
    """Returns at once. One of the two is called later, unless `parent` is gone by then."""

    def done(task: Task[bytes]) -> None:
        try:
            content = task.result()
        except Refusal as refusal:
            on_error(str(refusal))
        else:
            on_image(image_id(content), content)

    Task(partial(import_image, path, longest_side), parent, done)


def choose_image_file(parent: QWidget, on_path: Callable[[Path], object]) -> None:
    pictures = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.PicturesLocation)
    dialog = QFileDialog(parent, "Choose an Image", str(QSettings().value(_FOLDER, pictures)), IMAGE_FILTER)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)

    def chosen(name: str) -> None:
        QSettings().setValue(_FOLDER, str(Path(name).parent))
        on_path(Path(name))

    dialog.fileSelected.connect(chosen)
    dialog.finished.connect(dialog.deleteLater)
    dialog.open()


def choose_image(parent: QWidget, longest_side: int, on_image: OnImage, on_error: OnError) -> None:
    choose_image_file(parent, lambda path: load_image(parent, path, longest_side, on_image, on_error))


def dragged_files(data: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]
