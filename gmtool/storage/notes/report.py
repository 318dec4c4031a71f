"""What came in, what did not, and why."""

from collections import Counter
from dataclasses import dataclass, field

from gmtool.rules.engine.wording import counted, series
from gmtool.storage.notes.note import PortableNote

# A file, and what there is to say of it.
ReportLines = list[tuple[str, str]]


@dataclass
class NotesReport:
    added: list[tuple[str, PortableNote]] = field(default_factory=list)
    updated: list[tuple[str, PortableNote]] = field(default_factory=list)
    same: int = 0
    # They differ from their files, and the campaign's version stays.
    kept: ReportLines = field(default_factory=list)
    left_out: ReportLines = field(default_factory=list)
    remarks: ReportLines = field(default_factory=list)
    # Some file was read in an encoding that is only a guess.
    is_guessed: bool = False

    @property
    def summary(self) -> str:
        kinds = Counter(note.kind for _, note in self.added)
        added = series(
            [counted(number, kind, "people" * (kind == "person")) for kind, number in kinds.items()]
        )
        counts = {
            "updated": len(self.updated),
            "here already": self.same,
            "kept as you have it here": len(self.kept),
            "left out": len(self.left_out),
        }
        rest = ", ".join(f"{number:,} {what}" for what, number in counts.items() if number)
        return f"{f'Added {added}' if added else 'Nothing is new'}. {rest}{'.' * bool(rest)}".strip()

    @property
    def sections(self) -> dict[str, ReportLines]:
        """What needs the GM's eye comes first."""
        came = {"Updated": self.updated, "Added": self.added}
        sections = {
            "Kept as it is here": self.kept,
            "Left out": self.left_out,
            "To check": self.remarks,
            **{
                title: [(path, f"The {one.kind} {one.name}") for path, one in notes]
                for title, notes in came.items()
            },
        }
        return {title: lines for title, lines in sections.items() if lines}
