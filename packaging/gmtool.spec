# The one PyInstaller description for Windows, macOS and Linux. `python packaging/dev.py package` runs it.
import sys
from importlib.util import find_spec

from PyInstaller.depend.bindepend import get_imports
from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

sys.path.append(SPECPATH)
import for_macos
import for_windows
import pruning
from gmtool.ui.shell.licences import LIBRARIES
from layout import ARTWORK, RUNTIME_FOLDER

analysis = Analysis(
    [find_spec("gmtool.__main__").origin],
    # The app imports much of itself on first use.
    hiddenimports=collect_submodules("gmtool"),
    # The metadata holds the licences that About shows.
    datas=collect_data_files("gmtool") + [entry for name in LIBRARIES for entry in copy_metadata(name)],
    excludes=pruning.UNUSED_MODULES,
)
if sys.platform == "linux":
    analysis.exclude_system_libraries(list_of_exceptions=pruning.LINUX_LIBRARIES)
binaries, data = pruning.prune(
    analysis.binaries, analysis.datas, lambda binary: [name for name, _ in get_imports(binary)]
)
modules = PYZ(analysis.pure)


def program(name, **options):
    return EXE(
        modules,
        analysis.scripts,
        # A packaged Python ignores PYTHONUTF8, and names must survive being piped on Windows.
        [("X utf8", None, "OPTION")],
        name=name,
        exclude_binaries=True,
        contents_directory=RUNTIME_FOLDER,
        upx=False,
        **options,
    )


if sys.platform == "win32":
    details = {"icon": str(ARTWORK / "gmtool.ico"), "version": for_windows.version_resource()}
    programs = [
        program("gmtool", console=False, **details),
        program(for_windows.CONSOLE_TWIN, console=True, **details),
    ]
elif sys.platform == "darwin":
    programs = [program("gmtool", console=False, **for_macos.signing_options())]
else:
    programs = [program("gmtool")]

folder = COLLECT(*programs, binaries, data, name="gmtool", upx=False)

if sys.platform == "darwin":
    BUNDLE(
        folder,
        name=for_macos.APP.name,
        icon=str(ARTWORK / "gmtool.icns"),
        bundle_identifier=for_macos.INFO["CFBundleIdentifier"],
        info_plist=for_macos.INFO,
    )
