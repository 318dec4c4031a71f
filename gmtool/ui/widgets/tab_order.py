"""Tab goes through controls as they lie on the screen. Qt's own order is that in which they were made."""

from collections.abc import Iterable

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtWidgets import QWidget

# Controls whose middles differ by less stand on one line.
_SAME_LINE = 13
BY_KEYBOARD = (
    Qt.FocusReason.TabFocusReason,
    Qt.FocusReason.BacktabFocusReason,
    Qt.FocusReason.ShortcutFocusReason,
)


def _place(widget: QWidget) -> QRect:
    """The part of it that is in sight, within its window. A panel behind a tab lies outside."""
    place = widget.rect()
    while not widget.isWindow():
        parent = widget.parentWidget()
        assert parent is not None
        place, widget = place.translated(widget.pos()) & parent.rect(), parent
    return place


def _is_stop(widget: QWidget) -> bool:
    takes_tab = widget.focusPolicy() & Qt.FocusPolicy.TabFocus and widget.focusProxy() is None
    return bool(takes_tab) and widget.isVisible() and widget.isEnabled() and not _place(widget).isEmpty()


def _stops(region: QWidget, focused: QWidget | None) -> list[QWidget]:
    """Line by line, from left to right. The focused one counts even as it vanishes."""
    within: list[QWidget] = [region, *region.findChildren(QWidget)]
    stops = [one for one in within if one is focused or (_is_stop(one) and one.window() is region.window())]
    middles = {widget: _place(widget).center() for widget in stops}
    line = QPoint(0, -_SAME_LINE)
    for widget in sorted(stops, key=lambda widget: middles[widget].y()):
        if middles[widget].y() - line.y() >= _SAME_LINE:
            line = QPoint(middles[widget])
        middles[widget].setY(line.y())
    return sorted(stops, key=lambda widget: (middles[widget].y(), middles[widget].x()))


def move_focus(regions: Iterable[QWidget], focused: QWidget | None, forward: bool) -> bool:
    """Whether there was anywhere to go."""
    stops = [stop for region in regions for stop in _stops(region, focused)]
    if not forward:
        stops.reverse()
    following = stops[stops.index(focused) + 1 :] if focused in stops else []
    if stops:
        reason = Qt.FocusReason.TabFocusReason if forward else Qt.FocusReason.BacktabFocusReason
        (following or stops)[0].setFocus(reason)
    return bool(stops)
