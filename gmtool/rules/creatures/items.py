"""The bonus of an item, as it wears down and is mended."""

from gmtool.dice.amounts import Amount
from gmtool.errors import Refusal
from gmtool.model.check import Wear
from gmtool.model.creature import Character, Foe
from gmtool.record import Change
from gmtool.rules.creatures.beliefs import BONUS_OF, believed_level, noticed
from gmtool.rules.engine.play import Command, Play, by_id
from gmtool.rules.engine.wording import Private

BROKEN_RULE = "Broken gear stays broken"


def adjust_bonus(play: Play, owner_id: str, item_id: str, change: int, hidden_by: str = "") -> Wear:
    before = play.creature(owner_id)
    item = by_id(before.gear, item_id, "item")
    bonus, key = max(0, min(item.max_bonus, item.bonus + change)), BONUS_OF + item.id
    play.set_item(owner_id, item.id, bonus=bonus)
    # The players know nothing of a foe's gear.
    if isinstance(before, Character):
        play.put(noticed(before, play.creature(owner_id), key, change, item.max_bonus, hidden_by))
    return Wear(item.name, bonus, believed_level(play.creature(owner_id), key))


class AdjustGear(Command, frozen=True):
    owner: str
    item: str
    change: Change | Amount

    def apply(self, play: Play) -> str:
        owner, [change] = play.session.creature(self.owner), play.add_up(self.change)
        item = by_id(owner.gear, self.item, "item")
        if item.broken and change.total > 0:
            raise Refusal(f"{BROKEN_RULE}: {item.name} cannot be mended. Undo, or edit the sheet.")
        wear = adjust_bonus(play, owner.id, item.id, change.total)
        real, seen = (
            f"+{bonus}" if bonus or not item.max_bonus else "broken" for bonus in (wear.bonus, wear.believed)
        )
        return play.log(
            "tracker",
            owner,
            f": {item.name} is ",
            Private(real + change.aside, seen),
            secret=isinstance(owner, Foe) or wear.believed == believed_level(owner, BONUS_OF + item.id),
        )
