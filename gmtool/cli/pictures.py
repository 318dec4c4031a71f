"""What the command line does with pictures. It draws them with no display."""

import os
import sys
from pathlib import Path

from PySide6.QtGui import QGuiApplication

from gmtool.control.pictures import decode_map, image_file, import_map
from gmtool.errors import Refusal
from gmtool.model.pictures import SVG_SUFFIXES
from gmtool.model.session import Session
from gmtool.rules.campaign.maps.editing import AddMapScene
from gmtool.storage.disk import write_file
from gmtool.table.view import TableView


def start_qt() -> None:
    """Text cannot be drawn without it."""
    if sys.platform == "linux" and not QGuiApplication.instance():
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    QGuiApplication.instance() or QGuiApplication([])


def map_scene(file: Path) -> AddMapScene:
    if file.suffix.lower() in SVG_SUFFIXES:
        start_qt()
    return AddMapScene(file.stem, *import_map(file, file.name))


def save_table_picture(session: Session, view: TableView, file: Path) -> None:
    from gmtool.ui.table_screen.painter import snapshot
    from gmtool.ui.table_screen.picture import TablePicture
    from gmtool.ui.widgets import theme

    if file.suffix.lower() == ".json":
        raise Refusal(f"{file.name} may be a session. Give the picture a name that ends in .png.")
    start_qt()
    theme.load_font()
    content = session.images.get(session.map.image) if view.map and session.map else None
    images = {image: bytes(session.images[image]) for image in view.images if image in session.images}
    picture = TablePicture()
    picture.present(view, images, decode_map(bytes(content)) if content else [])
    write_file(file, image_file(snapshot(picture)))
