"""The base of every frozen record, and the ranges of their numbers."""

from typing import Annotated

from msgspec import Meta, Struct

LARGEST = 9999
MOST_DICE = 100
# For what is only counted, such as money.
LARGEST_TALLY = 9_999_999

Count = Annotated[int, Meta(ge=0, le=LARGEST)]
Tally = Annotated[int, Meta(ge=0, le=LARGEST_TALLY)]
TallyChange = Annotated[int, Meta(ge=-LARGEST_TALLY, le=LARGEST_TALLY)]
Positive = Annotated[int, Meta(ge=1, le=LARGEST)]
Change = Annotated[int, Meta(ge=-LARGEST, le=LARGEST)]
DiceCount = Annotated[int, Meta(ge=0, le=MOST_DICE)]
Title = Annotated[str, Meta(min_length=1, max_length=80)]
Index = Annotated[int, Meta(ge=0)]
# Of a die that scores successes.
MOST_FACES = 20
Face = Annotated[int, Meta(ge=1, le=MOST_FACES)]


class Record(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True, gc=False):
    """Saved files leave defaults out, so changing a default changes the format.

    Records never form cycles; keeping them from the collector keeps a long log free of pauses.
    """
