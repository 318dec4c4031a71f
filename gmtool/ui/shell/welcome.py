"""The page that greets a GM who has no session open."""

from pathlib import Path

from PySide6.QtCore import QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import (
    QCloseEvent,
    QColor,
    QIcon,
    QKeySequence,
    QPainter,
    QPaintEvent,
    QRadialGradient,
    QResizeEvent,
    QShortcut,
)
from PySide6.QtWidgets import QFrame, QLabel, QLayout, QSizePolicy, QWidget

from gmtool.dice.shown import ShownDie, ShownGroup
from gmtool.storage.rulesets import BUILT_IN, built_in
from gmtool.ui.context import Choices
from gmtool.ui.shell.files.new_session import NewSessionForm
from gmtool.ui.shell.files.recent import recent_sessions
from gmtool.ui.shell.files.sessions import Sessions
from gmtool.ui.shell.welcome_tile import WelcomeTile
from gmtool.ui.widgets import theme
from gmtool.ui.widgets.announce import announce
from gmtool.ui.widgets.controls import STRETCH, Button, column, framed, row, scrolling
from gmtool.ui.widgets.dice_painting import DiceLayout, draw_dice
from gmtool.ui.widgets.painting import smooth_painter
from gmtool.ui.widgets.text import label, tip

_WIDEST = 1040
_SMALLEST = QSize(900, 480)
# Below this height the page is spare, so that its buttons stay in sight.
_LOW = 660
_BANNER, _LOW_BANNER = 140, 62
# Shape, face, and place from the top right corner: left, top, size, turn.
_DICE: tuple[tuple[str, int, int, int, int, int], ...] = (
    ("attribute", 6, 290, 58, 62, -14),
    ("skill", 3, 205, 96, 54, 9),
    ("gear", 5, 130, 48, 52, 18),
    ("attribute", 2, 56, 92, 44, 24),
)


def _surface(heading: str, *parts: QWidget | QLayout | None, tool: QWidget | None = None) -> QFrame:
    caption = label(heading, "heading")
    caption.setFixedHeight(28)
    top = row(caption, STRETCH, *[tool] * bool(tool))
    return framed(column(top, *parts, spacing=10, margin=16), "surface")


class _Banner(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._logo = logo = QLabel()
        name = label("gmtool")
        name.setFont(theme.font(34, theme.BOLD))
        motto = label("Dice, fights and the party at your fingertips. Eyes on the table.", "muted")
        self.setLayout(row(logo, column(STRETCH, name, motto, STRETCH, spacing=0), STRETCH, spacing=18))

    def set_height(self, height: int) -> None:
        self.setFixedHeight(height)
        self._logo.setPixmap(QIcon(theme.drawn("gmtool", 256)).pixmap(min(76, height)))

    def paintEvent(self, event: QPaintEvent) -> None:
        colors = theme.colors()
        with smooth_painter(self) as painter:
            for kind, face, left, top, size, turn in _DICE:
                painter.resetTransform()
                painter.translate(self.width(), 0)
                painter.scale(self.height() / _BANNER, self.height() / _BANNER)
                painter.translate(-left, top)
                painter.rotate(turn)
                die = ShownDie(face, "success" if face == 6 else "miss")
                rect = QRectF(-size / 2, -size / 2, size, size)
                unlabeled = DiceLayout(0, 0, [], {(0, 0): rect})
                draw_dice(painter, [ShownGroup("", kind, 6, (die,))], unlabeled, colors)


class Welcome(QWidget):
    closed = Signal()

    def __init__(self, sessions: Sessions) -> None:
        super().__init__()
        self._sessions = sessions
        self.setWindowTitle("gmtool")
        self.form = NewSessionForm(sessions.begin)
        self.message = label(wrap=True)
        self.message.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._answers = row()
        self._buttons: list[Button] = []
        self._notice = framed(row(self.message, self._answers, margin=12), "notice")
        self._notice.setProperty("tone", "bad")
        self.message.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)

        start = _surface("New session", self.form)
        samples = _surface("Or play a sample", column(*map(self._sample, BUILT_IN), spacing=5))
        open_button = Button(" Open…", sessions.choose_and_open, icon="folder-open")
        recent = _surface("Recent sessions", self._recent(), tool=open_button)
        panels = row(start, column(recent, samples, spacing=12), spacing=12)
        panels.setStretch(0, 4)
        panels.setStretch(1, 3)
        self._banner = _Banner()
        page = framed(column(self._banner, self._notice, panels, spacing=12))
        page.setMaximumWidth(_WIDEST)
        page.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self._footer = footer = label("Everything saves itself, and nothing leaves this computer.", "muted")
        footer.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._whole = column(STRETCH, row(page), footer, STRETCH, spacing=18)
        # A long message makes the page taller than a laptop's display.
        self.setLayout(column(scrolling(self._whole)))
        self.setMinimumSize(_SMALLEST)
        self._notice.hide()
        self.resize(self.screen().availableSize().boundedTo(QSize(1100, 680)))
        self.form.setFocus()
        QShortcut(QKeySequence("Ctrl+O"), self, sessions.choose_and_open)
        QShortcut(QKeySequence("Ctrl+N"), self, self.form.title.setFocus)
        QShortcut(QKeySequence("Ctrl+Q"), self, self.close)

    def _sample(self, game: str) -> WelcomeTile:
        def play() -> None:
            from gmtool.storage.samples import sample_session

            self._sessions.begin(sample_session(game))

        tile = WelcomeTile(
            f"{built_in(game).name} sample", "An adventure with a party and maps, ready to play", "play"
        )
        tile.clicked.connect(play)
        return tile

    def _recent(self) -> QWidget:
        tiles = []
        for one in recent_sessions():
            tiles.append(
                WelcomeTile(one.title, ", ".join(one.party) or "No characters yet", "scroll-text", one.game)
            )
            tiles[-1].setToolTip(tip(one.path))
            tiles[-1].clicked.connect(lambda *_, path=Path(one.path): self._sessions.open(path))
        if not tiles:
            hint = label(
                "Your campaigns will wait here.\nYou can also drop a session file on this page.", "muted"
            )
            hint.setAlignment(Qt.AlignmentFlag.AlignCenter)
            hint.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Expanding)
            return hint
        area = scrolling(column(*tiles, STRETCH))
        area.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Ignored)
        return area

    def tell(self, text: str, choices: Choices = ()) -> None:
        for old in self._buttons:
            old.hide()
            old.deleteLater()
        self._buttons = [Button(caption, act, "primary", once=True) for caption, act in choices]
        for button in self._buttons:
            self._answers.addWidget(button)
        self.message.setText(text)
        self._notice.show()
        self._fit()
        announce(self, text)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        is_low = self.height() < _LOW + _LOW_BANNER * (not self._notice.isHidden())
        self._banner.set_height(_LOW_BANNER if is_low else _BANNER)
        self._banner.setVisible(self._notice.isHidden() or self.height() > _LOW - _LOW_BANNER)
        self._footer.setVisible(not is_low)
        self._whole.setContentsMargins(26, edge := 8 if is_low else 26, 26, edge)

    def paintEvent(self, event: QPaintEvent) -> None:
        colors = theme.colors()
        glow = QRadialGradient(QPointF(self.width() * 0.78, 0), self.width() * 0.6)
        tint = QColor(colors.accent_fill)
        for distance, alpha in ((0, 44), (0.5, 12), (1, 0)):
            tint.setAlpha(alpha)
            glow.setColorAt(distance, tint)
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(colors.window))
            painter.fillRect(self.rect(), glow)

    def closeEvent(self, event: QCloseEvent) -> None:
        self.closed.emit()
