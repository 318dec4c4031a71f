"""One entry in full: its words, its dice, and a way to roll it again."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPaintEvent
from PySide6.QtWidgets import QScrollArea, QWidget

from gmtool.dice.shown import shown
from gmtool.errors import Refusal
from gmtool.model.check import Check, Roll
from gmtool.model.log import Entry
from gmtool.rules.campaign.handouts import ShowText
from gmtool.rules.campaign.tables import logged_result
from gmtool.rules.engine.wording import successes_text
from gmtool.rules.procedures.listing import command_of
from gmtool.ui.context import Context
from gmtool.ui.widgets import theme
from gmtool.ui.widgets.controls import ENTER_KEYS, STRETCH, Button, column, framed, row
from gmtool.ui.widgets.dice_painting import DiceLayout, draw_dice, lay_out_dice
from gmtool.ui.widgets.painting import draw_box, smooth_painter
from gmtool.ui.widgets.popover import Popup
from gmtool.ui.widgets.text import ElidedLabel, label
from gmtool.ui.widgets.times import evening_name, time_of

WIDTH, TALLEST, MARGIN = 440, 420, 12
DIE_SIZE = 32
# For one, two and three lines of dice.
DICE_HEIGHTS = (78, 142, 206)


class PastDice(QWidget):
    def __init__(self, roll: Roll) -> None:
        super().__init__()
        self.groups = shown(roll.pool)
        faces = (f"{group.label} {' '.join(map(str, group.faces))}" for group in roll.pool)
        self.setAccessibleName(f"Dice: {', '.join(faces)}")
        fitting = (
            one for one in DICE_HEIGHTS if self._laid_out(WIDTH - 3 * MARGIN, one).size >= DIE_SIZE * 0.85
        )
        self.setFixedHeight(next(fitting, DICE_HEIGHTS[-1]))

    def _laid_out(self, width: int, height: int) -> DiceLayout:
        return lay_out_dice(self.groups, QRectF(8, 5, width - 16, height - 10), DIE_SIZE)

    def paintEvent(self, event: QPaintEvent) -> None:
        colors, area = theme.colors(), QRectF(self.rect())
        with smooth_painter(self) as painter:
            draw_box(painter, area, colors.window, 7)
            draw_dice(painter, self.groups, self._laid_out(self.width(), self.height()), colors)


class Details(Popup):
    def __init__(self, context: Context, entry: Entry, parent: QWidget) -> None:
        super().__init__(parent)
        self._context = context
        self._again: Button | None = None
        self.setAccessibleName("Log entry")
        self.setAttribute(Qt.WidgetAttribute.WA_NoMouseReplay)
        text = label(entry.text, wrap=True)
        text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        content = framed(column(text, *self._dice(entry.check), spacing=6))
        inner = WIDTH - 2 * MARGIN - 2
        scroller = QScrollArea()
        scroller.setAccessibleName(entry.text)
        scroller.setWidgetResizable(True)
        scroller.setWidget(content)
        content.ensurePolished()
        scroller.setFixedSize(inner, min(TALLEST, content.heightForWidth(inner) + 2))
        when = f"{evening_name(entry)}, {time_of(entry)}{' · secret' * entry.secret}"
        footer = row(label(when, "muted"), STRETCH)
        self.setLayout(column(scroller, footer, spacing=10, margin=MARGIN))
        scroller.setFocus()
        if entry.check and (again := self._roll_again_button(entry.check)):
            self._again = again
            footer.addWidget(again)
        if result := logged_result(context.session, entry):
            show = Button(
                "Show", lambda: context.dispatch(ShowText(result)), hint="On the table screen", once=True
            )
            show.clicked.connect(self.close)
            footer.addWidget(show)

    def _dice(self, check: Check | None) -> list[QWidget]:
        parts: list[QWidget] = []
        rolls = check.rolls if check else ()
        for roll in rolls:
            if len(rolls) > 1:
                parts.append(ElidedLabel(f"{roll.side.name}: {successes_text(roll.successes)}", "strong"))
            if roll.pool:
                parts.append(PastDice(roll))
        return parts

    def _roll_again_button(self, check: Check) -> Button | None:
        try:
            command = command_of(check)
        except Refusal:
            return None

        def roll() -> None:
            self.close()
            self._context.dispatch(command)

        return Button("Roll again", roll, "primary", "The same check, as things stand now (Enter)", once=True)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """The second half of a double click on a row must not close what the first half opened."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in ENTER_KEYS:
            super().keyPressEvent(event)
        elif not event.isAutoRepeat():
            (self._again.click if self._again else self.close)()
