"""The game's own tables, rolled for a creature: after a bane, on going out, or when the GM says so."""

from msgspec.structs import replace

from gmtool.dice.amounts import added_up, dice_of
from gmtool.dice.tables import read_table
from gmtool.errors import Refusal
from gmtool.model.check import TableResult
from gmtool.model.creature import Foe
from gmtool.model.ruleset import GameTable, Ruleset
from gmtool.record import LARGEST, Index, Record
from gmtool.rules.creatures.standing import bearer_of
from gmtool.rules.engine.play import DueCommand, Play
from gmtool.rules.engine.wording import Private, for_gm


class TableRoll(Record, frozen=True):
    table: str
    creature: str
    secret: bool = False
    # The roll whose banes called for it.
    check: str = ""
    roll: Index = 0


def table_called(ruleset: Ruleset, name: str) -> GameTable:
    for table in ruleset.tables:
        if table.name == name:
            return table
    raise Refusal(f"{ruleset.name} has no table called {name}.")


def table_dice(ruleset: Ruleset, table: GameTable) -> str:
    """Such as "1d6 + Stress"."""
    dice = read_table(table.text).dice
    return f"{dice} + {ruleset.tracker(table.adds).name}" if table.adds else str(dice)


def _keep(play: Play, draw: TableRoll, drawn: TableResult) -> None:
    for check in play.session.checks:
        if check.id == draw.check:
            rolls = list(check.rolls)
            rolls[draw.roll] = replace(rolls[draw.roll], drawn=(*rolls[draw.roll].drawn, drawn))
            play.set_check(replace(check, rolls=tuple(rolls)))


class RollGameTables(DueCommand, frozen=True):
    """The players hear the result of a character's, and never the sum, which may hold a secret level."""

    draws: tuple[TableRoll, ...]
    secret: bool = False

    def announce(self, play: Play) -> None:
        for draw in self.draws:
            dice = table_dice(play.ruleset, table_called(play.ruleset, draw.table))
            play.log("roll", play.creature(draw.creature), f" must roll {dice} on {draw.table}", secret=True)

    def apply(self, play: Play) -> str:
        tables = [table_called(play.ruleset, draw.table) for draw in self.draws]
        creatures = [play.creature(draw.creature) for draw in self.draws]
        fallen = play.throw(
            tuple(
                replace(group, label=f"{creature.label}: {table.name}")
                for table, creature in zip(tables, creatures, strict=True)
                for group in dice_of(read_table(table.text).dice, isinstance(creature, Foe))
            )
        )
        for draw, table, creature in zip(self.draws, tables, creatures, strict=True):
            rows, bearer = read_table(table.text), bearer_of(play.session, creature, table.adds)
            rolled, level = added_up(rows.dice, fallen), bearer.level(table.adds) if bearer else 0
            total = min(LARGEST, rolled.total + level)
            added = f", + {level} {play.ruleset.tracker(table.adds).name}" if table.adds else ""
            words = (creature, f": {table.name}", Private(f" {total}"), f": {rows.row(total).text}")
            secret = self.secret or draw.secret or isinstance(creature, Foe)
            play.log("roll", *words, Private(f" (rolled {rolled.text}{added})"), secret=secret)
            if not draw.check:
                play.news.append(for_gm(words))
            _keep(play, draw, TableResult(table.name, total, rows.row(total).text))
        return f"{creatures[0].label} rolls on {tables[0].name}" if len(tables) == 1 else "Roll on the tables"
