"""The font, icons and style sheet of the whole application."""

from functools import cache, lru_cache
from importlib.resources import files
from string import Template

from PySide6.QtCore import QByteArray, QObject, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QFont, QFontDatabase, QFontMetricsF, QIcon, QPainter, QPalette, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QApplication

from gmtool.ui.colors import THEMES, Colors

RESOURCES = files("gmtool.resources")
TEXT_SIZE = 13
REGULAR, SEMIBOLD, BOLD = 400, 600, 700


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


@cache
def icon_renderer(name: str, color: str) -> QSvgRenderer:
    drawing = (RESOURCES / "icons" / f"{name}.svg").read_bytes()
    return QSvgRenderer(QByteArray(drawing.replace(b"currentColor", color.encode())))


@cache
def icon_pixmap(name: str, color: str, size: int) -> QPixmap:
    pixmap = QPixmap(size, size)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        icon_renderer(name, color).render(painter, QRectF(0, 0, size, size))
    return pixmap


def icon(name: str, color: str = "", size: int = 64) -> QIcon:
    made = QIcon(icon_pixmap(name, color or colors().text, size))
    made.addPixmap(icon_pixmap(name, colors().line, size), QIcon.Mode.Disabled)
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


def apply_theme(name: str) -> None:
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    name = name if name in THEMES else "dark"
    if name == current.name:
        return
    if not current.name:
        for file in (RESOURCES / "fonts").iterdir():
            QFontDatabase.addApplicationFont(str(file))
        app.setStyle("Fusion")
        app.setFont(font())
        # A blinking cursor would repaint an idle window twice a second.
        app.setCursorFlashTime(0)
        app.setWindowIcon(icon("gmtool", size=128))
    current.name = name
    app.styleHints().setColorScheme(Qt.ColorScheme.Dark if name == "dark" else Qt.ColorScheme.Light)
    app.setPalette(_palette(colors()))
    sheet = Template((RESOURCES / "style" / "window.qss").read_text(encoding="utf-8"))
    app.setStyleSheet(sheet.substitute(colors()._asdict(), style=str(RESOURCES / "style").replace("\\", "/")))
    current.changed.emit()
