"""The Windows package: two programs in one folder, wrapped in an NSIS installer."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

from gmtool import __version__
from layout import ARTWORK, COPYRIGHT, FROZEN, PACKAGING, RUNTIME_FOLDER, package_path

FOLDER = FROZEN / "gmtool"
CONSOLE_TWIN = "gmtool-console"
LARGEST_INSTALLER = 45_000_000


def numeric_version(version: str) -> tuple[int, ...]:
    """Windows wants exactly four numbers, with no "rc1"."""
    numbers = [int(part) for part in re.split(r"[^\d.]", version)[0].split(".") if part]
    return (*numbers, 0, 0, 0)[:4]


def version_resource() -> Any:
    from PyInstaller.utils.win32 import versioninfo as info

    texts = {
        "CompanyName": "The gmtool authors",
        "FileDescription": "gmtool",
        "FileVersion": __version__,
        "LegalCopyright": COPYRIGHT,
        "ProductName": "gmtool",
        "ProductVersion": __version__,
    }
    english_unicode = info.StringTable("040904B0", [info.StringStruct(*text) for text in texts.items()])
    return info.VSVersionInfo(
        info.FixedFileInfo(filevers=numeric_version(__version__), prodvers=numeric_version(__version__)),
        [
            info.StringFileInfo([english_unicode]),
            info.VarFileInfo([info.VarStruct("Translation", [1033, 1200])]),
        ],
    )


def finish(notices: str) -> list[Path]:
    """Completes the frozen folder, and returns its programs, the one that prints first."""
    (FOLDER / "LICENSES.txt").write_text(notices, encoding="utf-8")
    # A Windows program either opens a console or cannot print to one. A terminal prefers .com to .exe,
    # so typing `gmtool` runs the twin that prints, while shortcuts run the one without a console.
    return [(FOLDER / f"{CONSOLE_TWIN}.exe").replace(FOLDER / "gmtool.com"), FOLDER / "gmtool.exe"]


def wrap() -> Path:
    makensis = shutil.which("makensis") or shutil.which(
        os.path.expandvars(r"%ProgramFiles(x86)%\NSIS\makensis.exe")
    )
    if makensis is None:
        sys.exit("Making the installer needs NSIS 3: `winget install NSIS.NSIS` or `apt install nsis`.")
    installer = package_path("windows-x64-setup.exe")
    values = {
        # NSIS for Windows makes only 32-bit installers, which install 64-bit programs just as well.
        "TARGET": "x86-unicode" if sys.platform == "win32" else "amd64-unicode",
        "VERSION": __version__,
        "NUMERIC_VERSION": ".".join(map(str, numeric_version(__version__))),
        "COPYRIGHT": COPYRIGHT,
        "FOLDER": FOLDER,
        "RUNTIME_FOLDER": RUNTIME_FOLDER,
        "KILOBYTES": sum(file.stat().st_size for file in FOLDER.rglob("*")) // 1024,
        "ARTWORK": ARTWORK,
        "OUTPUT": installer,
    }
    defines = [f"-D{name}={value}" for name, value in values.items()]
    subprocess.run([makensis, "-V2", *defines, PACKAGING / "windows" / "installer.nsi"], check=True)
    if installer.stat().st_size > LARGEST_INSTALLER:
        sys.exit(f"{installer} is over {LARGEST_INSTALLER:,} bytes. See what pruning.py has let through.")
    return installer
