import subprocess
import sys

import pytest

import dev
import system_libraries


@pytest.fixture
def installs(tmp_path, monkeypatch):
    """What pip is asked to install, in a checkout of its own."""
    (tmp_path / "pyproject.toml").write_text("first")
    asked = []

    def create(environment):
        dev.python_in(environment).parent.mkdir(parents=True, exist_ok=True)
        dev.python_in(environment).touch()

    monkeypatch.setattr(dev, "ROOT", tmp_path)
    monkeypatch.setattr(dev, "create", create)
    monkeypatch.setattr(dev, "pip", lambda _, *arguments: asked.append(str(arguments[-1])))
    return asked


def test_setting_up_happens_once_and_test_tools_come_only_when_needed(installs, tmp_path):
    for with_tools in (False, False, True, True, False):
        dev.checkout_environment(with_tools=with_tools)
    assert installs == [str(tmp_path), f"{tmp_path}[dev]"]


def test_changed_requirements_set_up_again(installs, tmp_path):
    dev.checkout_environment(with_tools=True)
    (tmp_path / "pyproject.toml").write_text("second")
    dev.checkout_environment(with_tools=True)
    assert len(installs) == 2


def test_a_failed_install_is_not_taken_for_a_finished_one(installs, monkeypatch):
    def offline(*arguments):
        raise subprocess.CalledProcessError(1, "pip")

    with monkeypatch.context() as patch, pytest.raises(subprocess.CalledProcessError):
        patch.setattr(dev, "pip", offline)
        dev.checkout_environment(with_tools=False)
    dev.checkout_environment(with_tools=False)
    assert len(installs) == 1


def test_an_unknown_command_shows_the_usage(capsys):
    assert dev.main(["start"]) == 2
    assert "usage:" in capsys.readouterr().out


def linux_without_cursor_library(monkeypatch, manager, prefix, exit_code=0):
    ran = []
    monkeypatch.setattr(sys, "platform", "linux")
    monkeypatch.setattr(system_libraries, "is_present", lambda library: "cursor" not in library)
    monkeypatch.setattr(system_libraries, "administrator_prefix", lambda: prefix)
    monkeypatch.setattr(system_libraries.shutil, "which", lambda name: name == manager)
    monkeypatch.setattr(subprocess, "call", lambda command: ran.append(command) or exit_code)
    return ran


@pytest.mark.parametrize(
    ("manager", "advice"),
    [
        ("apt-get", "sudo apt-get install -y --no-install-recommends libxcb-cursor0"),
        ("dnf", "sudo dnf install -y 'libxcb-cursor.so.0()(64bit)'"),
        ("pacman", "sudo pacman -S --needed --noconfirm xcb-util-cursor"),
        (None, "needs libxcb-cursor.so.0. Install them with your package manager"),
    ],
)
def test_without_rights_a_missing_library_is_named_with_its_install_line(monkeypatch, manager, advice):
    ran = linux_without_cursor_library(monkeypatch, manager, prefix=None)
    with pytest.raises(SystemExit) as stop:
        system_libraries.require_qt(window=True)
    assert advice in str(stop.value)
    assert ran == []


def test_with_rights_only_what_is_missing_and_needed_is_installed(monkeypatch):
    ran = linux_without_cursor_library(monkeypatch, "apt-get", prefix=[])
    system_libraries.require_qt(window=False)
    assert ran == []
    system_libraries.require_qt(window=True)
    assert ran[-1] == ["apt-get", "install", "-y", "--no-install-recommends", "libxcb-cursor0"]


def test_a_failed_system_install_ends_with_the_line_to_run(monkeypatch):
    linux_without_cursor_library(monkeypatch, "apt-get", prefix=[], exit_code=100)
    with pytest.raises(SystemExit, match="Run this line"):
        system_libraries.require_qt(window=True)


def test_packaging_on_a_basic_debian_installs_what_pyinstaller_needs(monkeypatch, tmp_path):
    ran = linux_without_cursor_library(monkeypatch, "apt-get", prefix=[])
    monkeypatch.setattr(sys, "base_prefix", "/usr")
    monkeypatch.setattr(system_libraries.sysconfig, "get_config_vars", lambda *_: [tmp_path, "libpython.so"])
    system_libraries.require_freezing_tools()
    installed = [command[-1] for command in ran if "install" in command]
    assert installed == ["binutils", f"libpython3.{sys.version_info.minor}"]
