"""Refusals, warnings and questions, floating over the window so that nothing under the mouse moves."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QFrame, QWidget

from gmtool.control.timers import delayed
from gmtool.errors import Refusal
from gmtool.rules.engine.play import Command, Question
from gmtool.rules.engine.wording import series
from gmtool.ui.context import Context, Notice
from gmtool.ui.widgets.controls import Button, row
from gmtool.ui.widgets.painting import text_width
from gmtool.ui.widgets.text import label

PASSING_MS = 8000
WIDEST = 660
ABOVE_COMMAND_BAR = 62
# The start of the command bar stays free for typing.
_FOR_THE_LINE, _MARGIN = 400, 8


class _NoticeBox(QFrame):
    def __init__(self, notice: Notice, dismiss: Callable[[], None], parent: QWidget) -> None:
        super().__init__(parent)
        self.notice = notice
        self.setObjectName("notice")
        self.setProperty("tone", notice.tone)
        self.setAccessibleName(notice.text)

        def answer(act: Callable[[], object]) -> None:
            if not notice.key:
                dismiss()
            act()

        self.buttons = [Button(text, partial(answer, act), once=True) for text, act in notice.choices]
        if not notice.key and all(text != "OK" for text, _ in notice.choices):
            self.buttons.append(Button("", dismiss, "quiet", "Dismiss", "x"))
        layout = row(label(notice.text, wrap=True), *self.buttons)
        layout.setContentsMargins(12, 7, 8, 7)
        layout.setStretch(0, 1)
        self.setLayout(layout)

    def fit(self, room: int) -> None:
        self.ensurePolished()
        buttons = sum(button.sizeHint().width() + 8 for button in self.buttons)
        width = min(room, round(text_width(self.notice.text)) + buttons + 40)
        self.resize(width, self.heightForWidth(width))


class Notices(QObject):
    """One passing notice, on the command bar, and any number of lasting ones. None lies on Push or Deal."""

    def __init__(self, context: Context) -> None:
        super().__init__(context.window)
        self._context = context
        self.boxes: dict[str, _NoticeBox] = {}
        self._timer = delayed(self, PASSING_MS, partial(self.withdraw, ""))
        context.noticed.connect(self._show)
        context.notice_withdrawn.connect(self.withdraw)
        context.changed.connect(self._move_on)
        context.controller.refused.connect(self._refuse)
        context.controller.happened.connect(self._tell)
        context.controller.offered.connect(self._offer)
        context.controller.played.connect(self._warn)
        context.window.installEventFilter(self)

    @property
    def texts(self) -> list[str]:
        return [box.notice.text for box in self.boxes.values()]

    def _move_on(self) -> None:
        self.withdraw("")

    def _tell(self, news: tuple[str, ...]) -> None:
        warning = self.boxes.get("")
        words = [warning.notice.text] if warning else []
        self._context.notify(
            " ".join([*words, f"{series(list(news), 4)}."]), "warning" if warning else "info"
        )

    def _offer(self, question: Question) -> None:
        choices = [(text, partial(self._context.dispatch, command)) for text, command in question.choices]
        self._context.notify(str(question), "warning", choices)

    def _refuse(self, refusal: Refusal) -> None:
        if isinstance(refusal, Question):
            self._offer(refusal)
            self.boxes[""].buttons[0].setFocus()
        else:
            self._context.notify(str(refusal), "bad")

    def _warn(self, command: Command, warnings: tuple[str, ...]) -> None:
        if warnings:
            self._context.notify(" ".join(warnings[:3]), "warning")

    def _show(self, notice: Notice) -> None:
        self.withdraw(notice.key)
        self.boxes[notice.key] = _NoticeBox(notice, partial(self.withdraw, notice.key), self._context.window)
        if not notice.key and not notice.choices:
            self._timer.start()
        self._arrange()

    def withdraw(self, key: str) -> None:
        if box := self.boxes.pop(key, None):
            box.hide()
            box.deleteLater()
            self._arrange()
        if not key:
            self._timer.stop()

    def _arrange(self) -> None:
        window = self._context.window
        bottom = window.height() - ABOVE_COMMAND_BAR
        for key, box in sorted(self.boxes.items(), key=lambda one: one[0], reverse=True):
            if key:
                box.fit(WIDEST)
                box.move(_MARGIN, bottom - box.height())
                bottom -= box.height() + 6
            else:
                box.fit(window.width() - _FOR_THE_LINE)
                box.move(window.width() - box.width() - _MARGIN, window.height() - box.height() - 5)
            box.show()
            box.raise_()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.LayoutRequest) and self.boxes:
            self._arrange()
        return False
