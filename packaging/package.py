"""Freezes gmtool, self-tests the result and wraps it. Start it with `python packaging/dev.py package`."""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import artwork
import for_linux
import for_macos
import for_windows
from dev import ROOT
from gmtool import __version__
from gmtool.ui.shell.licences import licences
from layout import ARTWORK, BUILD, FROZEN, PACKAGING

SYSTEM = {"win32": for_windows, "darwin": for_macos, "linux": for_linux}[sys.platform]
# Long enough for an emulated machine. A windowed program that fails waits behind a message box for ever.
SELF_TEST_SECONDS = 900


def freeze() -> None:
    shutil.rmtree(FROZEN, ignore_errors=True)
    places = ["--distpath", str(FROZEN), "--workpath", str(BUILD / "pyinstaller")]
    command = [sys.executable, "-m", "PyInstaller", "--clean", "--log-level=WARN", *places]
    # Run from the checkout, Python would find the source, which has no gmtool.resources inside it.
    subprocess.run([*command, str(PACKAGING / "gmtool.spec")], cwd=BUILD, check=True)


def notices() -> str:
    texts = {"gmtool": (ROOT / "LICENSE").read_text(encoding="utf-8"), **licences()}
    return "\n\n".join(f"{'=' * 78}\n{name}\n{'=' * 78}\n\n{text}" for name, text in texts.items())


def self_test(programs: list[Path]) -> None:
    # A Linux build machine often has no display.
    environment = os.environ | ({"QT_QPA_PLATFORM": "offscreen"} if sys.platform == "linux" else {})
    with tempfile.TemporaryDirectory() as elsewhere:
        printed = subprocess.check_output([programs[0], "--version"], cwd=elsewhere, text=True)
        if __version__ not in printed:
            sys.exit(f"{programs[0]} --version printed {printed!r} instead of {__version__}.")
        for program in programs:
            print(f"Self-testing {program.name}", flush=True)
            command = [str(program), "--self-test"]
            subprocess.run(command, cwd=elsewhere, env=environment, timeout=SELF_TEST_SECONDS, check=True)


def main() -> None:
    parser = argparse.ArgumentParser(prog="dev.py package", description="Builds this system's package.")
    halves = parser.add_mutually_exclusive_group()
    halves.add_argument("--no-wrap", action="store_true", help="stop after the self-test")
    halves.add_argument(
        "--wrap-windows", action="store_true", help="only wrap a Windows folder frozen before"
    )
    options = parser.parse_args()
    if not options.wrap_windows:
        print(f"Freezing gmtool {__version__}", flush=True)
        artwork.write_all(ARTWORK)
        freeze()
        self_test(SYSTEM.finish(notices()))
    if not options.no_wrap:
        package = (for_windows if options.wrap_windows else SYSTEM).wrap()
        print(f"Built {package} ({package.stat().st_size / 1e6:.1f} MB)")


if __name__ == "__main__":
    try:
        main()
    except subprocess.SubprocessError as error:
        sys.exit(f"No package was made. {error}")
