"""An evening's recap: its story, or every event. The players' is made only from what they were shown."""

import re
import time
from typing import Literal, NamedTuple

from gmtool.model.log import Entry
from gmtool.model.session import Session
from gmtool.rules.campaign.log_search import evening_span
from gmtool.rules.campaign.markdown import Span, blocks_of
from gmtool.rules.campaign.read_aloud import as_spoken, spoken_spans, without_asides
from gmtool.rules.campaign.story import story
from gmtool.rules.engine.told import scene_title, told_to_players
from gmtool.rules.engine.wording import single_spaced

TALLY_TITLES = ("Character", "Rolls", "Pushes", "Successes", "Best roll")
LineStyle = Literal["scene", "turning point", "event", "paragraph"]
_STYLES: dict[str, LineStyle] = {"heading": "scene", "item": "event"}


class Evening(NamedTuple):
    number: int
    began: int
    entries: int


class RecapLine(NamedTuple):
    time: str
    text: str
    style: LineStyle
    secret: bool
    # The same text, where the GM may have put parts of it in bold or italics.
    spans: tuple[Span, ...] = ()


class Recap(NamedTuple):
    title: str
    subtitle: str
    # A row of titles, then a row for each character who rolled.
    tally: list[tuple[str, ...]]
    lines: list[RecapLine]
    # Those to set in bold.
    names: list[str]


def day_text(at: float) -> str:
    day = time.localtime(at)
    return time.strftime(f"%A {day.tm_mday} %B %Y", day)


def time_text(at: float) -> str:
    return time.strftime("%H:%M", time.localtime(at))


def evenings(session: Session) -> list[Evening]:
    """The latest first."""
    began: dict[int, int] = {}
    entries: dict[int, int] = {}
    for entry in session.log:
        began.setdefault(entry.evening, entry.at)
        entries[entry.evening] = entries.get(entry.evening, 0) + 1
    return [Evening(number, began[number], entries[number]) for number in reversed(began)]


def _line(entry: Entry, text: str) -> RecapLine:
    if title := scene_title(entry, text):
        return RecapLine(time_text(entry.at), title, "scene", entry.secret)
    turning = entry.kind == "time" or (entry.kind == "fight" and not entry.creatures and not entry.secret)
    return RecapLine(time_text(entry.at), text, "turning point" if turning else "event", entry.secret)


def _tally(session: Session, entries: list[Entry]) -> list[tuple[str, ...]]:
    # A push logs its check again, and the last word counts.
    checks = {entry.check.id: entry.check for entry in entries if entry.check}
    rolls = [roll for check in checks.values() for roll in check.rolls]
    rows: list[tuple[str, ...]] = []
    for character in session.characters:
        if own := [roll for roll in rolls if roll.side.actor == character.id]:
            successes = [roll.successes for roll in own]
            numbers = (len(own), sum(roll.pushed for roll in own), sum(successes), max(successes))
            rows.append((character.name, *map(str, numbers)))
    table = [TALLY_TITLES, *rows] if rows else []
    return table if session.ruleset.push else [row[:2] + row[3:] for row in table]


def recap(session: Session, evening: int, for_players: bool, blackout: int = 0) -> Recap:
    """`blackout` is the start of the one that is still going on."""
    everything = [entry for entry in session.log if entry.evening == evening]
    told = list(
        told_to_players(everything, blackout) if for_players else ((one, one.text) for one in everything)
    )
    entries = [entry for entry, _ in told]
    day = [day_text(entries[0].at)] if entries else []
    subtitle = " · ".join(
        [session.ruleset.name, *day, "Recap" if for_players else "GM's recap, with secrets"]
    )
    lines, names = [_line(*one) for one in told], [character.name for character in session.party]
    return Recap(session.title, subtitle, _tally(session, entries), lines, names)


def story_recap(session: Session, evening: int, blackout: int = 0) -> Recap:
    """Last time, for the players. Its lines have no times."""
    lines = [
        RecapLine("", text, _STYLES.get(block.kind, "paragraph"), False, tuple(spoken_spans(block.text)))
        for _, block in blocks_of(without_asides(story(session, evening, blackout)))
        if (text := as_spoken(block.text))
    ]
    day = [day_text(session.log[at].at) for at in evening_span(session.log, evening)[:1]]
    subtitle = " · ".join([session.ruleset.name, *day, "Last time"])
    return Recap(session.title, subtitle, [], lines, [character.name for character in session.party])


def _escaped(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>#|&~$]", r"\\\g<0>", text)


def _plain(text: str) -> str:
    return _escaped(single_spaced(text))


def _marked(span: Span) -> str:
    """A mark has to touch its words, on each line."""
    mark = "**" * ("b" in span.style) + "*" * ("i" in span.style)
    return re.sub(r"\S(.*\S)?", lambda words: mark + words[0] + mark, _escaped(span.text))


def recap_markdown(recap: Recap) -> bytes:
    lines = [f"# {_plain(recap.title)}", "", _plain(recap.subtitle), ""]
    if recap.tally:
        rows = [f"| {' | '.join(map(_plain, row))} |" for row in recap.tally]
        lines += [rows[0], "|---|" + "--:|" * (len(recap.tally[0]) - 1), *rows[1:], ""]
    for line in recap.lines:
        marked = "".join(map(_marked, line.spans or [Span(line.text)])).strip()
        text = single_spaced(marked)
        if line.style == "scene":
            lines += ["", f"## {text}", ""]
        elif line.style == "paragraph":
            lines += ["", "  \n".join(map(single_spaced, marked.splitlines())), ""]
        else:
            text = f"**{text}**" if line.style == "turning point" else text
            lines.append(" ".join(filter(None, ("-", line.time, "*(secret)*" * line.secret, text))))
    if not recap.lines:
        lines.append("Nothing to tell.")
    return (re.sub("\n{3,}", "\n\n", "\n".join(lines)).rstrip() + "\n").encode()
