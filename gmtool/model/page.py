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


class Origin(Record, frozen=True):
    """What an imported file became, so that importing it again can tell who has changed what."""

    record: str
    # A checksum of each part, as it came in.
    checksums: str
    # The mark that the file had, if gmtool exported it.
    mark: str = ""
