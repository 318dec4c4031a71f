"""Edits to a revision. Each leaves values of the right type; what else is wrong shows as a fault."""

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from gmtool.bad_value import bad_value
from gmtool.dice.die import Die, DieKind
from gmtool.errors import Refusal
from gmtool.model.ability import Effect
from gmtool.model.revision import Rename, Revision
from gmtool.model.ruleset import Ruleset
from gmtool.model.tracker import Tracker
from gmtool.rules.campaign.ruleset_faults import MOST_FAULTS, faults
from gmtool.rules.engine.links import free_name
from gmtool.rules.engine.wording import folded, single_spaced
from gmtool.rules.game.places import KeyPath, path_of
from gmtool.rules.game.references import LISTS, things, value_at, with_each, with_value
from gmtool.rules.game.renaming import renamed


class Fault(NamedTuple):
    path: KeyPath
    text: str


def placed_faults(ruleset: Ruleset) -> list[Fault]:
    document = msgspec.to_builtins(ruleset)
    found = (
        Fault(path_of(document, place, cause), f"{cause[0].upper()}{cause[1:]}.")
        for place, cause in islice(faults(ruleset), MOST_FAULTS)
    )
    return list(dict.fromkeys(found))


def with_ruleset(revision: Revision, ruleset: Ruleset) -> Revision:
    """An ability that gives one of the game's statuses goes on giving it as it now is."""
    try:
        msgspec.convert(msgspec.to_builtins(ruleset), Ruleset)
    except msgspec.ValidationError as error:
        cause = bad_value(error).cause
        is_empty = cause.endswith("length >= 1")
        raise Refusal("This cannot be empty." if is_empty else _in_words(cause)) from error
    old, now = revision.ruleset.statuses, {one.name: one for one in ruleset.statuses}

    def following(effect: Effect) -> Effect:
        status = effect.status
        return replace(effect, status=now.get(status.name, status)) if status and status in old else effect

    if old != ruleset.statuses:
        ruleset = replace(ruleset, abilities=with_each(ruleset.abilities, Effect, following))
    return replace(revision, ruleset=ruleset)


def _in_words(cause: str) -> str:
    _, is_long, most = cause.partition("length <= ")
    return f"This has at most {most} characters." if is_long else f"This will not do: {cause}."


def _kind_at(ruleset: Ruleset, path: KeyPath) -> tuple[str, str]:
    """The kind of thing, if others can name it, and the skill that it is in."""
    keys = tuple(step for step in path if isinstance(step, str))
    kind = next((kind for kind, its in LISTS.items() if its == keys), "")
    return kind, next((within for at, within, _ in things(ruleset, keys) if at == path and kind), "")


def _chained(renames: tuple[Rename, ...], last: Rename) -> tuple[Rename, ...]:
    """However often a thing is renamed, the campaign knows it by its first name."""
    if last.kind == "skill":
        renames = tuple(replace(one, within=last.new) if one.within == last.old else one for one in renames)
    alike = [one for one in renames if (one.kind, one.within) == (last.kind, last.within)]
    if earlier := next((one for one in alike if one.new == last.old), None):
        others = tuple(one for one in renames if one is not earlier)
        return others if earlier.old == last.new else (*others, replace(earlier, new=last.new))
    # Its name was another's before, so it is a new thing.
    return renames if any(one.old == last.old for one in alike) else (*renames, last)


def with_name(revision: Revision, path: KeyPath, name: str) -> Revision:
    """The thing at this path under a new name, which all that refers to it follows."""
    ruleset, name = revision.ruleset, single_spaced(name)
    old, (kind, within) = value_at(ruleset, path).name, _kind_at(ruleset, path)
    others = [one for at, one in enumerate(value_at(ruleset, path[:-1])) if at != path[-1]]
    if not name:
        raise Refusal("Give it a name.")
    if any(folded(name) == folded(one.name) or name == getattr(one, "id", "") for one in others):
        raise Refusal(f"The name {name} is taken.")
    if name == old or not kind:
        return with_ruleset(revision, with_value(ruleset, (*path, "name"), name))
    rename = Rename(kind, old, name, within)
    new = Revision(
        with_ruleset(revision, renamed(ruleset, [rename])).ruleset, _chained(revision.renames, rename)
    )
    for at, tracker in enumerate(ruleset.trackers):
        if kind == "attribute" and tracker.name == tracker.score_of == old:
            new = with_name(new, ("trackers", at), name)
    return new


def without(revision: Revision, path: KeyPath) -> Revision:
    """What still refers to it is left to show as a fault, except the tracker that is an attribute's score."""
    ruleset, (kind, within) = revision.ruleset, _kind_at(revision.ruleset, path)
    gone, rest = value_at(ruleset, path), value_at(ruleset, path[:-1])
    ruleset = with_value(ruleset, path[:-1], tuple(one for at, one in enumerate(rest) if at != path[-1]))
    if kind == "attribute":
        ruleset = replace(ruleset, trackers=tuple(t for t in ruleset.trackers if t.score_of != gone.name))
    renames = (
        one
        for one in revision.renames
        if not kind or (one.kind, one.within, one.new) != (kind, within, gone.name)
    )
    return replace(with_ruleset(revision, ruleset), renames=tuple(renames))


def with_own_score(ruleset: Ruleset, at: int) -> Ruleset:
    """Banes lower this attribute itself, which takes a tracker for its score."""
    name = ruleset.attributes[at].name
    tracker = next((one for one in ruleset.trackers if one.score_of == name), None)
    if tracker is None:
        free = free_name(name, (one.name for one in ruleset.trackers))
        tracker = Tracker(free, drains=True, out="broken", refills=True, score_of=name)
        ruleset = replace(ruleset, trackers=(*ruleset.trackers, tracker))
    return with_value(ruleset, ("attributes", at, "condition"), tracker.key)


def with_die_kind(ruleset: Ruleset, kind: DieKind) -> Ruleset:
    """A usual kind is listed once it is changed."""
    kinds = {one.name: one for one in (*ruleset.die_kinds, kind)}
    return replace(ruleset, die_kinds=tuple(kinds.values()))


def with_faces(scores: Sequence[int]) -> Die:
    """The die whose faces have these successes, in its shortest form."""
    plain = (Die(len(scores), face) for face in range(2, len(scores) + 1))
    return next((die for die in plain if die.scores == tuple(scores)), Die(len(scores), None, tuple(scores)))


def with_sides(die: Die, sides: int) -> Die:
    """New faces score as the highest did. A smaller die keeps a success on its highest."""
    scores = [*die.scores, *die.scores[-1:] * sides][:sides]
    return with_faces(scores if any(scores) else [*scores[:-1], 1])
