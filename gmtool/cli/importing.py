"""The import subcommand. Each kind of file imports its own reader."""

from argparse import Namespace
from pathlib import Path

from gmtool.cli.changing import PlayedSession, changing
from gmtool.errors import Refusal
from gmtool.model.pictures import HEIC_SUFFIXES
from gmtool.rules.creatures.roster import SaveCharacters


def _change_game(played: PlayedSession, path: Path, force: bool) -> list[str]:
    from gmtool.rules.game.changing import review
    from gmtool.storage.rulesets import read_revision
    from gmtool.storage.samples import game_change

    revision = read_revision(path)
    after, changes, losses = review(played.session, revision)
    if after is played.session:
        return [f"Nothing changes: the session already plays the game of {path.name}."]
    if losses and not force:
        raise Refusal(
            f"Nothing is changed, since {path.name} would lose values. {'. '.join(losses)}."
            f' To carry one over, give its new name was = "Old name". To lose them, add --force.'
            f" The changes: {'. '.join(changes)}."
        )
    played.play(game_change(played.session, revision))
    played.told[:] = [*changes, *(f"Lost: {loss}" for loss in losses)]
    return played.told


def _import_notes(played: PlayedSession, options: Namespace) -> list[str]:
    from gmtool.storage.notes.importing import read_notes

    command, report = read_notes(options.file, played.session, options.encoding, options.force)
    played.play(command)
    played.told[:] = [report.summary]
    for title, lines in report.sections.items():
        played.told += [f"{title}:", *(f"  {path}: {text}" for path, text in lines)]
    if report.kept:
        played.told.append("To replace what is here with the files, add --force.")
    if report.is_guessed:
        played.told.append("If the accents are wrong, import again with --encoding NAME, like windows-1250.")
    return played.told


def run_import(options: Namespace) -> list[str]:
    from gmtool.cli.rosters import roster_of
    from gmtool.control.pictures import MAP_SUFFIXES
    from gmtool.storage.notes.folder import is_notes
    from gmtool.storage.transfer import read_transfer

    suffix = options.file.suffix.lower()
    with changing(options.session) as played:
        if is_notes(options.file):
            return _import_notes(played, options)
        if suffix in (*MAP_SUFFIXES, *HEIC_SUFFIXES):
            from gmtool.cli.pictures import map_scene

            played.play(map_scene(options.file))
            return played.told
        if suffix == ".toml":
            return _change_game(played, options.file, options.force)
        if suffix == ".json":
            part = read_transfer(options.file, before := played.session)
            played.play(part)
            if played.session is not before:
                played.told.append(part.news(before))
            return played.told
        characters, warnings = roster_of(options, played.session)
        played.play(SaveCharacters(characters))
    return [*played.told, *warnings]
