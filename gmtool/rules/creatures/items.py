"""Items: getting, using and wearing them, and their bonus as it wears down."""

from collections.abc import Iterable

from msgspec.structs import replace

from gmtool.dice.amounts import Amount
from gmtool.errors import Refusal
from gmtool.model.check import Wear
from gmtool.model.creature import Creature, Foe, Item, Stash
from gmtool.model.log import Milestone
from gmtool.record import LARGEST, Change, Positive
from gmtool.rules.creatures.beliefs import BONUS_OF, COUNT_OF, believed_level, noticed
from gmtool.rules.creatures.sheets import Sheet, sheet_fault, within_range
from gmtool.rules.engine.play import Command, Play, named
from gmtool.rules.engine.records import by_id, without
from gmtool.rules.engine.wording import Private, folded, listed_with_numbers, quantity_text

BROKEN_RULE = "Broken gear stays broken"


def adjust_bonus(play: Play, owner_id: str, item_id: str, change: int, hidden_by: str = "") -> Wear:
    before = play.creature(owner_id)
    item = by_id(before.gear, item_id, "item")
    bonus, key = max(0, min(item.max_bonus, item.bonus + change)), BONUS_OF + item.id
    play.set_item(owner_id, item.id, bonus=bonus)
    # The players know nothing of a foe's gear.
    if not isinstance(before, Foe):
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


def with_gear(owner: Sheet, gear: tuple[Item, ...]) -> Sheet:
    """In place of what it has. What uses an item up, as ammunition or as a cost, follows its name."""
    kept, names = {folded(item.name) for item in gear}, {item.id: item.name for item in gear}
    renamed = {
        folded(old.name): names[old.id]
        for old in owner.gear
        if names.get(old.id) and folded(old.name) not in kept
    }

    def now(name: str) -> str:
        return renamed.get(folded(name), name)

    items = (
        replace(one, ammunition=now(one.ammunition), bonus=min(one.bonus, one.max_bonus)) for one in gear
    )
    abilities = (
        replace(one, costs=tuple(replace(cost, of=now(cost.of)) for cost in one.costs))
        for one in owner.abilities
    )
    return replace(owner, gear=tuple(items), abilities=tuple(abilities))


def item_called(creature: Creature, name: str) -> Item | None:
    """Of several, the first that has not run out."""
    alike = [item for item in creature.gear if folded(item.name) == folded(name)]
    return next((item for item in alike if item.quantity), next(iter(alike), None))


def item_label(item: Item, quantity: int) -> str:
    return quantity_text(item.name, quantity)


def _is_called_for(owner: Creature, item: Item) -> bool:
    names = [
        *(one.ammunition for one in owner.gear),
        *(cost.of for ability in owner.abilities for cost in ability.costs),
    ]
    return folded(item.name) in map(folded, names)


def adjust_quantity(play: Play, owner_id: str, item_id: str, change: int, hidden_by: str = "") -> None:
    """An item that runs out goes, unless a weapon or an ability uses it."""
    before = play.creature(owner_id)
    item = by_id(before.gear, item_id, "item")
    if item.quantity + change > LARGEST:
        raise Refusal(f"Nobody can carry more than {LARGEST:,} {item.name}.")
    play.set_item(owner_id, item.id, quantity=max(0, item.quantity + change))
    owner = play.creature(owner_id)
    if not isinstance(before, Foe):
        owner = noticed(before, owner, COUNT_OF + item.id, change, LARGEST, hidden_by)
    if (
        item.quantity + change <= 0
        and not _is_called_for(owner, item)
        and COUNT_OF + item.id not in owner.believed
    ):
        owner = within_range(play.session, replace(owner, gear=without(owner.gear, item.id)))
    play.put(owner)


def add_item(play: Play, owner_id: str, item: Item) -> str:
    """It joins any that are just like it, and a bare name joins its namesake. Returns its id."""
    owner = play.session.creature(owner_id)
    is_bare = item == Item(item.id, item.name, quantity=item.quantity)
    for known in owner.gear:
        alike = (
            replace(item, id=known.id, name=known.name, quantity=known.quantity) == known
            and not item.max_bonus
        )
        if folded(known.name) == folded(item.name) and (alike or (is_bare and not known.max_bonus)):
            adjust_quantity(play, owner.id, known.id, item.quantity)
            return known.id
    item = replace(item, id=play.new_id(), worn=item.worn and not isinstance(owner, Stash))
    if problem := sheet_fault(play.ruleset, replace(owner, gear=(item,))):
        raise Refusal(f"{problem}.")
    play.set_creature(owner.id, gear=(*owner.gear, item))
    return item.id


def loot_milestones(taker: Creature, items: Iterable[Item]) -> list[Milestone]:
    return [Milestone("loot", one.name, amount=one.quantity) for one in items if not isinstance(taker, Foe)]


class GiveItem(Command, frozen=True):
    """A new item, or more of one. Armor is worn at once."""

    owners: tuple[str, ...]
    item: Item
    quantity: Positive | Amount = 1

    def apply(self, play: Play) -> str:
        [count], owners = play.add_up(self.quantity), list(map(play.session.creature, self.owners))
        item = replace(
            self.item, name=named(self.item.name, "item"), max_bonus=max(self.item.bonus, self.item.max_bonus)
        )
        for owner in owners:
            add_item(play, owner.id, replace(item, quantity=count.total, worn=item.is_armor))
        words = f" get{'s' * (len(owners) == 1)} {item_label(item, count.total)}"
        loot = (
            one for owner in owners for one in loot_milestones(owner, [replace(item, quantity=count.total)])
        )
        who = listed_with_numbers(owners)
        return play.log("party", who, words, Private(count.aside), about=self.owners, milestones=loot)


def item_in_stock(owner: Creature, item_id: str, quantity: int) -> Item:
    item = by_id(owner.gear, item_id, "item")
    if item.quantity < quantity:
        raise Refusal(f"{owner.label} has {f'only {item.quantity}' if item.quantity else 'no'} {item.name}.")
    return item


class UseItem(Command, frozen=True):
    """So many fewer. With None it is thrown away, however many there are."""

    owner: str
    item: str
    quantity: Positive | Amount | None = 1

    def apply(self, play: Play) -> str:
        owner, [count] = play.session.creature(self.owner), play.add_up(self.quantity or 0)
        item, secret = item_in_stock(owner, self.item, count.total), isinstance(owner, Foe)
        if self.quantity is None:
            play.put(within_range(play.session, replace(owner, gear=without(owner.gear, item.id))))
            return play.log("party", owner, f" discards {item.name}", secret=secret)
        adjust_quantity(play, owner.id, item.id, -count.total)
        left = Private(f" ({item.quantity - count.total} left{count.aside})")
        play.log("party", owner, f" uses {item_label(item, count.total)}", left, secret=secret)
        return f"{owner.label} uses {item_label(item, count.total)}"


class WearItem(Command, frozen=True):
    owner: str
    item: str
    worn: bool = True

    def apply(self, play: Play) -> str:
        owner = play.session.creature(self.owner)
        item = by_id(owner.gear, self.item, "item")
        if not item.is_armor or isinstance(owner, Stash):
            raise Refusal(
                "Give it to whoever is to wear it." if item.is_armor else f"{item.name} is no armor."
            )
        play.set_item(owner.id, item.id, worn=self.worn)
        words = f" {'puts on' if self.worn else 'takes off'} {item.name}"
        return play.log("party", owner, words, secret=isinstance(owner, Foe))
