"""Lines for what creatures carry, and for the party's stash."""

from gmtool.errors import Refusal
from gmtool.model.creature import PARTY, Item
from gmtool.phrases.form import DiceForm, LineForm
from gmtool.phrases.forms.trackers import holders, owners, people
from gmtool.rules.creatures.counters import PayOver
from gmtool.rules.creatures.items import AdjustGear, GiveItem, HandOver, Loot, UseItem, WearItem
from gmtool.rules.creatures.standing import out_word, trackers_of
from gmtool.rules.creatures.trackers import AdjustTracker
from gmtool.rules.engine.lines import Said
from gmtool.rules.engine.play import Command
from gmtool.rules.engine.wording import folded


def _holder(said: Said) -> str:
    holder: str = said.get("WHO", PARTY)
    return holder


def _give(said: Said) -> Command:
    """The name of a counter, as in `give ang 12 coins`, raises that counter."""
    session, name, quantity = said.session, said["NAME"], said.get("QUANTITY", 1)
    counters = (
        tracker for one in (*session.party, session.stash) for tracker in trackers_of(said.ruleset, one)
    )
    if counter := next(
        (one for one in counters if one.drains and not one.out and folded(one.name) == folded(name)), None
    ):
        return AdjustTracker(holders(said, counter.key), counter.key, quantity)
    bonus = said.get("ARMOR") or said.get("MODIFIER", 0)
    if bonus < 0 or said.get("MODIFIER", bonus) != bonus:
        raise Refusal("An item has one bonus, which is not below 0. That of armor is its armor.")
    skill, focus = said.get("SKILL", ("", ""))
    item = Item(
        "",
        name,
        bonus,
        bonus,
        "special" in said,
        said.get("FOCUS", focus) or skill,
        said.get("NUMBER", 0),
        said.get("MATERIAL", ""),
        is_armor="ARMOR" in said,
        ammunition=said.get("SUPPLY", ""),
        rare_die=said.get("DIE"),
    )
    return GiveItem(owners(said), item, quantity)


def _hand_over(said: Said) -> Command:
    if "COUNTER" in said:
        return PayOver(_holder(said), said["COUNTER"], said.get("TARGET", PARTY), said["TALLY"])
    return HandOver(_holder(said), said["ITEM"], said.get("TARGET", PARTY), said.get("QUANTITY"))


def _loot(said: Said) -> Command:
    """A word for many means those of them who have fallen."""
    foes = people(said, dead_too=True)
    fallen = tuple(foe for foe in foes if "FOE" in said or out_word(said.session, said.session.creature(foe)))
    if not fallen:
        raise Refusal("None of them has fallen.")
    return Loot(fallen, said.get("TARGET", PARTY))


FORMS = (
    DiceForm(
        "give PEOPLE [QUANTITY] NAME"
        " (MODIFIER; for SKILL [FOCUS]; damage NUMBER; armor ARMOR; uses SUPPLY;"
        " made of MATERIAL; special; rare DIE)",
        "A new item, or more of one. The party's go into its stash",
        _give,
    ),
    DiceForm(
        "HOLDER uses [QUANTITY] ITEM",
        "Use some up",
        lambda said: UseItem(_holder(said), said["ITEM"], said.get("QUANTITY", 1)),
    ),
    DiceForm(
        "HOLDER gives <[QUANTITY] ITEM / TALLY COUNTER> to <TARGET / stash|party>",
        "Hand over items or money",
        _hand_over,
    ),
    LineForm(
        "HOLDER discards ITEM",
        "Throw all of it away",
        lambda said: UseItem(_holder(said), said["ITEM"], None),
    ),
    LineForm(
        "WHO <wears / takes off> ITEM",
        "Put armor on, or take it off",
        lambda said: WearItem(said["WHO"], said["ITEM"], "wears" in said),
    ),
    LineForm("loot FOES [to TARGET]", "Take the things of the fallen, into the stash or for someone", _loot),
    DiceForm(
        "WHO gear ITEM CHANGE",
        "Change an item's bonus, or its armor",
        lambda said: AdjustGear(said["WHO"], said["ITEM"], said["CHANGE"]),
    ),
)
