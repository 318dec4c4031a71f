import os
import shutil
import struct
import subprocess
import sys
import tomllib
from contextlib import nullcontext

import pytest
from packaging.requirements import Requirement
from PySide6.QtGui import QImage, QImageReader

import artwork
import dev
import for_macos
import for_windows
import pruning
from gmtool.ui.shell.licences import LIBRARIES


@pytest.mark.parametrize("python", ["3.11", "3.12"])
@pytest.mark.parametrize(
    ("system", "machine"),
    [("win32", "AMD64"), ("darwin", "arm64"), ("linux", "x86_64"), ("linux", "aarch64")],
)
def test_every_dependency_is_pinned_within_its_range_and_has_its_licence_shown(system, machine, python):
    def applies(requirement):
        place = {"sys_platform": system, "platform_machine": machine, "python_version": python}
        return not requirement.marker or requirement.marker.evaluate(place)

    lines = dev.PINS.read_text(encoding="utf-8").splitlines()
    pins = [Requirement(line) for line in lines if line and not line.startswith("#")]
    project = tomllib.loads((dev.ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    credited = {"pyside6-essentials", *(name.lower() for name in LIBRARIES)}
    for dependency in map(Requirement, project["dependencies"]):
        own = [pin for pin in pins if pin.name == dependency.name and applies(pin)]
        assert own, f"{dependency.name} has no pin"
        if applies(dependency):
            assert all(str(pin.specifier).removeprefix("==") in dependency.specifier for pin in own)
        assert dependency.name.lower() in credited


def test_every_library_that_ships_has_its_licence_shown():
    shipped = dev.PINS.read_text(encoding="utf-8").partition("# Build tools")[0].splitlines()
    names = {Requirement(line).name.lower() for line in shipped if line and not line.startswith("#")}
    assert names - {"pyside6-essentials", "shiboken6"} == {name.lower() for name in LIBRARIES}


@pytest.mark.parametrize(
    ("library", "link", "plugin", "module"),
    [
        (r"PySide6\Qt6{}.dll", "Qt6{}.dll", r"PySide6\plugins\imageformats\{}.dll", r"PySide6\QtGui.pyd"),
        (
            "PySide6/Qt/lib/libQt6{}.so.6",
            "libQt6{}.so.6",
            "PySide6/Qt/plugins/imageformats/lib{}.so",
            "PySide6/QtGui.abi3.so",
        ),
        (
            "PySide6/Qt/lib/Qt{0}.framework/Versions/A/Qt{0}",
            "@rpath/Qt{0}.framework/Versions/A/Qt{0}",
            "PySide6/Qt/plugins/imageformats/lib{}.dylib",
            "PySide6/QtGui.abi3.so",
        ),
    ],
    ids=["windows", "linux", "macos"],
)
def test_a_qt_library_stays_only_while_something_shipped_links_to_it(library, link, plugin, module):
    shipped = {
        module: ["Gui"],
        plugin.format("qsvg"): ["Svg"],
        library.format("Gui"): ["Core"],
        library.format("Svg"): ["Gui"],
        library.format("Core"): [],
    }
    unused = {
        plugin.format("qpdf"): ["Pdf"],
        library.format("Pdf"): ["Network"],
        library.format("Network"): [],
    }
    links = shipped | unused
    files = "gmtool/resources/licenses/Qt.txt", "PySide6/translations/qt_de.qm", "pyqtgraph/colors/maps/a.csv"
    data = [(file, "", "DATA") for file in files]

    binaries, kept_data = pruning.prune(
        [(file, file, "BINARY") for file in links], data, lambda file: map(link.format, links[file])
    )

    assert [place for place, _, _ in binaries] == list(shipped)
    assert kept_data == data[:1]


def test_the_windows_icon_holds_the_die_at_every_size(qapp, tmp_path):
    artwork.write_all(tmp_path)
    reader = QImageReader(str(tmp_path / "gmtool.ico"))
    for index, size in enumerate(artwork.ICO_SIZES):
        assert reader.jumpToImage(index)
        image = reader.read()
        assert image.width() == size
        assert image.pixelColor(size * 3 // 8, size // 2).red() > 150


def test_the_macos_icon_holds_every_size_with_a_margin():
    icon, position, widths = artwork.icns(), 8, {}
    assert struct.unpack_from(">4sI", icon) == (b"icns", len(icon))
    while position < len(icon):
        kind, length = struct.unpack_from(">4sI", icon, position)
        image = QImage.fromData(icon[position + 8 : position + length])
        widths[kind] = image.width()
        assert image.pixelColor(1, image.height() // 2).alpha() == 0
        position += length
    assert widths == artwork.ICNS_SIZES


@pytest.mark.parametrize(
    ("version", "numbers"), [("1.2.3", (1, 2, 3, 0)), ("2.0rc1", (2, 0, 0, 0)), ("1.4.0.dev2", (1, 4, 0, 0))]
)
def test_windows_gets_four_version_numbers(version, numbers):
    assert for_windows.numeric_version(version) == numbers


@pytest.mark.skipif(os.name == "nt", reason="makes a symbolic link")
@pytest.mark.parametrize(
    ("identity", "profile", "steps"),
    [
        ("", "", []),
        ("Developer ID", "", ["codesign --sign"]),
        ("Developer ID", "gmtool", ["codesign --sign", "xcrun notarytool", "xcrun stapler"]),
    ],
)
def test_the_disk_image_is_signed_as_far_as_credentials_go(tmp_path, monkeypatch, identity, profile, steps):
    ran = []
    monkeypatch.setenv("MACOS_SIGNING_IDENTITY", identity)
    monkeypatch.setenv("MACOS_NOTARY_PROFILE", profile)
    monkeypatch.setattr(for_macos, "BUILD", tmp_path)
    monkeypatch.setattr(for_macos, "NOTICES", dev.ROOT / "LICENSE")
    monkeypatch.setattr(for_macos, "package_path", tmp_path.joinpath)
    monkeypatch.setattr(for_macos, "run", lambda *command: ran.append(f"{command[0]} {command[1]}"))
    for_macos.wrap()
    assert ran[1:] == ["hdiutil create", *steps]
    assert str((tmp_path / "disk-image" / "Applications").readlink()) == "/Applications"


@pytest.mark.skipif(sys.platform != "linux", reason="a Linux script")
def test_the_menu_entry_starts_the_program_from_an_awkward_folder(tmp_path):
    folder = shutil.copytree(dev.ROOT / "packaging" / "linux", tmp_path / "Zoë's $5 100%")
    shutil.copy(artwork.ICON, folder)
    environment = os.environ | {"XDG_DATA_HOME": str(tmp_path)}
    entry = tmp_path / "applications" / "gmtool.desktop"

    subprocess.run([folder / "add-to-menu.sh"], env=environment, check=True)
    starts = [line for line in entry.read_text(encoding="utf-8").splitlines() if line.startswith("Exec=")]
    assert starts == [rf"""Exec="{tmp_path}/Zoë's \\$5 100%%/gmtool" %f"""]

    subprocess.run([folder / "add-to-menu.sh", "--remove"], env=environment, check=True)
    assert not entry.exists()


@pytest.mark.parametrize(("failures", "works"), [(2, True), (5, False)])
def test_a_busy_disk_image_is_tried_again(monkeypatch, failures, works):
    tries = []

    def run(*command):
        tries.append(command)
        if len(tries) <= failures:
            raise subprocess.CalledProcessError(1, command)

    monkeypatch.setattr(for_macos, "run", run)
    monkeypatch.setattr(for_macos.time, "sleep", lambda seconds: None)
    with nullcontext() if works else pytest.raises(subprocess.CalledProcessError):
        for_macos.hdiutil("create")
    assert len(tries) == (3 if works else 5)
