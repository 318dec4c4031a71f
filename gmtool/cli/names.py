"""A name that is given as an argument."""

from typing import Any

from gmtool.errors import Refusal
from gmtool.phrases.names import Name, Names
from gmtool.rules.engine.wording import one_of


def called(typed: str, names: list[Name], what: str) -> Any:
    """Names are matched as in the command bar."""
    found = Names(names).fitting(" ".join(typed.split()))
    best = [name for fit, name in found if fit == found[0][0]]
    if len(best) == 1:
        return best[0].value
    if best:
        raise Refusal(f"“{typed}” could be {one_of([name.label for name in best])}.")
    known = f"Choose {one_of([name.label for name in names])}." if names else "There are none."
    raise Refusal(f"No {what} is called “{typed}”. {known}")
