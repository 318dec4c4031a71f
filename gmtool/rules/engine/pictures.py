"""Images live in the session, so that it travels as one file."""

import hashlib
from collections.abc import Iterator, Mapping

from gmtool.errors import Refusal
from gmtool.model.session import Session
from gmtool.rules.engine.play import Play

MOST_MEGABYTES = 1500


def image_id(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:20]


def image_uses(session: Session) -> Iterator[tuple[str, str]]:
    """Each image id in use, with what it shows."""
    creatures = (*session.everyone, *session.library)
    uses = [
        (creature.portrait, f"the portrait of {creature.name}") for creature in creatures if creature.portrait
    ]
    uses += [(handout.image, f"the handout {handout.name}") for handout in session.handouts]
    uses += [(scene.backdrop, f"the backdrop of {scene.name}") for scene in session.scenes if scene.backdrop]
    uses += [(scene.map.image, f"the map of {scene.name}") for scene in session.scenes if scene.map]
    uses.append((session.scene.backdrop, "the backdrop"))
    return (use for use in uses if use[0])


def keep_images(play: Play, new: Mapping[str, bytes] = {}) -> None:
    """Take in the new images, and let go of those that nothing shows any more."""
    used = {image for image, _ in image_uses(play.session)}
    had = play.session.images
    # One that has been lost reads as empty, and adding it again mends it.
    added = {key: one for key, one in new.items() if one and key in used and not bytes(had.get(key, b""))}
    images = {key: content for key, content in {**new, **had, **added}.items() if key in used}
    if added and sum(map(len, images.values())) > MOST_MEGABYTES * 10**6:
        raise Refusal(
            f"A session holds {MOST_MEGABYTES:,} MB of images at most. Remove some to add this one."
        )
    if added or images.keys() != had.keys():
        play.set(images=images)
