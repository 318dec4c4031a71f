"""Giving a character or a foe a portrait without opening their sheet."""

from gmtool.rules.engine.pictures import keep_images
from gmtool.rules.engine.play import Command, Play


class SetPortrait(Command, frozen=True):
    creature: str
    image: str
    images: dict[str, bytes] = {}

    def apply(self, play: Play) -> str:
        play.set_creature(self.creature, portrait=self.image)
        keep_images(play, self.images)
        return f"Change the portrait of {play.creature(self.creature).name}"
