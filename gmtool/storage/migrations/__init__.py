"""The numbered steps that bring an older session file up to date."""

from collections.abc import Callable
from typing import Any


def _from_format_1(session: dict[str, Any]) -> None:
    from gmtool.storage.migrations.format_1 import from_format_1

    from_format_1(session)


# Under the version that it starts from, each step changes the plain JSON of a session in place.
# A new step needs a fixture of the new version in tests/storage/fixtures, and a new schema.
STEPS: dict[int, Callable[[dict[str, Any]], None]] = {1: _from_format_1}


def current_version() -> int:
    return len(STEPS) + 1


def migrate(session: dict[str, Any], version: int) -> None:
    for step in range(version, current_version()):
        STEPS[step](session)
