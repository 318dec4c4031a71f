"""What Linux must provide to run or package gmtool. Installs it where allowed, and otherwise says how."""

# Keeps this file loadable by a Python that is too old, so that dev.py can say so.
from __future__ import annotations

import ctypes
import importlib.util
import os
import shlex
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path
from typing import NamedTuple


class Packages(NamedTuple):
    """What each package manager calls the same thing. dnf and zypper find a library by its file name."""

    apt: str
    pacman: str


DRAWING = {
    "libEGL.so.1": Packages("libegl1", "libglvnd"),
    "libGL.so.1": Packages("libgl1", "libglvnd"),
    "libdbus-1.so.3": Packages("libdbus-1-3", "dbus"),
    "libfontconfig.so.1": Packages("libfontconfig1", "fontconfig"),
    "libglib-2.0.so.0": Packages("libglib2.0-0", "glib2"),
    "libxkbcommon.so.0": Packages("libxkbcommon0", "libxkbcommon"),
}
WINDOW = {
    "libSM.so.6": Packages("libsm6", "libsm"),
    "libxcb-cursor.so.0": Packages("libxcb-cursor0", "xcb-util-cursor"),
    "libxcb-icccm.so.4": Packages("libxcb-icccm4", "xcb-util-wm"),
    "libxcb-image.so.0": Packages("libxcb-image0", "xcb-util-image"),
    "libxcb-keysyms.so.1": Packages("libxcb-keysyms1", "xcb-util-keysyms"),
    "libxcb-randr.so.0": Packages("libxcb-randr0", "libxcb"),
    "libxcb-render-util.so.0": Packages("libxcb-render-util0", "xcb-util-renderutil"),
    "libxcb-shape.so.0": Packages("libxcb-shape0", "libxcb"),
    "libxkbcommon-x11.so.0": Packages("libxkbcommon-x11-0", "libxkbcommon-x11"),
}
PYTHON = f"python{sys.version_info.major}.{sys.version_info.minor}"


def is_present(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def apt_commands(packages: list[str]) -> list[list[str]]:
    return [["apt-get", "update"], ["apt-get", "install", "-y", "--no-install-recommends", *packages]]


def install_commands(libraries: list[str]) -> list[list[str]]:
    """The commands that install these libraries here; none if the package manager is not a known one."""
    packages = [(DRAWING | WINDOW)[library] for library in libraries]
    if shutil.which("apt-get"):
        return apt_commands([package.apt for package in packages])
    if shutil.which("pacman"):
        return [["pacman", "-S", "--needed", "--noconfirm", *sorted({p.pacman for p in packages})]]
    for manager in ("dnf", "zypper"):
        if shutil.which(manager):
            return [[manager, "install", "-y", *(f"{library}()(64bit)" for library in libraries)]]
    return []


def administrator_prefix() -> list[str] | None:
    """What to put before a command to run it as root without asking for a password, if anything will."""
    if os.geteuid() == 0:
        return []
    if shutil.which("sudo") and subprocess.run(["sudo", "-n", "true"], capture_output=True).returncode == 0:
        return ["sudo", "-n"]
    return None


def install_or_exit(missing: list[str], commands: list[list[str]]) -> None:
    names = ", ".join(missing)
    if not commands:
        sys.exit(f"gmtool needs {names}. Install them with your package manager, then try again.")
    prefix = administrator_prefix()
    if prefix is not None:
        print(f"Installing {names}.", flush=True)
        # Only the last result counts: one unreachable package source fails an update but not the install.
        if [subprocess.call([*prefix, *command]) for command in commands][-1] == 0:
            return
    line = " && ".join(shlex.join(["sudo", *command]) for command in commands)
    sys.exit(f"gmtool needs {names}. Run this line, then try again:\n\n    {line}\n")


def require_qt(*, window: bool) -> None:
    if sys.platform != "linux":
        return
    needed = DRAWING | WINDOW if window else DRAWING
    if missing := [library for library in needed if not is_present(library)]:
        install_or_exit(missing, install_commands(missing))


def require_from_apt(package: str, *, present: object) -> None:
    if not present and shutil.which("apt-get"):
        install_or_exit([package], apt_commands([package]))


def require_venv() -> None:
    """Debian and Ubuntu leave the part of Python that makes environments out of the basic install."""
    require_from_apt(f"{PYTHON}-venv", present=importlib.util.find_spec("ensurepip"))


def require_freezing_tools() -> None:
    """PyInstaller needs objdump, and Python as a shared library. A basic Debian has neither."""
    if sys.platform != "linux":
        return
    require_from_apt("binutils", present=shutil.which("objdump"))
    if sys.base_prefix == "/usr":
        library = Path(*sysconfig.get_config_vars("LIBDIR", "INSTSONAME"))
        require_from_apt(f"lib{PYTHON}", present=library.exists())
