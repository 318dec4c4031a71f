"""Reading the arguments, and turning every failure into one line and an exit code."""

import argparse
import io
import os
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NoReturn

from gmtool import __version__
from gmtool.errors import Refusal

REFUSED, BAD_ARGUMENTS = 1, 2
Run = Callable[[argparse.Namespace], list[str]]
_GAME = "tides, magitech, the name of a starting point, or the path of a ruleset file"
_OVERVIEW = """\
gmtool [SESSION.json]
       gmtool --self-test
       gmtool new SESSION.json --game GAME
       gmtool import SESSION.json ROSTER [--encoding NAME] [--sheet NAME]... [--column TITLE=MEANING]...
       gmtool import SESSION.json RULES.toml [--force]
       gmtool import SESSION.json NOTES [--encoding NAME] [--force]
       gmtool import SESSION.json MAP
       gmtool export SESSION.json FOLDER
       gmtool export SESSION.json FILE.json [--scene NAME]... [--chapter NAME]...
       gmtool do SESSION.json LINE...
       gmtool show SESSION.json [--table] [--json] [--png FILE]
       gmtool forecast SESSION.json [ENCOUNTER] [--fights N] [--seed N] [--reckless]
                       [--first party|foes] [--vary FOE] [--json]
       gmtool recap SESSION.json [FILE] [--evening N] [--events] [--secrets]
       gmtool odds --game GAME --attribute N --skill N [--gear N] [--expert | --mastery]
                   [--rare SIDES] [--tracker NAME=N] [--modifier N] [--need N] [--json]"""


def _complain(message: str) -> None:
    print("gmtool:", " ".join(message.split()), file=sys.stderr)


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        _complain(f"{message}. See {self.prog} --help.")
        sys.exit(BAD_ARGUMENTS)


def _whole(least: int, most: int = 9999) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not least <= int(text) <= most:
            raise argparse.ArgumentTypeError(f"expected a number from {least} to {most}, not {text}")
        return int(text)

    return number


def _level(text: str) -> tuple[str, int]:
    name, _, level = text.rpartition("=")
    if not name.strip() or not level.strip().isdecimal():
        raise argparse.ArgumentTypeError(f"expected a name and a level, like Stress=2, not {text}")
    return name.strip(), _whole(0)(level)


def _window_parser() -> _Parser:
    parser = _Parser(
        "gmtool",
        _OVERVIEW,
        "A companion for the game master at a real table.",
        "The subcommands open no window, and each has its own --help.",
    )
    start = parser.add_mutually_exclusive_group()
    start.add_argument(
        "session", nargs="?", type=Path, metavar="SESSION.json", help="open this session, not the last one"
    )
    start.add_argument("--self-test", action="store_true", help="check that this installation works")
    parser.add_argument("--version", action="version", version=f"gmtool {__version__}")
    return parser


def _new(options: argparse.Namespace) -> list[str]:
    from gmtool.cli.new import run_new

    return run_new(options)


def _import(options: argparse.Namespace) -> list[str]:
    from gmtool.cli.importing import run_import

    return run_import(options)


def _export(options: argparse.Namespace) -> list[str]:
    from gmtool.cli.exporting import run_export

    return run_export(options)


def _do(options: argparse.Namespace) -> list[str]:
    from gmtool.cli.do import run_do

    return run_do(options)


def _show(options: argparse.Namespace) -> list[str]:
    from gmtool.cli.showing import run_show

    return run_show(options)


def _forecast(options: argparse.Namespace) -> list[str]:
    from gmtool.cli.forecast import run_forecast

    return run_forecast(options)


def _recap(options: argparse.Namespace) -> list[str]:
    from gmtool.cli.recap import run_recap

    return run_recap(options)


def _odds(options: argparse.Namespace) -> list[str]:
    from gmtool.cli.odds import run_odds

    return run_odds(options)


