"""Text that stands on its own, and belongs to no scene or person."""

from typing import Literal

from gmtool.record import Index, Record

PageKind = Literal["note", "table", "journal"]


class Page(Record, frozen=True):
    """Its `notes` are Markdown. Those of a table are its rows."""

    id: str
    name: str
    notes: str = ""
    kind: PageKind = "note"
    # The evening that a page of the journal tells of.
    evening: Index = 0
    # That evening's story as it stood when the GM took it up to edit.
    made_from: str = ""
