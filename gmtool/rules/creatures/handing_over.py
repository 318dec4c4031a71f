"""Items that change hands: handed over, or looted."""

from collections import Counter
from collections.abc import Iterable

from msgspec.structs import replace

from gmtool.dice.amounts import Amount
from gmtool.errors import Refusal
from gmtool.model.creature import PARTY, Creature, Foe, Item, Stash
from gmtool.record import Positive
from gmtool.rules.creatures.beliefs import BONUS_OF
from gmtool.rules.creatures.items import (
    add_item,
    adjust_quantity,
    item_in_stock,
    item_label,
    loot_milestones,
)
from gmtool.rules.creatures.standing import out_word
from gmtool.rules.engine.play import Command, Play, Question
from gmtool.rules.engine.wording import Part, Private, listed, optional, quantity_text, series


def _hand_over(play: Play, giver: Creature, item: Item, quantity: int, taker: Creature) -> None:
    if giver.id == taker.id:
        raise Refusal(f"{giver.label} already has {item.name}.")
    new_id = add_item(play, taker.id, replace(item, quantity=quantity, worn=False))
    if (belief := giver.believed.get(BONUS_OF + item.id)) and not isinstance(taker, Foe):
        play.set_creature(taker.id, believed={**play.creature(taker.id).believed, BONUS_OF + new_id: belief})
    adjust_quantity(play, giver.id, item.id, -quantity)


class HandOver(Command, frozen=True):
    """With no quantity, all of it."""

    giver: str
    item: str
    taker: str
    quantity: Positive | Amount | None = None

    def apply(self, play: Play) -> str:
        giver, taker, [count] = (
            *map(play.session.creature, (self.giver, self.taker)),
            play.add_up(self.quantity or 1),
        )
        item = item_in_stock(giver, self.item, count.total)
        quantity = count.total if self.quantity else item.quantity
        _hand_over(play, giver, item, quantity, taker)
        what = Private(
            item_label(item, quantity) + count.aside,
            item_label(item, quantity) if self.quantity else item.name,
        )
        unseen = isinstance(giver, Foe) and isinstance(taker, Foe)
        loot = loot_milestones(
            taker, [replace(item, quantity=quantity if self.quantity else 1)] * isinstance(giver, Foe)
        )
        parts = (giver, " gives ", what, " to ", _as_object(taker))
        return play.log("party", *parts, secret=unseen, about=[taker.id], milestones=loot)


def _as_object(taker: Creature) -> Part:
    return "the party" if isinstance(taker, Stash) else taker


def _things(items: Iterable[Item]) -> str:
    counts = Counter[str]()
    for item in items:
        counts[item.name] += item.quantity
    return series([quantity_text(name, count) for name, count in (+counts).items()], 12)


class Loot(Command, frozen=True):
    """Everything that these foes carry."""

    foes: tuple[str, ...]
    taker: str = PARTY

    def apply(self, play: Play) -> str:
        taker, foes = play.session.creature(self.taker), list(map(play.session.foe, dict.fromkeys(self.foes)))
        for foe in foes:
            if foe.gear and not out_word(play.session, foe):
                play.warnings.append(f"{foe.label} has not fallen.")
            for item in foe.gear:
                if item.quantity:
                    _hand_over(play, foe, item, item.quantity, taker)
        if not (things := _things(items := [item for foe in foes for item in foe.gear])):
            raise Refusal(f"There is nothing to take from {listed(foes).text}.")
        parts = (taker, f" takes {things}", optional(" from ", listed(foes)))
        play.log("party", *parts, about=self.foes, milestones=loot_milestones(taker, items))
        return f"Loot {listed(foes).text}"


class StashItems(Command, frozen=True):
    """The things of foes who are no longer in play."""

    items: tuple[Item, ...]

    def apply(self, play: Play) -> str:
        for item in self.items:
            add_item(play, PARTY, replace(item, worn=False))
        stash = play.session.stash
        return play.log(
            "party", stash, f" takes {_things(self.items)}", milestones=loot_milestones(stash, self.items)
        )


def offer_loot(play: Play, leaving: Iterable[Creature]) -> None:
    """What the fallen carry would leave play with them."""
    fallen = (one for one in leaving if one.is_enemy and out_word(play.session, one))
    if items := tuple(item for one in fallen for item in one.gear if item.quantity):
        play.offers.append(Question(f"The fallen leave {_things(items)}.", [("Loot", StashItems(items))]))
