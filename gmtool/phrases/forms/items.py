"""Lines for what creatures carry, and for the party's stash."""

from gmtool.errors import Refusal
from gmtool.model.creature import PARTY, Item
from gmtool.phrases.form import DiceForm, LineForm
from gmtool.phrases.forms.who import creatures, holders, owners
from gmtool.rules.creatures.counters import HandOverCounter
from gmtool.rules.creatures.handing_over import HandOver, Loot
from gmtool.rules.creatures.items import AdjustGear, GiveItem, UseItem, WearItem
from gmtool.rules.creatures.standing import out_word, trackers_of
from gmtool.rules.creatures.trackers import AdjustTracker
from gmtool.rules.engine.lines import TypedLine
from gmtool.rules.engine.play import Command
from gmtool.rules.engine.wording import folded


def _holder(line: TypedLine) -> str:
    holder: str = line.get("WHO", PARTY)
    return holder


def _give(line: TypedLine) -> Command:
    """The name of a counter, as in `give ang 12 coins`, raises that counter."""
    session, name, quantity = line.session, line["NAME"], line.get("QUANTITY", 1)
    counters = (
        tracker for one in (*session.party, session.stash) for tracker in trackers_of(line.ruleset, one)
    )
    if counter := next(
        (one for one in counters if one.drains and not one.out and folded(one.name) == folded(name)), None
    ):
        return AdjustTracker(holders(line, counter.key), counter.key, quantity)
    bonus = line.get("ARMOR") or line.get("MODIFIER", 0)
    if bonus < 0 or line.get("MODIFIER", bonus) != bonus:
        raise Refusal("An item has one bonus, which is not below 0. That of armor is its armor.")
    skill, focus = line.get("SKILL", ("", ""))
    item = Item(
        "",
        name,
        bonus,
        bonus,
        "special" in line,
        line.get("FOCUS", focus) or skill,
        line.get("NUMBER", 0),
        line.get("MATERIAL", ""),
        is_armor="ARMOR" in line,
        ammunition=line.get("SUPPLY", ""),
        rare_die=line.get("DIE"),
    )
    return GiveItem(owners(line), item, quantity)


def _hand_over(line: TypedLine) -> Command:
    if "COUNTER" in line:
        return HandOverCounter(_holder(line), line["COUNTER"], line.get("TARGET", PARTY), line["TALLY"])
    return HandOver(_holder(line), line["ITEM"], line.get("TARGET", PARTY), line.get("QUANTITY"))


def _loot(line: TypedLine) -> Command:
    """A word for many means those of them who have fallen."""
    foes = creatures(line, dead_too=True)
    fallen = tuple(foe for foe in foes if "FOE" in line or out_word(line.session, line.session.creature(foe)))
    if not fallen:
        raise Refusal("None of them has fallen.")
    return Loot(fallen, line.get("TARGET", PARTY))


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
        lambda line: UseItem(_holder(line), line["ITEM"], line.get("QUANTITY", 1)),
    ),
    DiceForm(
        "HOLDER gives <[QUANTITY] ITEM / TALLY COUNTER> to <TARGET / stash|party>",
        "Hand over items or money",
        _hand_over,
    ),
    LineForm(
        "HOLDER discards ITEM",
        "Throw all of it away",
        lambda line: UseItem(_holder(line), line["ITEM"], None),
    ),
    LineForm(
        "WHO <wears / takes off> ITEM",
        "Put armor on, or take it off",
        lambda line: WearItem(line["WHO"], line["ITEM"], "wears" in line),
    ),
    LineForm("loot FOES [to TARGET]", "Take the things of the fallen, into the stash or for someone", _loot),
    DiceForm(
        "WHO gear ITEM CHANGE",
        "Change an item's bonus, or its armor",
        lambda line: AdjustGear(line["WHO"], line["ITEM"], line["CHANGE"]),
    ),
)
