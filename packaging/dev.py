"""Sets up what gmtool needs, then starts it, tests it or packages it. Needs only Python.

usage: python packaging/dev.py COMMAND [ARGUMENTS]

  run      start the app; arguments go to gmtool
  test     run the tests, on up to four cores; arguments go to pytest
  package  build and self-test this system's package, into dist/
"""

import hashlib
import os
import platform
import shutil
import subprocess
import sys
from pathlib import Path

import system_libraries

ROOT = Path(__file__).resolve().parent.parent
PINS = ROOT / "packaging" / "requirements.txt"
OLDEST_PYTHON = (3, 11)
OLDEST_MACOS = "12.0"


def python_in(environment: Path) -> Path:
    return environment / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def pip(environment: Path, *arguments: object) -> None:
    command = [python_in(environment), "-m", "pip", "--disable-pip-version-check", *arguments]
    subprocess.run([str(part) for part in command], check=True)


def fingerprint(requirements: Path) -> str:
    """Changes when an environment goes stale: its requirements were edited, or the checkout was moved."""
    return hashlib.sha256(os.fsencode(ROOT) + requirements.read_bytes()).hexdigest()


def is_ready(stamp: Path, requirements: Path) -> bool:
    return (
        python_in(stamp.parent).exists()
        and stamp.exists()
        and stamp.read_text(encoding="ascii") == fingerprint(requirements)
    )


def create(environment: Path) -> None:
    print(f"Setting up {environment}. This happens once, and needs the internet.", flush=True)
    system_libraries.require_venv()
    # An environment whose Python has been uninstalled cannot be repaired, only replaced.
    options = [] if python_in(environment).exists() else ["--clear"]
    subprocess.run([sys.executable, "-m", "venv", *options, str(environment)], check=True)


def checkout_environment(*, with_tools: bool) -> Path:
    """The environment that runs the source in place. Players are spared the download of the test tools."""
    environment, project = ROOT / ".venv", ROOT / "pyproject.toml"
    stamps = [environment / "app.ready", *([environment / "tools.ready"] if with_tools else [])]
    if not all(is_ready(stamp, project) for stamp in stamps):
        create(environment)
        pip(environment, "install", "--editable", f"{ROOT}[dev]" if with_tools else ROOT)
        for stamp in stamps:
            stamp.write_text(fingerprint(project), encoding="ascii")
    return environment


def release_environment() -> Path:
    """The environment that gets frozen: pinned libraries and a fresh, ordinary install of gmtool."""
    environment = ROOT / "build" / f"venv-{sys.platform}"
    stamp, wheels = environment / "pins.ready", environment / "wheels"
    if not is_ready(stamp, PINS):
        shutil.rmtree(environment, ignore_errors=True)
        create(environment)
        # Left alone, pip picks wheels that need a macOS as new as the one it is running on.
        oldest_mac = f"macosx_{OLDEST_MACOS.replace('.', '_')}_{platform.machine()}"
        target = ["--platform", oldest_mac] if sys.platform == "darwin" else []
        pip(environment, "download", "--only-binary=:all:", "--no-deps", *target, "-d", wheels, "-r", PINS)
        pip(environment, "install", "--no-index", "--find-links", wheels, "-r", PINS)
        stamp.write_text(fingerprint(PINS), encoding="ascii")
    # setuptools keeps deleted modules in this folder, and would ship them.
    shutil.rmtree(ROOT / "build" / "lib", ignore_errors=True)
    pip(environment, "install", "--no-index", "--no-build-isolation", ROOT)
    return environment


def main(arguments: list[str]) -> int:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"gmtool needs Python 3.11 or newer, and this is {platform.python_version()}.")
    command, rest = arguments[:1], arguments[1:]
    if command == ["run"]:
        system_libraries.require_qt(window=True)
        python = python_in(checkout_environment(with_tools=False))
        return subprocess.call([python, "-P", "-m", "gmtool", *rest])
    if command == ["test"]:
        system_libraries.require_qt(window=False)
        python = python_in(checkout_environment(with_tools=True))
        # On Windows, Qt's offscreen platform warns unless it is given a folder of fonts.
        fonts = {"QT_QPA_FONTDIR": str(ROOT / "resources" / "fonts")}
        options = rest or ["--numprocesses=auto", "--maxprocesses=4", "--dist=worksteal"]
        return subprocess.call([python, "-m", "pytest", *options], cwd=ROOT, env=os.environ | fonts)
    if command == ["package"]:
        system_libraries.require_qt(window=True)
        system_libraries.require_freezing_tools()
        return subprocess.call([python_in(release_environment()), ROOT / "packaging" / "package.py", *rest])
    print(__doc__)
    return 0 if command in (["-h"], ["--help"]) else 2


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except subprocess.CalledProcessError:
        sys.exit("Setting up failed, for the reason above. Run the same command again to carry on.")
    except KeyboardInterrupt:
        sys.exit(130)
