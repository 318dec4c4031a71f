"""A line of each kind, and each window that opens, in the running app."""

import json
import statistics
import sys
from functools import partial

from PySide6.QtWidgets import QApplication

from gmtool.control.folders import locate_settings
from gmtool.ui.widgets.displays import open_windows
from tests.benchmarks.window import PAUSE_MS, Table, wait

# Each is undone again. Those for "party" and "all" do ten times the work in the large campaign.
LINES = (
    "zoe athletics",
    "zoe athletics vs old tamsin",
    "old tamsin firebolt at bandit 1, bandit 2",
    "bandit 1 attacks zoe",
    "old tamsin restoration on zoe",
    "roll 2d6+3",
    "roll flotsam",
    "zoe damage 1d6",
    "status zoe Burning damage 1 for 3 rounds",
    "poison zoe sleeping 4",
    "give zoe 20 Arrows",
    "counter zoe Luck 3 of 3 refills",
    "ability zoe Salvo rolls bows damage 2",
    "add 3 bandit",
    "hide bandit 2",
    "move zoe to bridge",
    "zoe away",
    "place zoe at 75 50",
    "zone Well 70 70 80 90",
    "uncover reeds",
    "tick tide",
    "show notice",
    "person Eel-wife",
    "journal They spared the captain",
    "new character Pell",
    "next scene",
    "pause",
    "end fight",
    "party perception",
    "all bandits attack zoe",
    "party xp +2",
    "reveal all",
    "rest",
    "day",
)
OPENED = (
    "party.sheet",
    "party.stash",
    "combat.add",
    "time.rest",
    "file.history",
    "file.export_recap",
    "file.export_transfer",
    "log.search",
    "help.reference",
    "edit.settings",
    "view.prepare",
    "combat.library",
    "journal.page",
    "game.page",
)


def _line(table, line):
    before, bar = table.context.session, table.window.command_bar
    wait(PAUSE_MS)
    seconds = table.timed(partial(bar.run, line))
    assert table.context.session is not before, (line, table.window.notices.texts, bar.field.remark)
    table.context.controller.undo()
    wait(PAUSE_MS)
    return seconds


def _opened(table, key):
    wait(PAUSE_MS)
    seconds = table.timed(table.context.actions[key].trigger)
    for window in open_windows(table.window):
        if window not in (table.window, table.screen):
            window.close()
    table.window.views.show_play()
    wait(PAUSE_MS)
    return seconds


def measured(table):
    """Medians of five, in seconds."""
    return {
        kind: {name: statistics.median(once(table, name) for _ in range(5)) for name in names}
        for kind, once, names in (("lines", _line, LINES), ("opened", _opened, OPENED))
    }


if __name__ == "__main__":
    locate_settings()
    program = QApplication([])
    program.setQuitOnLastWindowClosed(False)
    print(json.dumps(measured(table := Table(sys.argv[2]))), flush=True)
    table.application.leave()
