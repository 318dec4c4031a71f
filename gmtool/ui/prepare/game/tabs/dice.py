"""The dice, and what a push does with them."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from gmtool.dice.die import CONDITION, GEAR, ITEM, RARE, Die, DieKind
from gmtool.model.ruleset import Expertise, Gear, Pushing, Ruleset
from gmtool.record import MOST_FACES
from gmtool.rules.game.editing import with_die_kind, with_sides
from gmtool.rules.game.places import KeyPath
from gmtool.rules.game.references import value_at
from gmtool.ui.prepare.game.fields import chips, choice, die, fixed, named, number, part, tick, word
from gmtool.ui.prepare.game.form import GameForm, Lens
from gmtool.ui.prepare.game.tabs.sheet import harm_choice
from gmtool.ui.prepare.game.things import ThingList, things
from gmtool.ui.widgets.flow import Flow
from gmtool.ui.widgets.text import shortened


def _larger(die: Die) -> Die:
    return with_sides(die, min(MOST_FACES, die.sides + 2))


def _sizes(game: Ruleset) -> tuple[Die, ...]:
    sizes = [game.die]
    while len(sizes) < 4:
        sizes.append(_larger(sizes[-1]))
    return tuple(sizes)


def _dice_list(form: GameForm, path: KeyPath, what: str, least: int = 0) -> None:
    def beside(form: GameForm, own: KeyPath, called: str) -> list[QWidget | str]:
        return [*[called] * (what == "rating"), Flow(*die(form, own, called), gap=4)]

    def blank(game: Ruleset, _: str) -> Die:
        return _larger((game.die, *value_at(game, path))[-1])

    things(form, path, ThingList(what, blank, beside, name="", least=least))


def dice(form: GameForm) -> None:
    form.card("The die", "Click a face to give it a success, or one more.")
    form.line("Usual die", Flow(*die(form, ("die",), "Usual die"), gap=4))
    need = number(form, ("default_need",), "Usual successes needed", none="Any")
    form.line("Successes to pass", need)
    form.line("That is called the", word(form, ("need_name",), "Word for the need"))
    if part(form, ("rating_dice",), "A rating sets the size of one die, not the number of dice", _sizes):
        _dice_list(form, ("rating_dice",), "rating", least=1)
    form.card("Experts")
    if part(
        form,
        ("expertise",),
        "An expert rolls better dice",
        lambda game: Expertise("Expertise", _larger(game.die)),
    ):
        form.line("Called", word(form, ("expertise", "name"), "Word for being an expert"))
        form.line("Expert's die", Flow(*die(form, ("expertise", "die"), "Expert's die"), gap=4))
        form.line("", tick(form, ("expertise", "whole_pool"), "For the attribute's dice too"))
    form.card("Gear")
    if part(form, ("gear",), "Items add dice", lambda _: Gear()):
        if part(
            form, ("gear", "special_die"), "Special items roll better dice", lambda game: _larger(game.die)
        ):
            form.line("Special die", Flow(*die(form, ("gear", "special_die"), "Special die"), gap=4))
        form.card("Rare items", "A rare item adds one of these dice to its own.")
        _dice_list(form, ("gear", "rare_dice"), "rare die")
    form.card(
        "Dice from a tracker",
        "Each point of the tracker adds one usual die to every roll, as stress dice do.",
    )
    kind = ThingList(
        "kind of die",
        lambda game, name: DieKind(name, dice_from=max(game.trackers, key=lambda one: not one.drains).key),
        lambda form, path, called: [
            "dice, from",
            choice(form, (*path, "dice_from"), f"{called} comes from", named("trackers")),
        ],
        is_listed=lambda kind: bool(kind.dice_from),
    )
    things(form, ("die_kinds",), kind)


def _of_kind(game: Ruleset, name: str, key: str) -> Lens:
    at = next((at for at, one in enumerate(game.die_kinds) if one.name == name), len(game.die_kinds))
    return Lens(
        ("die_kinds", at, key),
        lambda game: getattr(game.die_kind(name), key),
        lambda game, value: with_die_kind(game, replace(game.die_kind(name), **{key: value})),
    )


def _misses(game: Ruleset) -> list[tuple[str, int]]:
    faces = {face for one in game.all_dice for face, score in enumerate(one.scores, 1) if not score}
    return [(f"{face}s", face) for face in sorted(faces)]


def _harms(form: GameForm) -> None:
    """What "Harm, by attribute" stands for."""
    for at, name in enumerate(form.shaped_by(lambda game: [one.name for one in game.attributes])):
        harmed = harm_choice(form, ("attributes", at), name)
        form.line("", "It harms", harmed, f"in a roll of {shortened(name, 20)}")


def _kind(form: GameForm, name: str, with_harms: bool) -> None:
    def costs(game: Ruleset) -> Iterator[tuple[str, str]]:
        yield "Harm, by attribute", CONDITION
        yield from [("The item's bonus", ITEM)] * (name in (GEAR, RARE))
        yield from gains(game)

    def gains(game: Ruleset) -> list[tuple[str, str]]:
        return [(one.name, one.key) for one in game.trackers if not one.score_of]

    called, of = f"{name.capitalize()} dice", partial(_of_kind, form.game, name)
    form.card(called)
    form.line("Stay, like successes", chips(form, of("locks"), f"{called} keep", _misses))
    form.line("Each 1 costs", chips(form, of("bane_costs"), f"{called} cost", costs))
    if with_harms:
        _harms(form)
    form.line("Each 1 earns", chips(form, of("bane_gives"), f"{called} earn", gains))
    table = choice(form, of("bane_table"), f"{called} roll on", named("tables", "No table"))
    bars = tick(form, of("bars_push"), "A first 1 bars the push", "It then rolls on the table too")
    bars.setAccessibleName(f"{called} bar the push")
    form.line("Any 1 rolls on", table, bars)


def _priced(game: Ruleset, tracker: str) -> Ruleset:
    assert game.push
    return replace(game, push=Pushing(game.push.stress or 1, tracker) if tracker else Pushing(0))


def push(form: GameForm) -> None:
    form.card(
        "Pushing",
        "Once a roll, the dice that missed are thrown again. A 1 is then a bane, which may have a cost.",
    )
    if not part(form, ("push",), "A roll can be pushed", lambda _: Pushing(0)):
        return
    price = Lens(
        ("push", "tracker"), lambda game: game.push and game.push.tracker * bool(game.push.stress), _priced
    )
    paid = form.shaped_by(lambda game: bool(price.get(game)))
    amount = [number(form, ("push", "stress"), "Cost of a push", 1)] if paid else []
    form.line("A push costs", *amount, choice(form, price, "A push costs", named("trackers", "Nothing")))
    banes = fixed(("Only 1s on rerolled dice", False), ("Every 1 showing", True))
    form.line("Banes are", choice(form, ("house_rules", "every_one_is_a_bane"), "Banes are", banes))
    form.shaped_by(lambda game: len(game.die_kinds))
    harming = form.shaped_by(
        lambda game: next((kind.name for kind in game.kinds_in_use if CONDITION in kind.bane_costs), "")
    )
    for name in form.shaped_by(lambda game: [kind.name for kind in game.kinds_in_use]):
        _kind(form, name, name == harming)
