"""Letting go of old steps. It goes by their numbers alone, so no clock can make it take more."""

from gmtool.storage.history.parts import links_in
from gmtool.storage.history.timeline import Timeline

NEWEST_KEPT = 1000
ONE_IN = 50
EVERY_STEPS = 250

_SURPLUS = """
DELETE FROM steps WHERE timeline = ?1 AND NOT aside AND number % ?3 != 1
AND number NOT IN (SELECT number FROM steps WHERE timeline = ?1 ORDER BY number DESC LIMIT ?2)
AND number NOT IN (SELECT max(number) FROM steps WHERE timeline = ?1 AND kind != 'other' GROUP BY evening)
"""
_BRANCH = "SELECT text FROM parts WHERE digest = ? AND has_links"
_ROOTS = """
SELECT root FROM steps UNION SELECT before FROM undo UNION SELECT after FROM undo
UNION SELECT held FROM timelines
"""


def _sweep(timeline: Timeline) -> list[str]:
    """Drops the parts that no copy's steps lead to, and returns the pictures among them."""
    run = timeline.database.run

    def links(digest: str) -> list[str]:
        return links_in(timeline.database.value(_BRANCH, digest) or b"")

    used: set[str] = set()
    found = {root for (root,) in run(_ROOTS)}
    while found:
        used |= found
        found = {link for digest in found for link in links(digest)} - used
    unused = [row for row in run("SELECT digest, picture FROM parts") if row[0] not in used]
    for digest, _ in unused:
        run("DELETE FROM parts WHERE digest = ?", digest)
    return [picture for _, picture in unused if picture]


def _thin(timeline: Timeline, newest: int) -> None:
    database = timeline.database
    with database.writing():
        database.run(_SURPLUS, timeline.id, NEWEST_KEPT, ONE_IN)
        pictures = _sweep(timeline)
        timeline.set(thinned=newest)
    # Only once the steps are gone for certain, and unless another window has just added the picture again.
    with database.writing():
        for picture in pictures:
            if not database.run("SELECT 1 FROM parts WHERE picture = ?", picture):
                timeline.states.pictures.remove(picture)


def thin_if_due(timeline: Timeline) -> None:
    with timeline.database.reading():
        newest, thinned = timeline.newest(), timeline.get("thinned")
    if newest and newest.number - thinned >= EVERY_STEPS:
        _thin(timeline, newest.number)
