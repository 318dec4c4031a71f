"""The macOS package: an .app in a disk image, signed and notarized as far as the credentials allow."""

import os
import platform
import shutil
import subprocess
import time
from pathlib import Path

from dev import OLDEST_MACOS
from gmtool import __version__
from layout import BUILD, COPYRIGHT, FROZEN, PACKAGING, package_path

APP = FROZEN / "gmtool.app"
NOTICES = FROZEN / "LICENSES.txt"
INFO = {
    "CFBundleIdentifier": "org.gmtool.gmtool",
    "CFBundleShortVersionString": __version__,
    "CFBundleVersion": __version__,
    "CFBundleDocumentTypes": [
        {
            "CFBundleTypeName": "gmtool session",
            "CFBundleTypeRole": "Editor",
            "LSItemContentTypes": ["public.json"],
            # Offered under Open With, without becoming the program for every JSON file.
            "LSHandlerRank": "Alternate",
        }
    ],
    "LSApplicationCategoryType": "public.app-category.utilities",
    "LSMinimumSystemVersion": OLDEST_MACOS,
    "NSDocumentsFolderUsageDescription": "gmtool saves your sessions in Documents.",
    "NSHighResolutionCapable": True,
    "NSHumanReadableCopyright": COPYRIGHT,
    "NSPrincipalClass": "NSApplication",
    "NSSupportsAutomaticGraphicsSwitching": True,
}


def signing_options() -> dict[str, str]:
    """For PyInstaller, which signs every binary: ad hoc, or with this identity and the hardened runtime."""
    identity = os.environ.get("MACOS_SIGNING_IDENTITY")
    if not identity:
        return {}
    return {
        "codesign_identity": identity,
        "entitlements_file": str(PACKAGING / "macos" / "entitlements.plist"),
    }


def run(*command: str | Path) -> None:
    subprocess.run(command, check=True)


def hdiutil(*arguments: str | Path) -> None:
    """It fails with "Resource busy" while macOS is still scanning the new files."""
    for seconds in (5, 10, 20, 40):
        try:
            return run("hdiutil", *arguments)
        except subprocess.CalledProcessError:
            time.sleep(seconds)
    return run("hdiutil", *arguments)


def finish(notices: str) -> list[Path]:
    # The notices go beside the app, because any change inside it would break its signature.
    NOTICES.write_text(notices, encoding="utf-8")
    run("codesign", "--verify", "--deep", "--strict", APP)
    return [APP / "Contents" / "MacOS" / "gmtool"]


def wrap() -> Path:
    contents = BUILD / "disk-image"
    shutil.rmtree(contents, ignore_errors=True)
    contents.mkdir()
    run("ditto", APP, contents / APP.name)
    shutil.copy(NOTICES, contents)
    (contents / "Applications").symlink_to("/Applications")
    image = package_path(f"macos-{'apple-silicon' if platform.machine() == 'arm64' else 'intel'}.dmg")
    layout = ["-volname", "gmtool", "-fs", "HFS+", "-format", "ULMO"]
    hdiutil("create", "-ov", *layout, "-srcfolder", contents, image)
    if identity := signing_options().get("codesign_identity"):
        run("codesign", "--sign", identity, "--timestamp", image)
        if profile := os.environ.get("MACOS_NOTARY_PROFILE"):
            run("xcrun", "notarytool", "submit", image, "--keychain-profile", profile, "--wait")
            # notarytool reports a rejection as a success. Stapling is the step that then fails.
            run("xcrun", "stapler", "staple", image)
    return image
