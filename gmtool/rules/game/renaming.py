"""Giving the things of a ruleset new names."""

from collections.abc import Iterable

from msgspec.structs import replace

from gmtool.model.revision import Rename
from gmtool.model.ruleset import Ruleset
from gmtool.rules.game.references import LISTS, NewNames, names_of, things, with_value


def by_keys(renames: Iterable[Rename], old: Ruleset, new: Ruleset) -> list[Rename]:
    """Sheets keep a tracker under its key, which may outlast its name, or change while the name stays."""
    renames = list(renames)
    names = {one.old: one.new for one in renames if one.kind == "tracker"}
    keys = {tracker.name: tracker.key for tracker in new.trackers}
    moved = (
        Rename("tracker", tracker.key, keys[name])
        for tracker in old.trackers
        if (name := names.get(tracker.name, tracker.name)) in keys and tracker.key != keys[name]
        # One that keeps its id is the same one, whatever it is called.
        if not (tracker.id and tracker.id in keys.values())
    )
    return [*(one for one in renames if one.kind != "tracker"), *moved]


def renamed(ruleset: Ruleset, renames: Iterable[Rename]) -> Ruleset:
    """With the things themselves renamed, and all that refers to them."""
    names = {(one.kind, one.within, one.old): one.new for one in renames}
    new = ruleset
    for kind, keys in LISTS.items():
        for path, within, thing in things(new, keys):
            if name := names.get((kind, within, thing.name)):
                # Statuses and abilities get theirs with the references, which must not rename them twice.
                new = new if kind in ("status", "ability") else with_value(new, (*path, "name"), name)
    return NewNames(new, by_keys(renames, ruleset, new)).carried_through(new)


def that_apply(renames: Iterable[Rename], old: Ruleset, new: Ruleset) -> list[Rename]:
    """Those still to be made. A file keeps its `was` after it has been applied."""
    given = [
        one for one in renames if one.old != one.new and (one.within, one.new) in names_of(new, one.kind)
    ]
    old_ids = {tracker.id: tracker.name for tracker in old.trackers if tracker.id}
    given += [
        Rename("tracker", old_ids[one.id], one.name)
        for one in new.trackers
        if old_ids.get(one.id, one.name) != one.name
    ]
    due: dict[tuple[str, str, str], Rename] = {}
    # Skills come first, since a specialization is looked for in its skill under the new name.
    for kind in LISTS:
        known = names_of(
            renamed(old, [one for one in due.values() if one.kind == "skill"])
            if len(LISTS[kind]) > 1
            else old,
            kind,
        )
        mine = [one for one in given if one.kind == kind and (one.within, one.old) in known]
        leaving = {(one.within, one.old) for one in mine}
        due |= {
            (kind, one.within, one.old): one for one in mine if (one.within, one.new) not in known - leaving
        }
    return list(due.values())


def with_references_mended(ruleset: Ruleset, renames: Iterable[Rename]) -> Ruleset:
    """A file may go on using the old name of a thing that says what it `was`."""
    keys = {tracker.name: tracker.key for tracker in ruleset.trackers}
    dangling = [
        replace(one, new=keys[one.new]) if one.kind == "tracker" else one
        for one in renames
        if (
            one.old not in keys.values()
            if one.kind == "tracker"
            else (one.within, one.old) not in names_of(ruleset, one.kind)
        )
    ]
    return NewNames(ruleset, dangling).carried_through(ruleset)