def _subcommand_parsers() -> dict[str, _Parser]:
    """By their names. Each one's `run` returns the lines to print."""
    subcommands = _Parser("gmtool").add_subparsers()

    def on_session(name: str, run: Run, description: str, changes: bool = True) -> argparse.ArgumentParser:
        made = subcommands.add_parser(name, description=description)
        made.add_argument("session", type=Path, metavar="SESSION.json")
        made.set_defaults(run=run, changes=changes)
        return made

    new = on_session("new", _new, "Start an empty session. An existing file is never overwritten.")
    new.add_argument("--game", required=True, help=_GAME)
    importing = on_session(
        "import", _import, "Bring in characters, notes or scenes, or change the game, as one undo step."
    )
    importing.add_argument(
        "file",
        type=Path,
        metavar="FILE",
        help="a roster, Markdown notes (a file or a folder), a map, JSON exported by gmtool, or a ruleset",
    )
    importing.add_argument(
        "--encoding", default="", metavar="NAME", help="of an old text file, like windows-1250"
    )
    importing.add_argument("--sheet", action="append", default=[], metavar="NAME", help="read this sheet")
    importing.add_argument(
        "--column",
        action="append",
        default=[],
        metavar="TITLE=MEANING",
        help="say what a column is: Kraft=Body, Luck=Counter, or Player= to leave it out",
    )
    importing.add_argument(
        "--force",
        action="store_true",
        help="apply a ruleset even if a value is lost, or let notes replace your edits",
    )
    export = on_session("export", _export, "Write the notes as Markdown, or scenes for another campaign.")
    export.add_argument(
        "target", type=Path, metavar="FOLDER|FILE.json", help="a new or empty folder, or a transfer file"
    )
    for part in ("scene", "chapter"):
        export.add_argument(
            f"--{part}", action="append", default=[], metavar="NAME", help=f"only this {part}"
        )
    do = on_session("do", _do, "Play command-bar lines: all of them or none. The line help lists them.")
    do.add_argument("lines", nargs="+", metavar="LINE", help='in quotes, like "ang blades +1", undo or redo')
    show = on_session("show", _show, "Print the state of a session.", changes=False)
    show.add_argument("--table", action="store_true", help="only what the table screen is given")
    show.add_argument("--png", type=Path, metavar="FILE", help="save the table screen as a picture")
    show.add_argument("--json", action="store_true", help="as JSON")
    forecast = on_session(
        "forecast", _forecast, "Play a fight many times, to see how deadly it is.", changes=False
    )
    forecast.add_argument("encounter", nargs="*", metavar="ENCOUNTER", help="with none, the running fight")
    forecast.add_argument("--fights", default=1000, type=_whole(1, 100_000), metavar="N", help="usually 1000")
    forecast.add_argument("--seed", default=1, type=int, metavar="N", help="the same seed, the same result")
    forecast.add_argument("--reckless", action="store_true", help="push more, and heal less")
    forecast.add_argument("--first", default="party", choices=("party", "foes"), help="who strikes first")
    forecast.add_argument("--vary", default="", metavar="FOE", help="try one more and one fewer of this foe")
    forecast.add_argument("--json", action="store_true", help="as JSON")
    recap = on_session("recap", _recap, "Write an evening's story, for the players.", changes=False)
    recap.add_argument("file", nargs="?", type=Path, metavar="FILE", help="a .md or .pdf; else it is printed")
    recap.add_argument(
        "--evening", type=_whole(1), metavar="N", help="as the log numbers it; else the latest"
    )
    recap.add_argument("--events", action="store_true", help="every event and the dice, not the story")
    recap.add_argument("--secrets", action="store_true", help="every event, for the GM")

    odds = subcommands.add_parser("odds", description="Print the exact odds of a pool of dice.")
    odds.set_defaults(run=_odds, changes=False)
    odds.add_argument("--game", required=True, help=_GAME)
    for kind in ("attribute", "skill"):
        odds.add_argument(
            f"--{kind}", required=True, type=_whole(0), metavar="N", help=f"{kind} dice, or the rating"
        )
    odds.add_argument("--gear", default=0, type=_whole(0), metavar="N", help="gear dice")
    odds.add_argument(
        "--rare", action="append", default=[], type=_whole(2), metavar="SIDES", help="the die of a rare item"
    )
    odds.add_argument(
        "--tracker", action="append", default=[], type=_level, metavar="NAME=N", help="one that adds dice"
    )
    training = odds.add_mutually_exclusive_group()
    training.add_argument("--expert", action="store_true", help="better skill dice, as in Tides")
    training.add_argument("--mastery", action="store_true", help="a better pool, as in Magitech")
    odds.add_argument("--modifier", default=0, type=_whole(-9999), metavar="N", help="dice added or removed")
    odds.add_argument("--need", type=_whole(0), metavar="N", help="successes needed (usually 1)")
    odds.add_argument("--json", action="store_true", help="as JSON")
    return subcommands.choices


def _open_window(arguments: Sequence[str]) -> int:
    parser = _window_parser()
    options, unknown = parser.parse_known_args(arguments)
    path: Path | None = options.session
    if path and not path.suffix and not path.exists():
        parser.error(f"{path} is no session file, and none of {', '.join(_subcommand_parsers())}")
    if unknown:
        parser.error(f"unrecognized arguments: {' '.join(unknown)}")
    if options.self_test:
        from gmtool.ui.shell.self_test import self_test

        self_test()
        return 0
    from gmtool.ui.shell.application import run

    return run(path)


def _report(lines: Sequence[str], changed: bool) -> None:
    try:
        print(*lines, sep="\n", flush=True)
    except OSError as error:
        # Python would complain again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        # A reader such as `head` has had enough, and a change that is saved has not failed.
        if not isinstance(error, BrokenPipeError) and not changed:
            raise Refusal(f"The output cannot be written: {error.strerror}.") from error


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A name that the terminal cannot show must not fail a change that is already saved.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        # A launch need not wait for the parsers of the subcommands.
        subcommands = _subcommand_parsers() if arguments and not Path(arguments[0]).suffix else {}
        if not arguments or arguments[0] not in subcommands:
            return _open_window(arguments)
        # Otherwise a name that may be left out could not follow an option.
        options = subcommands[arguments[0]].parse_intermixed_args(arguments[1:])
        _report(options.run(options), options.changes)
    except Refusal as refusal:
        _complain(str(refusal))
        return REFUSED
    return 0
