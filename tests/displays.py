"""Simulated displays, which need no screen."""

import json
import os


def _display(name, x, width, height):
    size = {"x": x, "y": 0, "width": width, "height": height}
    return {"name": name, **size, "logicalDpi": 96, "logicalBaseDpi": 96, "dpr": 1}


def two_displays(folder, width=1366, height=768, projector=(1280, 720)):
    """The arguments of a QApplication that sees a laptop of this size and a projector."""
    displays = [_display("Laptop", 0, width, height), _display("Projector", width, *projector)]
    path = folder / "displays.json"
    path.write_text(json.dumps({"screens": displays}))
    # Qt splits its platform options at colons, so the path must not hold a drive letter.
    return ["gmtool", "-platform", f"offscreen:configfile={os.path.splitdrive(path)[1]}"]
