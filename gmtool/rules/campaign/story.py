"""Last time: an evening's story in Markdown, made only from what the players were told."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain

from msgspec.structs import replace

from gmtool.errors import Refusal
from gmtool.model.log import Entry, Log, Milestone
from gmtool.model.page import Page
from gmtool.model.session import Session
from gmtool.rules.campaign.handouts import LONGEST_SHOWN_TEXT, ShowText
from gmtool.rules.campaign.log_search import entries_in, evening_span, evening_starts
from gmtool.rules.campaign.read_aloud import as_spoken, commented_out
from gmtool.rules.engine.edits import merged_text
from gmtool.rules.engine.links import free_name
from gmtool.rules.engine.play import Command, Play
from gmtool.rules.engine.records import names_of, with_record
from gmtool.rules.engine.told import scene_title, told_to_players
from gmtool.rules.engine.wording import folded, quantity_text, series

_MOST_LOOT, _MOST_EVENINGS_BACK = 12, 1000


def _entries(log: Log, evening: int) -> Iterator[Entry]:
    return (entry for _, entry in entries_in(log, evening_span(log, evening)))


def _spoils(milestones: Iterable[Milestone]) -> Iterator[str]:
    loot, gains = Counter[str](), Counter[tuple[str, str]]()
    for one in milestones:
        if one.kind == "loot":
            loot[one.text] += one.amount
        elif one.kind == "gain":
            gains[one.text, one.about] += one.amount
    if things := [quantity_text(name, count) for name, count in (+loot).items()]:
        yield f"Loot: {series(things, _MOST_LOOT)}."
    alike: dict[str, list[str]] = {}
    for (tracker, who), amount in (+gains).items():
        alike.setdefault(f"{amount:,} {tracker}", []).append(who)
    for gain, names in alike.items():
        yield f"{series(names, 8)}{' each' * (len(names) > 1)} gained {gain}."


def made_story(log: Log, evening: int, blackout: int = 0) -> str:
    """Each thing has a line of its own, so that an edit and later play can be merged."""
    told = list(told_to_players(_entries(log, evening), blackout))
    milestones = [one for entry, _ in told for one in entry.milestones]
    latest = {one.about: one for one in milestones if one.kind == "event"}
    lines: list[str] = []
    for entry, text in told:
        if entry.kind == "journal":
            lines.append(f"- {text}")
        elif (title := scene_title(entry, text)) and lines[-1:] != [f"## {title}"]:
            lines.append(f"## {title}")
        lines += (f"- {one.text}" for one in entry.milestones if one.text and latest.get(one.about) is one)
    if spoils := [f"- {line}" for line in _spoils(milestones)]:
        lines += ["## Spoils", *spoils]
    return "\n".join(f"\n{line}" if line.startswith("#") else line for line in lines).strip()


def edited_story(session: Session, evening: int) -> Page | None:
    return next((page for page in session.pages if page.kind == "journal" and page.evening == evening), None)


def story(session: Session, evening: int, blackout: int = 0) -> str:
    """The GM's edit is kept. What has happened since comes in, and a line that was taken back goes."""
    made, page = made_story(session.log, evening, blackout), edited_story(session, evening)
    return merged_text(page.made_from, page.notes, made).strip() if page else made


def _long_words(*lines: str) -> set[str]:
    return set(re.findall(r"\w{4,}", folded(" ".join(lines))))


def _rewordings(made: list[str], told: list[str], line: str) -> set[int]:
    """The GM's own lines that stand in the place of a made one, or have a word that only it has."""
    from difflib import SequenceMatcher

    telltale = _long_words(line) - _long_words(*(one for one in made if one != line))
    found = {at for at, one in enumerate(told) if telltale & _long_words(one)}
    for tag, first, last, since, until in SequenceMatcher(None, made, told, autojunk=False).get_opcodes():
        if tag == "replace" and line in made[first:last]:
            found.update(range(since, until))
    return {at for at in found if told[at] not in made}


def follow_line(play: Play, old: Entry, new: Entry) -> None:
    """A line of the journal has just been rewritten. What it told must not live on in a story."""
    if not old.for_players or old.for_players == new.for_players:
        return
    before, evening, line = play.before, old.evening, f"- {old.for_players}"
    told = story(before, evening, play.blackout)
    if (page := edited_story(before, evening)) and line not in (lines := told.split("\n")):
        made = made_story(before.log, evening, play.blackout)
        withheld = commented_out(told, _rewordings(made.split("\n"), lines, line))
        if withheld != told and new.for_players:
            play.warnings.append(f"You have retold this line in {page.name}. Correct it there too.")
        elif withheld != told:
            play.set(pages=with_record(before.pages, replace(page, notes=withheld, made_from=made)))
            play.warnings.append(
                f"You had retold this line in {page.name}. That passage is now a %%comment%%, for you alone."
            )
    if before.scene.shown_text == shown_story(told):
        text = story(play.session, evening, play.blackout)
        play.set_scene(shown_text=shown_story(text)[:LONGEST_SHOWN_TEXT] if as_spoken(text) else "")


def _was_played(session: Session, evening: int) -> bool:
    """Preparing, and handing out XP the next day, make evenings of the log too."""
    entries = _entries(session.log, evening)
    return any(one.kind in ("roll", "fight", "journal") and not one.secret for one in entries) or bool(
        edited_story(session, evening)
    )


def journal_evenings(session: Session) -> list[Entry]:
    """The first entry of each evening that has something in the journal, the latest first."""
    return [
        start
        for start in evening_starts(session.log)
        if _was_played(session, start.evening)
        or any(
            one.kind == "journal" or one.milestones or scene_title(one, one.for_players or "")
            for one in _entries(session.log, start.evening)
        )
    ]


def last_evening(session: Session, tonight: int = 0) -> int:
    """The latest that was played, or failing that has a story. `tonight` counts only if there is no other."""
    latest = session.log[-1].evening if session.log.pages else 1
    earlier = [one for one in range(latest, max(0, latest - _MOST_EVENINGS_BACK), -1) if one != tonight]
    played = (one for one in earlier if _was_played(session, one))
    told = (one for one in (tonight, *earlier) if made_story(session.log, one))
    return next(chain(played, told), latest)


def shown_story(text: str) -> str:
    """As the table screen gets it."""
    return f"Last time\n\n{as_spoken(text)}".replace("\n- ", "\n• ")


class EditStory(Command, frozen=True):
    """Make it a page that can be typed in, or bring that page up to date."""

    evening: int

    def apply(self, play: Play) -> str:
        session, evening = play.session, self.evening
        if not evening_span(session.log, evening):
            raise Refusal(f"The log has no evening {evening}.")
        name = free_name(f"Evening {evening}", names_of(session.pages))
        page = edited_story(session, evening) or Page(play.new_id(), name, kind="journal", evening=evening)
        made = made_story(session.log, evening, play.blackout)
        page = replace(page, notes=story(session, evening, play.blackout), made_from=made)
        play.set(pages=with_record(session.pages, page))
        return f"Edit the story of evening {evening}"


class ShowStory(Command, frozen=True):
    """With no evening, that of last time."""

    evening: int = 0

    def apply(self, play: Play) -> str:
        evening = self.evening or last_evening(play.session, play.evening)
        if not as_spoken(text := story(play.session, evening, play.blackout)):
            raise Refusal(
                f"There is nothing to tell of evening {evening}. Write it in Prepare, under Journal."
            )
        ShowText(shown_story(text)).apply(play)
        return "Show Last time"
