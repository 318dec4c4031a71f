"""Asking for a file to open or to write, and showing one."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QSettings, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QFileDialog, QWidget

from gmtool.control.folders import sessions_folder
from gmtool.ui.widgets.displays import place_for_gm

RULESETS = "Rulesets (*.toml)"
# In place of kinds of files.
FOLDER = "Folders"
_FOLDER = "files/folder"


def ask_path(
    parent: QWidget, title: str, kinds: str, save_as: str = "", folder: Path | None = None
) -> Path | None:
    """A file or a `FOLDER` to open or, with a suggested name, one to write."""
    settings = QSettings()
    start = str(folder or settings.value(_FOLDER, str(sessions_folder())))
    dialog = QFileDialog(parent, title, start, kinds if save_as else f"{kinds};;All files (*)")
    if save_as:
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(Path(save_as).suffix)
        dialog.selectFile(save_as)
    elif kinds == FOLDER:
        dialog.setFileMode(QFileDialog.FileMode.Directory)
        dialog.setOption(QFileDialog.Option.ShowDirsOnly)
    else:
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    place_for_gm(dialog)
    path = Path(dialog.selectedFiles()[0]) if dialog.exec() else None
    dialog.deleteLater()
    if path and not folder:
        settings.setValue(_FOLDER, str(path.parent))
    return path


def choose_file(
    parent: QWidget, title: str, start: str, kinds: str, on_path: Callable[[Path], object]
) -> None:
    """Returns at once, and calls `on_path` if one is chosen."""
    dialog = QFileDialog(parent, title, start, kinds)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    dialog.fileSelected.connect(lambda name: on_path(Path(name)))
    dialog.finished.connect(dialog.deleteLater)
    dialog.open()


def show_file(path: Path) -> None:
    """A file or a folder, in the program that the system has for it."""
    QDesktopServices.openUrl(QUrl.fromLocalFile(str(path)))
