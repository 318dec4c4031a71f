"""Decides which of the files that PyInstaller collected are shipped."""

import re
from collections.abc import Callable, Iterable
from pathlib import PurePosixPath

# One file: its place in the bundle, where it comes from, and its kind.
Entry = tuple[str, str, str]

UNUSED_MODULES = [
    "PySide6.QtNetwork",
    "PySide6.QtPrintSupport",
    "PySide6.QtUiTools",
    "pyqtgraph.examples",
    "pyqtgraph.jupyter",
    "pyqtgraph.opengl",
    "numpy.f2py",
    # Pillow only reads and writes images here. Its fonts alone would add 2 MB.
    "PIL._imagingft",
    "PIL._imagingtk",
    "PIL.ImageQt",
    "PIL.ImageTk",
    "setuptools",
    "tkinter",
    "readline",
    "curses",
    "_bz2",
    "_lzma",
    # Both bring OpenSSL. Without them, hashlib uses Python's own hashes.
    "_ssl",
    "_hashlib",
]

QT_PLUGINS = {
    "platforms": {"qwindows", "qcocoa", "qxcb", "qoffscreen"},
    "imageformats": {"qjpeg", "qsvg"},
    "iconengines": {"qsvgicon"},
    "styles": {"qmodernwindowsstyle", "qmacstyle"},
    "platformthemes": {"qxdgdesktopportal"},
    "platforminputcontexts": {"composeplatforminputcontextplugin", "ibusplatforminputcontextplugin"},
}

# A Linux desktop's own libraries suit its drivers and fonts better than copies from the build machine.
# These are the exceptions: often not installed, or not the same version everywhere.
LINUX_LIBRARIES = [
    "libxcb-cursor.*",
    "libxcb-icccm.*",
    "libxcb-image.*",
    "libxcb-keysyms.*",
    "libxcb-render-util.*",
    "libxcb-shape.*",
    "libxcb-util.*",
    "libxcb-xkb.*",
    "libxkbcommon*",
    "libffi.*",
    "libsqlite3.*",
]

QT_LIBRARY = re.compile(r"(?:^|/)(?:libQt6(\w+)\.so|Qt6(\w+)\.dll|Qt(\w+)(?:\.framework|$))")


def qt_library(path: str) -> str | None:
    """The Qt library that a file is, or is part of, by the same name on every system: Core, Gui, ..."""
    found = QT_LIBRARY.search(path.replace("\\", "/"))
    return "".join(found.groups("")) if found else None


def is_wanted(destination: str) -> bool:
    path = PurePosixPath(destination.replace("\\", "/"))
    if path.parts[0] == "PySide6":
        if "plugins" in path.parts:
            return path.stem.removeprefix("lib") in QT_PLUGINS.get(path.parent.name, ())
        return "translations" not in path.parts and path.name != "opengl32sw.dll"
    # The charts use none of these color maps, and they have licences of their own.
    if path.is_relative_to("pyqtgraph/colors/maps"):
        return False
    # Windows 10 has the C runtime built in, and ignores a program's own copy.
    return not path.name.lower().startswith(("api-ms-win-", "ucrtbase."))


def linked_qt_libraries(binaries: list[Entry], links_of: Callable[[str], Iterable[str]]) -> set[str]:
    """The Qt libraries that the Python modules and plug-ins link to, directly or through each other."""
    files = [(place, source) for place, source, kind in binaries if kind != "SYMLINK"]
    sources = {qt_library(place): source for place, source in files}
    waiting = [source for place, source in files if place.startswith("PySide6") and not qt_library(place)]
    linked: set[str] = set()
    while waiting:
        for library in map(qt_library, links_of(waiting.pop())):
            if library and library not in linked:
                linked.add(library)
                waiting.append(sources[library])
    return linked


def prune(
    binaries: list[Entry], data: list[Entry], links_of: Callable[[str], Iterable[str]]
) -> tuple[list[Entry], list[Entry]]:
    linked = linked_qt_libraries([entry for entry in binaries if is_wanted(entry[0])], links_of)

    def kept(entries: list[Entry]) -> list[Entry]:
        return [entry for entry in entries if is_wanted(entry[0]) and qt_library(entry[0]) in {None, *linked}]

    return kept(binaries), kept(data)
