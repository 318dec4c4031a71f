"""New sessions, and the samples that are ready to play."""

from importlib.resources import files

import msgspec
from msgspec.structs import replace

from gmtool.model.creature import Foe
from gmtool.model.map import Map
from gmtool.model.revision import Revision
from gmtool.model.ruleset import Ruleset
from gmtool.model.session import Session
from gmtool.rules.campaign.maps.cells import filled, packed
from gmtool.rules.campaign.maps.survey import survey
from gmtool.rules.creatures.sheets import sheet_fault, within_range
from gmtool.rules.engine.pictures import image_id
from gmtool.rules.engine.play import named, random_id
from gmtool.rules.game.changing import ChangeGame
from gmtool.storage.rulesets import BUILT_IN, built_in, game_ids


def _read(name: str) -> bytes:
    return (files("gmtool.resources") / "samples" / name).read_bytes()


def sample_session(game_id: str) -> Session:
    """That of a starting point has only its foes. A map lists its uncovered zones, with "" for all else."""
    ruleset = built_in(game_id)
    sample, images = msgspec.toml.decode(_read(f"{game_id}.toml")), dict[str, bytes]()
    for scene in (scene for scene in sample.get("scenes", ()) if "map" in scene):
        uncovered, content = scene["map"].pop("uncovered"), _read(scene["map"]["image"])
        images[image := image_id(content)] = content
        land = survey(map := msgspec.convert({**scene["map"], "image": image}, Map))
        spans = (span for zone in uncovered for span in land.spans[zone])
        scene["map"] = replace(map, fog=packed(filled(land.clear, spans, 1)))
    whole = {"title": ruleset.name, **sample, "id": random_id(), "ruleset": ruleset, "images": images}
    return msgspec.convert(whole, Session)


def stock_foes(ruleset: Ruleset) -> tuple[Foe, ...]:
    """A built-in game's foes. Any other ruleset gets them only if all of them fit it."""
    if ruleset.id in game_ids():
        return tuple(foe for foe in sample_session(ruleset.id).library if not sheet_fault(ruleset, foe))
    libraries = (sample_session(game_id).library for game_id in BUILT_IN)
    return next((foes for foes in libraries if not any(sheet_fault(ruleset, foe) for foe in foes)), ())


def new_session(ruleset: Ruleset, title: str) -> Session:
    session = Session(random_id(), named(title, "session"), ruleset, ruleset.house_rules, ruleset.rest)
    library = tuple(within_range(session, foe) for foe in stock_foes(ruleset))
    return replace(session, library=library, stash=within_range(session, session.stash))


def game_change(session: Session, revision: Revision) -> ChangeGame:
    """For a GM who has seen what it loses. Another game brings its foes to an empty library."""
    is_another = revision.ruleset.id != session.ruleset.id
    return ChangeGame(revision, True, stock_foes(revision.ruleset) if is_another else ())
