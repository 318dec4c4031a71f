"""Where the build puts things, and what the packages are called."""

from pathlib import Path

from dev import ROOT
from gmtool import __version__

PACKAGING = ROOT / "packaging"
BUILD = ROOT / "build"
ARTWORK = BUILD / "artwork"
FROZEN = BUILD / "frozen"
DIST = ROOT / "dist"

# The Windows uninstaller deletes this folder whole, so it has a name that nothing else would.
RUNTIME_FOLDER = "gmtool-runtime"
COPYRIGHT = "Copyright © the gmtool authors. MIT licence."


def package_path(ending: str) -> Path:
    DIST.mkdir(exist_ok=True)
    return DIST / f"gmtool-{__version__}-{ending}"
