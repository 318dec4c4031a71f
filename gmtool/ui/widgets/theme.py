"""The font, icons and style sheet of the whole application."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, lru_cache
from importlib.resources import files
from string import Template

from PySide6.QtCore import QByteArray, QObject, QRectF, QSettings, Qt, Signal
from PySide6.QtGui import QColor, QFont, QFontDatabase, QFontMetricsF, QIcon, QPainter, QPalette, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QApplication

from gmtool.ui.widgets.colors import THEMES, Colors

RESOURCES = files("gmtool.resources")
SETTING = "view/theme"
TEXT_SIZE = 13
REGULAR, SEMIBOLD, BOLD = 400, 600, 700
# Enough for a button at 300% scale.
_ICON_SIDE = 48


class _Theme(QObject):
    changed = Signal()
    name = ""


current = _Theme()


def colors() -> Colors:
    return THEMES[current.name or "dark"]


@lru_cache(maxsize=512)
def font(size: int = TEXT_SIZE, weight: int = REGULAR) -> QFont:
    """Shared: copy it before changing it."""
    made = QFont("Inter")
    made.setPixelSize(max(1, size))
    made.setWeight(QFont.Weight(weight))
    made.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)
    return made


@lru_cache(maxsize=512)
def metrics(size: int = TEXT_SIZE, weight: int = REGULAR) -> QFontMetricsF:
    return QFontMetricsF(font(size, weight))


def load_font() -> None:
    for file in (RESOURCES / "fonts").iterdir():
        QFontDatabase.addApplicationFont(str(file))


@cache
def _drawing(name: str) -> QSvgRenderer:
    return QSvgRenderer(QByteArray((RESOURCES / "icons" / f"{name}.svg").read_bytes()))


@lru_cache(maxsize=512)
def drawn(name: str, side: int) -> QPixmap:
    """An icon in its own colors."""
    pixmap = QPixmap(side, side)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        _drawing(name).render(painter, QRectF(0, 0, side, side))
    return pixmap


@lru_cache(maxsize=512)
def tinted(name: str, side: int, color: str) -> QPixmap:
    pixmap = drawn(name, side).copy()
    with QPainter(pixmap) as painter:
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceIn)
        painter.fillRect(pixmap.rect(), QColor(color))
    return pixmap


def icon(name: str) -> QIcon:
    made = QIcon(tinted(name, _ICON_SIDE, colors().text))
    made.addPixmap(tinted(name, _ICON_SIDE, colors().line), QIcon.Mode.Disabled)
    return made


def _palette(palette: Colors) -> QPalette:
    made, role = QPalette(QColor(palette.control), QColor(palette.panel)), QPalette.ColorRole
    for color, roles in {
        palette.text: (role.WindowText, role.Text, role.ButtonText, role.ToolTipText),
        palette.window: (role.Base,),
        palette.card: (role.AlternateBase, role.ToolTipBase),
        palette.muted: (role.PlaceholderText,),
        palette.accent_fill: (role.Highlight, role.Accent),
        palette.on_accent: (role.HighlightedText,),
        palette.info: (role.Link,),
    }.items():
        for one in roles:
            made.setColor(one, QColor(color))
    return made


def application() -> QApplication:
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    return app


def _choose(name: str) -> None:
    app = application()
    if not current.name:
        load_font()
        app.setStyle("Fusion")
        app.setFont(font())
        # A blinking cursor would repaint an idle window twice a second.
        app.setCursorFlashTime(0)
        app.setWindowIcon(QIcon(drawn("gmtool", 128)))
    current.name = name
    app.styleHints().setColorScheme(Qt.ColorScheme.Dark if name == "dark" else Qt.ColorScheme.Light)
    app.setPalette(_palette(colors()))
    current.changed.emit()


def _set_style_sheet() -> None:
    sheet = Template((RESOURCES / "style" / "window.qss").read_text(encoding="utf-8"))
    folder = str(RESOURCES / "style").replace("\\", "/")
    application().setStyleSheet(sheet.substitute(colors()._asdict(), style=folder))
    # On Windows and macOS, a style sheet brings back the system's fonts for lists, menus and more.
    application().setFont(font())


@contextmanager
def applying(name: str = "") -> Iterator[None]:
    """With no name, the GM's choice. The style sheet comes last, as widgets build faster without it."""
    name = name or str(QSettings().value(SETTING))
    name = name if name in THEMES else "dark"
    if name == current.name:
        yield
        return
    _choose(name)
    try:
        yield
    finally:
        _set_style_sheet()


def apply_theme(name: str = "") -> None:
    with applying(name):
        pass
