"""Where the user's data lives. GMTOOL_HOME, when set, is the one folder for all of it."""

import os
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QCoreApplication, QSettings, QStandardPaths

from gmtool.storage.disk import file_stem, unused_paths


def _home() -> Path | None:
    home = os.environ.get("GMTOOL_HOME")
    return Path(home).expanduser().resolve() if home else None


def _standard(location: QStandardPaths.StandardLocation) -> Path:
    return Path(QStandardPaths.writableLocation(location), "gmtool")


def sessions_folder() -> Path:
    home = _home()
    return home / "sessions" if home else _standard(QStandardPaths.StandardLocation.DocumentsLocation)


def data_folder() -> Path:
    """Local to this computer, so that sync clients leave locks and histories alone."""
    return _home() or _standard(QStandardPaths.StandardLocation.GenericDataLocation)


def locate_settings() -> None:
    """Call before the first QSettings is made."""
    QCoreApplication.setOrganizationName("gmtool")
    QCoreApplication.setApplicationName("gmtool")
    if home := _home():
        QSettings.setDefaultFormat(QSettings.Format.IniFormat)
        QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(home))


def new_session_path(title: str) -> Path:
    """A name is also taken by a session that has no file at present, and could be brought back."""
    from gmtool.storage.campaign_file import is_remembered

    with suppress(OSError):
        sessions_folder().mkdir(parents=True, exist_ok=True)
    paths = unused_paths(sessions_folder(), file_stem(title))
    return next(one for one in paths if not is_remembered(one, data_folder()))
