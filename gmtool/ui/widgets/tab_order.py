"""Tab goes through controls as they lie on the screen. Qt's own order is that in which they were made."""

from collections.abc import Iterable

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtWidgets import QScrollArea, QWidget

# Controls whose middles differ by less stand on one line.
_SAME_LINE = 13
BY_KEYBOARD = (
    Qt.FocusReason.TabFocusReason,
    Qt.FocusReason.BacktabFocusReason,
    Qt.FocusReason.ShortcutFocusReason,
)


class TabbingArea(QScrollArea):
    """Tab also reaches what it has scrolled out of sight."""

    def focusNextPrevChild(self, forward: bool) -> bool:
        content, focused = self.widget(), self.window().focusWidget()
        assert content is not None
        stops = _stops(content, focused, content)[:: 1 if forward else -1]
        if focused not in stops[:-1]:
            return super().focusNextPrevChild(forward)
        following = stops[stops.index(focused) + 1]
        following.setFocus(BY_KEYBOARD[not forward])
        self.ensureWidgetVisible(following, 0, 2)
        return True


def _place(widget: QWidget, top: QWidget | None) -> QRect:
    """The part of it that is in sight, within `top` or its window. A panel behind a tab lies outside."""
    place = widget.rect()
    while not (widget.isWindow() or widget is top):
        parent = widget.parentWidget()
        assert parent is not None
        place, widget = place.translated(widget.pos()) & parent.rect(), parent
    return place


def _is_stop(widget: QWidget, top: QWidget | None) -> bool:
    takes_tab = widget.focusPolicy() & Qt.FocusPolicy.TabFocus and widget.focusProxy() is None
    return bool(takes_tab) and widget.isVisible() and widget.isEnabled() and not _place(widget, top).isEmpty()


def _stops(region: QWidget, focused: QWidget | None, top: QWidget | None = None) -> list[QWidget]:
    """Line by line, from left to right. The focused one counts even as it vanishes."""
    within: list[QWidget] = [region, *region.findChildren(QWidget)]
    stops = [
        one for one in within if one is focused or (_is_stop(one, top) and one.window() is region.window())
    ]
    middles = {widget: _place(widget, top).center() for widget in stops}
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
        (following or stops)[0].setFocus(BY_KEYBOARD[not forward])
    return bool(stops)
