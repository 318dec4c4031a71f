"""The export subcommand: notes as a Markdown folder, or scenes as a transfer file."""

from argparse import Namespace
from pathlib import Path

from gmtool.cli.names import called
from gmtool.errors import Refusal
from gmtool.model.session import Session
from gmtool.phrases.names import Name
from gmtool.rules.engine.wording import counted
from gmtool.storage.campaign_file import newest_session
from gmtool.storage.cloud import is_gone
from gmtool.storage.disk import write_file


def _export_scenes(path: Path, session: Session, options: Namespace) -> str:
    from gmtool.storage.transfer import is_transfer, packed, transfer_file

    scenes = [Name(one.name, one) for one in session.scenes]
    names = [Name(name, name) for name in dict.fromkeys(one.chapter for one in session.scenes) if name]
    chapters = [called(typed, names, "chapter") for typed in options.chapter]
    chosen = [called(typed, scenes, "scene") for typed in options.scene]
    chosen += [one for one in session.scenes if one.chapter in chapters]
    if not session.scenes:
        raise Refusal("This campaign has no prepared scenes yet.")
    if not is_gone(path) and not is_transfer(path):
        raise Refusal(f"{path.name} is there already, and is no transfer file. Choose another name.")
    part = packed(session, chosen or session.scenes)
    write_file(path, transfer_file(part))
    return part.description


def run_export(options: Namespace) -> list[str]:
    from gmtool.control.folders import data_folder
    from gmtool.storage.notes.exporting import write_notes

    path: Path = options.target
    session = newest_session(options.session, data_folder())
    if path.suffix.lower() == ".json":
        return [f"Exported {_export_scenes(path, session, options)} to {path}"]
    if options.scene or options.chapter:
        raise Refusal("Chosen scenes go into a transfer file. Give it a name that ends in .json.")
    return [f"Exported {counted(write_notes(path, session), 'note')} to {path}"]
