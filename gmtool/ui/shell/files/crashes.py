"""A record of errors that nobody expected, for a bug report."""

import platform
import time
import traceback
from pathlib import Path

import PySide6

from gmtool import __version__
from gmtool.control.folders import data_folder
from gmtool.storage.disk import MB


def write_error_log(error: BaseException) -> Path | None:
    """None if it cannot be written."""
    path = data_folder() / "logs" / "errors.log"
    versions = f"gmtool {__version__}, PySide {PySide6.__version__}, Python {platform.python_version()}"
    heading = f"{time.strftime('%Y-%m-%d %H:%M:%S')}  {versions}, {platform.platform()}"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.exists() and path.stat().st_size > MB:
            path.replace(path.with_name("older errors.log"))
        with path.open("a", encoding="utf-8", errors="backslashreplace") as log:
            log.write(f"{heading}\n{''.join(traceback.format_exception(error))}\n")
    except OSError:
        return None
    return path
