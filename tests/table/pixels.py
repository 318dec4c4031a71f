"""Comparing pictures of the table screen."""

import numpy
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication


def on_display(window):
    """The pixels that the players have before them, as opposed to a fresh painting."""
    QApplication.processEvents()
    return window.screen().grabWindow(window.winId()).toImage()


def _levels(image):
    image = image.convertToFormat(QImage.Format.Format_RGB32)
    return numpy.frombuffer(image.constBits(), numpy.uint8).astype(numpy.int16)


def alike(one, other, shades=12):
    """Between two paintings, Qt may smooth an edge a shade differently."""
    return one.size() == other.size() and abs(_levels(one) - _levels(other)).max() < shades
