import pytest
from PySide6.QtWidgets import QVBoxLayout, QWidget

from gmtool.ui.widgets.flow import Flow


@pytest.fixture
def laid_out(qtbot):
    def laid_out(**options):
        boxes, window = [QWidget() for _ in range(3)], QWidget()
        for box, height in zip(boxes, (20, 10, 20), strict=True):
            box.setFixedSize(100, height)
        flow, lines = Flow(*boxes, gap=4, **options), QVBoxLayout(window)
        lines.setContentsMargins(0, 0, 0, 0)
        lines.addWidget(flow)
        lines.addStretch()
        qtbot.addWidget(window)
        window.resize(250, 200)
        window.show()
        return window, flow, boxes

    return laid_out


def test_it_wraps_with_its_width_and_with_what_is_hidden(laid_out, qtbot):
    window, flow, boxes = laid_out()
    qtbot.waitUntil(lambda: flow.height() == 44)
    assert [box.pos().toTuple() for box in boxes] == [(0, 0), (104, 5), (0, 24)]
    boxes[1].hide()
    qtbot.waitUntil(lambda: flow.height() == 20)
    assert boxes[2].pos().toTuple() == (104, 0)
    window.resize(120, 200)
    qtbot.waitUntil(lambda: window.minimumSizeHint().height() == 44)


def test_lines_past_the_most_are_out_of_sight(laid_out, qtbot):
    _window, flow, boxes = laid_out(most_lines=1)
    qtbot.waitUntil(lambda: flow.height() == 20)
    assert not flow.rect().intersects(boxes[2].geometry())


def test_an_empty_one_keeps_its_least_height(laid_out, qtbot):
    _window, flow, _ = laid_out(least_height=24)
    flow.clear()
    qtbot.waitUntil(lambda: flow.height() == 24 and not flow.findChildren(QWidget))
