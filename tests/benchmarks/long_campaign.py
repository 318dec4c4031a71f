"""The usual campaign, with years of preparation in it."""

import random

from msgspec.structs import replace

from gmtool.model.page import Page
from gmtool.model.scene import Scene
from gmtool.rules.campaign.people import blank_person

_WORDS = "tide bell ferry salt reed lantern debt chapel eel stone mist rope toll weir crow ledger".split()  # noqa: SIM905


def with_preparation(session, scenes=200, people=500, pages=1000):
    """Each has about 250 words of notes, with links, read-aloud text and buttons."""
    chance = random.Random(1)

    def words(count):
        return " ".join(chance.choices(_WORDS, k=count))

    names = [f"{words(2).title()} {at}" for at in range(scenes + people + pages)]

    def notes():
        paragraphs = [f"{words(50)} [[{chance.choice(names)}]] {words(10)}." for _ in range(4)]
        return "\n\n".join(
            [f"> {words(20)}", "## Checks", "- `party perception need 2`\n- `2d6`", *paragraphs]
        )

    unused = iter(names)
    cast = {f"p{at}": replace(blank_person(next(unused)), id=f"p{at}", notes=notes()) for at in range(people)}
    prepared = (
        Scene(
            f"s{at}",
            next(unused),
            f"Chapter {at // 10}",
            words(3),
            notes(),
            people=tuple(chance.sample(list(cast), 3)),
        )
        for at in range(scenes)
    )
    return replace(
        session,
        people={**session.people, **cast},
        scenes=(*session.scenes, *prepared),
        pages=(*session.pages, *(Page(f"n{at}", next(unused), notes()) for at in range(pages))),
    )
