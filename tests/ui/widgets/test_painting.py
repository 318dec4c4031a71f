from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QImage

from gmtool.ui.widgets.painting import draw_copy, smooth_painter


def test_a_mark_far_wider_than_the_display_is_drawn_without_a_copy(qapp):
    image, mark = QImage(40, 40, QImage.Format.Format_RGB32), QRectF(0, 0, 10**6, 10**6)
    image.fill(Qt.GlobalColor.black)
    mark.moveCenter(QPointF())
    with smooth_painter(image) as painter:
        draw_copy(
            painter, mark, 2, "white", lambda painter, rect: painter.fillRect(rect, Qt.GlobalColor.white)
        )
    assert image.pixelColor(20, 20) == Qt.GlobalColor.white
