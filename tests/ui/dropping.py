"""What another program drags onto a widget."""

from pathlib import Path

from PySide6.QtCore import QMimeData, QPoint, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QImage
from PySide6.QtWidgets import QApplication

from tests.gm import LEFT, NO_KEYS


def carrying(url="", image=None, html="", **formats):
    data = QMimeData()
    if url:
        data.setUrls([QUrl(url)])
    if image:
        data.setImageData(QImage.fromData(image))
    if html:
        data.setHtml(html)
    for kind, content in formats.items():
        data.setData(kind, content)
    return data


def drop(widget, what, at=None):
    """A file, or whatever a drag is `carrying`. It must be copied, or its source would delete it."""
    data = carrying(QUrl.fromLocalFile(str(what))) if isinstance(what, Path) else what
    actions = Qt.DropAction.CopyAction | Qt.DropAction.MoveAction
    for kind in (QDragEnterEvent, QDropEvent):
        QApplication.sendEvent(widget, event := kind(at or QPoint(5, 5), actions, data, LEFT, NO_KEYS))
    assert event.dropAction() == Qt.DropAction.CopyAction
    QApplication.processEvents()
