"""The log's times, in the computer's time zone."""

from PySide6.QtCore import QDateTime

from gmtool.model.log import Entry


def time_of(entry: Entry, pattern: str = "HH:mm") -> str:
    return QDateTime.fromSecsSinceEpoch(entry.at).toString(pattern)


def moment_text(at: int) -> str:
    return QDateTime.fromSecsSinceEpoch(at).toString("d MMM yyyy, HH:mm")


def evening_name(entry: Entry) -> str:
    return f"Evening {entry.evening}, {time_of(entry, 'd MMM yyyy')}"
