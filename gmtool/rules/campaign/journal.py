"""The journal's lines. They are entries of the log, and the only ones that can be rewritten."""

from msgspec.structs import replace

from gmtool.errors import Refusal
from gmtool.model.log import Entry, Log
from gmtool.rules.campaign.log_search import entries_in, evening_span
from gmtool.rules.campaign.read_aloud import as_spoken
from gmtool.rules.campaign.story import follow_line
from gmtool.rules.engine.play import Command, Play
from gmtool.rules.engine.wording import Private, single_spaced

LONGEST_JOURNAL_LINE = 1000


def journal_lines(log: Log, evening: int) -> list[tuple[int, Entry]]:
    """Each with its place in the log."""
    return [(at, one) for at, one in entries_in(log, evening_span(log, evening)) if one.kind == "journal"]


def latest_line(log: Log) -> int:
    for at in reversed(range(len(log))):
        if log[at].kind == "journal":
            return at
    raise Refusal("The journal has no lines yet.")


def _worded(text: str) -> Private:
    """Of a link the players get only its label, and nothing of a comment."""
    if not 0 < len(text := single_spaced(text)) <= LONGEST_JOURNAL_LINE:
        raise Refusal(f"A line of the journal has 1 to {LONGEST_JOURNAL_LINE:,} characters.")
    return Private(text, single_spaced(as_spoken(text)))


def _line_at(log: Log, place: int) -> Entry:
    if not 0 <= place < len(log) or log[place].kind != "journal":
        raise Refusal("That line of the journal is no longer there.")
    return log[place]


def _rewrite(play: Play, place: int, line: Entry) -> None:
    log = play.session.log
    play.set(log=log.rewritten(place, line))
    follow_line(play, log[place], line)


class AddJournalLine(Command, frozen=True):
    text: str
    secret: bool = False

    def apply(self, play: Play) -> str:
        play.has_happened = True
        play.log("journal", _worded(self.text), secret=self.secret)
        return f"Add a {'private ' * self.secret}line to the journal"


class CorrectJournalLine(Command, frozen=True):
    place: int
    text: str
    secret: bool = False

    def apply(self, play: Play) -> str:
        log, (text, told) = play.session.log, _worded(self.text)
        secret = self.secret or not told
        public = told if told and not secret and told != text else ""
        line = replace(_line_at(log, self.place), text=text, secret=secret, public_text=public)
        _rewrite(play, self.place, line)
        return "Correct a line of the journal"


class RemoveJournalLine(Command, frozen=True):
    place: int

    def apply(self, play: Play) -> str:
        log = play.session.log
        # It keeps its place, by which later entries are known.
        gap = replace(_line_at(log, self.place), kind="scene", text="(removed)", secret=True, public_text="")
        _rewrite(play, self.place, gap)
        return "Remove a line of the journal"
