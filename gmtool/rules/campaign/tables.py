"""Rolling on random tables, whose results may hold dice and rolls on other tables."""

import re
from collections.abc import Iterator
from zlib import crc32

from msgspec.structs import replace

from gmtool.dice.amounts import Amount, Rolled, added_up, dice_of, parse_amount
from gmtool.dice.sources import DiceSource, RandomDice
from gmtool.dice.tables import DICE_IN_TEXT, read_table, totals_of
from gmtool.errors import Refusal
from gmtool.model.log import Entry
from gmtool.model.page import Page
from gmtool.model.scene import Total
from gmtool.model.session import Session
from gmtool.record import Change
from gmtool.rules.campaign.handouts import ShowText
from gmtool.rules.campaign.pages import SavePage
from gmtool.rules.campaign.read_aloud import as_spoken
from gmtool.rules.checks.plain_dice import show_total
from gmtool.rules.checks.tray import RevealCheck
from gmtool.rules.engine.links import LINK, link_key, links_in
from gmtool.rules.engine.play import Command, Play
from gmtool.rules.engine.records import by_id

MOST_ROLLS = 100
_OF_GAME = "game:"
# Dice, perhaps times a number; a link; or a button, which is left for the GM to play.
_ROLLED = re.compile(
    rf"(?P<tick>`?)(?P<dice>{DICE_IN_TEXT.pattern})(?: ?[x×*] ?(?P<times>[0-9]{{1,6}})\b)?(?P=tick)"
    rf"|{LINK.pattern}|`[^`]*`",
    re.IGNORECASE,
)


def tables_of(session: Session) -> list[Page]:
    """The campaign's, and then those of the game whose names it has not taken."""
    own = [page for page in session.pages if page.kind == "table"]
    taken = {link_key(page.name) for page in own}
    of_game = (one for one in session.ruleset.tables if link_key(one.name) not in taken)
    return own + [Page(_OF_GAME + one.name, one.name, one.text, "table") for one in of_game]


def _added_level(session: Session, page: Page) -> str:
    """The name of the tracker that a table of the game adds to its dice."""
    game = session.ruleset
    return next(
        (game.tracker(one.adds).name for one in game.tables if one.adds and _OF_GAME + one.name == page.id),
        "",
    )


def _by_name(session: Session) -> dict[str, Page]:
    return {link_key(table.name): table for table in tables_of(session)}


def table_faults(session: Session, table: Page) -> Iterator[str]:
    """Its own gaps and overlaps, and then any loop or fault in the tables that it rolls on."""
    yield from read_table(table.notes).faults
    tables, sound, ways = _by_name(session), {table.id}, [[table]]
    while ways:
        way = ways.pop()
        for key in dict.fromkeys(link_key(link["name"]) for link in links_in(way[-1].notes)):
            other = tables.get(key)
            if other and any(one.id == other.id for one in way):
                yield f"There is a loop: {' rolls on '.join(one.name for one in (*way, other))}."
            elif other and other.id not in sound:
                sound.add(other.id)
                yield from (
                    f"It rolls on {other.name}. {fault}" for fault in read_table(other.notes).faults[:1]
                )
                ways.append([*way, other])


def _result(session: Session, text: str, dice: DiceSource) -> str:
    tables, rolls = _by_name(session), 0

    def total(amount: int | Amount) -> int:
        nonlocal rolls
        if (rolls := rolls + 1) > MOST_ROLLS:
            raise Refusal(f"One result takes at most {MOST_ROLLS} further rolls.")
        return added_up(amount, iter(dice.roll(dice_of(amount)))).total

    def rolled(found: re.Match[str]) -> str:
        if found["dice"]:
            return str(total(parse_amount(found["dice"])) * int(found["times"] or 1))
        if found["name"] and (page := tables.get(link_key(found["name"]))):
            table = read_table(page.notes)
            return _ROLLED.sub(rolled, table.row(total(table.dice)).text)
        return found[0]

    return _ROLLED.sub(rolled, text)


class RollTable(Command, frozen=True):
    """The result is the GM's until it is shown. Real dice are typed only for the table's own roll."""

    table: str
    # What real dice came to.
    total: Change | None = None

    def apply(self, play: Play) -> str:
        page = by_id(tables_of(play.session), self.table, "table")
        if fault := next(table_faults(play.session, page), None):
            raise Refusal(f"{page.name} cannot be rolled. {fault}")
        table = read_table(page.notes)
        added = _added_level(play.session, page)
        if self.total is None and added:
            raise Refusal(f"{page.name} adds {added}, so say for whom: roll {page.name} for NAME.")
        if self.total is None:
            [rolled] = play.add_up(table.dice)
        elif (
            self.total in totals_of(table.dice)
            or self.total >= table.rows[-1].low > table.dice.high
            or (added and self.total > table.dice.high)
        ):
            rolled = Rolled(self.total, str(table.dice))
        else:
            raise Refusal(f"{page.name} is rolled with {table.dice}, which cannot give {self.total}.")
        dice = RandomDice(crc32(play.new_id().encode()))
        result = _result(play.session, table.row(rolled.total).text, dice)
        play.set(total=Total(rolled.total, rolled.text, page.name, result))
        play.has_happened = True
        play.log("roll", f"{page.name} {rolled.total}: {as_spoken(result)}", secret=True)
        return f"Roll {page.name}"


def logged_result(session: Session, entry: Entry) -> str:
    """A secret total or a table's result in the log, for the players. Never the table's name."""
    if entry.kind != "roll" or entry.check or not entry.secret:
        return ""
    starts = (rf"(?:^|: ){re.escape(table.name)} -?\d+: " for table in tables_of(session))
    found = re.search("|".join([r"^(?=Total -?\d+(?:, rolled |$))", *starts]), entry.text)
    return entry.text[found.end() :] if found else ""


class SaveTable(Command, frozen=True):
    """It takes the place of a table with the same name, and is refused if it could not be rolled."""

    name: str
    rows: str

    def apply(self, play: Play) -> str:
        old = next((one for one in play.session.pages if link_key(one.name) == link_key(self.name)), None)
        page = old if old and old.kind == "table" else Page(play.new_id(), self.name, kind="table")
        step = SavePage(page := replace(page, notes=self.rows)).apply(play)
        if fault := next(table_faults(play.session, page), None):
            raise Refusal(fault)
        return step


class RevealRoll(Command, frozen=True):
    """The latest roll: a table's result, plain dice or a check."""

    def apply(self, play: Play) -> str:
        if (total := play.session.total) is None:
            return RevealCheck().apply(play)
        if total.table:
            ShowText(as_spoken(total.result)).apply(play)
            return "Show the result to the players"
        show_total(play, total)
        return "Show the roll to the players"
