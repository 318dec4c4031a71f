"""The Linux package: the frozen folder in an archive, with a desktop entry."""

import platform
import shutil
import tarfile
from pathlib import Path

from artwork import ICON
from layout import FROZEN, PACKAGING, package_path

FOLDER = FROZEN / "gmtool"


def finish(notices: str) -> list[Path]:
    (FOLDER / "LICENSES.txt").write_text(notices, encoding="utf-8")
    for file in (ICON, *(PACKAGING / "linux").iterdir()):
        shutil.copy(file, FOLDER)
    return [FOLDER / "gmtool"]


def wrap() -> Path:
    archive = package_path(f"linux-{platform.machine()}.tar.gz")
    with tarfile.open(archive, "w:gz", compresslevel=6) as tar:
        tar.add(FOLDER, FOLDER.name)
    return archive
