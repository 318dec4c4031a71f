"""Plain dice and the results of tables. They lie on top of the check, until they are cleared."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QSizePolicy, QWidget

from gmtool.rules.campaign.handouts import ShowHandout
from gmtool.rules.campaign.read_aloud import as_spoken
from gmtool.rules.campaign.tables import RevealRoll
from gmtool.rules.checks.tray import ClearTray
from gmtool.ui.context import Context
from gmtool.ui.widgets.controls import Button, column, row
from gmtool.ui.widgets.page_view import PageView
from gmtool.ui.widgets.text import ElidedLabel, label

_RESULT_SIZE = 16


class TotalView(QFrame):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self.setObjectName("well")
        self.story = ElidedLabel(role="muted")
        self.number = label(role="total")
        self.number.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.result = PageView(context.controller, "Result", text_size=_RESULT_SIZE)
        self.result.setMinimumHeight(20)
        self.result.page_wanted.connect(context.page_wanted)
        for part in (self.number, self.result):
            part.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.reveal = Button("Show", self._reveal, "primary", "On the table screen", once=True)
        self.clear = Button("Clear", lambda: context.dispatch(ClearTray()), "quiet", icon="x", once=True)
        top = row(self.story, self.reveal, self.clear)
        top.setStretch(0, 1)
        self.setLayout(whole := column(top, self.number, self.result, spacing=2))
        whole.setContentsMargins(10, 6, 6, 6)
        whole.setStretch(1, 1)
        whole.setStretch(2, 1)

    def _is_result_shown(self) -> bool:
        session = self._context.session
        shown = session.scene.shown_text
        return bool(shown and session.total and shown == as_spoken(session.total.result))

    def _reveal(self) -> None:
        self._context.dispatch(ShowHandout() if self._is_result_shown() else RevealRoll())

    def refresh(self) -> None:
        session = self._context.session
        if (total := session.total) is None:
            return
        is_known = bool(total.shown_at) or self._is_result_shown()
        words = (f"{total.table} {total.total}" * bool(total.table), total.dice, "secret" * (not is_known))
        self.story.setText(" · ".join(filter(None, words)))
        self.number.setText(str(total.total))
        self.number.setAccessibleName(f"Total {total.total}")
        self.number.setVisible(not total.table)
        self.result.show_notes(total.result)
        self.result.setVisible(bool(total.table))
        self.reveal.set_text("Put away" if self._is_result_shown() else "Show")
        self.reveal.setVisible(not total.shown_at)
        self.clear.set_text("Back to the check" if session.check else "Clear")


class DiceOrTotal(QWidget):
    """It has no layout, so that no new text in either part has the whole window laid out again."""

    def __init__(self, context: Context, dice: QWidget) -> None:
        super().__init__()
        self._context, self._dice = context, dice
        self.total: TotalView | None = None
        dice.setParent(self)

    def resizeEvent(self, event: QResizeEvent) -> None:
        for part in filter(None, (self._dice, self.total)):
            part.resize(self.size())

    def refresh(self, typing: bool) -> bool:
        """Whether a total is in view. Its part is built on first use, to keep the launch short."""
        in_view = self._context.session.total is not None and not typing
        if in_view and self.total is None:
            self.total = TotalView(self._context)
            self.total.setParent(self)
            self.total.resize(self.size())
        self._dice.setVisible(not in_view)
        if self.total:
            self.total.refresh()
            self.total.setVisible(in_view)
        return in_view
