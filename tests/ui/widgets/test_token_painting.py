import pytest
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage

from gmtool.table.view import TokenView
from gmtool.ui.widgets.painting import smooth_painter
from gmtool.ui.widgets.token_painting import draw_token


@pytest.mark.parametrize("side", [100, 900])
def test_a_faint_token_is_faint_at_any_size(qapp, side):
    image = QImage(side, side, QImage.Format.Format_ARGB32)
    image.fill(Qt.GlobalColor.transparent)
    with smooth_painter(image) as painter:
        draw_token(painter, QRectF(image.rect()), TokenView("Bandit", "B", (0, 0)), None, 0.5)
        assert painter.opacity() == 1
    assert image.pixelColor(side // 2, side // 7).alphaF() == pytest.approx(0.5, abs=0.01)
