"""Forms for a status, an item or a counter that is made on the spot."""

from msgspec.structs import replace

from gmtool.model.creature import PARTY, Item
from gmtool.model.status import Ending, Status, Tick
from gmtool.model.tracker import HEALTH
from gmtool.record import LARGEST, LARGEST_TALLY, MOST_DICE
from gmtool.rules.creatures.counters import SetCounter
from gmtool.rules.creatures.describing import endings_of
from gmtool.rules.creatures.items import GiveItem
from gmtool.rules.creatures.sheets import roll_names
from gmtool.rules.creatures.standing import out_word
from gmtool.rules.creatures.statuses import GiveStatus, known_statuses
from gmtool.rules.engine.play import Command
from gmtool.rules.engine.wording import listed, series
from gmtool.ui.context import Context
from gmtool.ui.widgets.controls import Choice, check_box, line_edit, row
from gmtool.ui.widgets.popover import Popover
from gmtool.ui.widgets.stepper import Stepper

Ids = tuple[str, ...]
_BLANK = Status("", "")


def _groups(context: Context, ids: Ids, shared: str) -> list[tuple[str, Ids]]:
    """Those who were chosen come first. `shared` is what to call the stash, if it can have this."""
    session = context.session
    names = {ids: listed(map(session.creature, ids)).text} if ids else {}
    if shared:
        names[(PARTY,)] = shared
    enemies = (foe for foe in session.foes if foe.is_enemy and not out_word(session, foe))
    targets = filter(None, map(session.find, context.targets))
    for name, group in (("Each character", session.present), ("Each foe", enemies), ("The targets", targets)):
        names.setdefault(tuple(one.id for one in group), name)
    return [(name, group) for group, name in names.items() if group]


def _number(name: str, least: int, most: int = LARGEST, value: int = 0) -> Stepper:
    return Stepper(name, least, most, value, caption=False)


class _NewThing(Popover):
    """It says a refusal itself, since it may cover the window's notice."""

    def __init__(
        self, context: Context, title: str, example: str, ids: Ids, shared: str = "", verb: str = "Add"
    ) -> None:
        super().__init__(context.window, title, verb, self._add)
        self._context = context
        self.name = line_edit("Name", placeholder=example)
        self.who = Choice("Who", _groups(context, ids, shared), most=28)
        self.add("Name", self.name)
        self.add("Who", self.who)
        context.controller.dice_wanted.connect(self.close)
        context.controller.refused.connect(self._explain)

    def _explain(self, refusal: object) -> None:
        self.show_problem(str(refusal))

    def command(self) -> Command:
        raise NotImplementedError

    def _add(self) -> bool:
        return self._context.dispatch(self.command())


class StatusPopover(_NewThing):
    """With `borne`, it changes that status on its bearer alone."""

    def __init__(self, context: Context, ids: Ids, borne: Status | None = None) -> None:
        title, verb = (f"Change {borne.name}", "Change") if borne else ("New status", "Add")
        super().__init__(context, title, "Such as Entangled", ids, verb=verb)
        ruleset, self._borne = context.ruleset, borne
        known = [(status.name, status) for status in known_statuses(context.session)]
        self.like = Choice("Start from", [("", borne)] if borne else [("Nothing", _BLANK), *known])
        self.modifier, self.armor = _number("Modifier", -MOST_DICE, MOST_DICE), _number("Armor", 0)
        self._rolls: list[tuple[str, Ids]] = [("on all rolls", ())]
        self._rolls += [(f"on {name}", (name,)) for name in dict.fromkeys(roll_names(ruleset))]
        self.on = Choice("On which rolls", self._rolls)
        self.harm = _number("Each round", 0)
        self.way = Choice("Damage or healing", [("damage", 1), ("healing", -1)])
        self.rounds = _number("Rounds", 0)
        self.rounds.zero = "Any"
        self.rounds.set_value(0)
        self.ends = Choice[Ending]("Lasts", [("until cleared", ""), *endings_of(ruleset)])
        self.text, self.secret = (
            line_edit("Note", placeholder="Optional"),
            check_box("Keep it from the players"),
        )
        self.add("Start from", self.like)
        self.add("Modifier", row(self.modifier, self.on))
        self.add("Armor", self.armor)
        self.add("Each round", row(self.harm, self.way))
        self.add("Rounds", row(self.rounds, self.ends))
        self.add("Note", self.text)
        self.add("", self.secret)
        self.like.picked.connect(self._show_known)
        self.rounds.stepped.connect(self._word_ending)
        if borne:
            self._show_known()
            self.secret.setChecked(borne.secret)
            for field in (self.name, self.who, self.like):
                self.form.setRowVisible(field, False)
            self.rounds.box.setFocus()
            self.rounds.box.selectAll()

    def _word_ending(self) -> None:
        self.ends.setItemText(0, "and then it ends" if self.rounds.value() else "until cleared")

    def _show_known(self) -> None:
        status = self.like.value()
        harm = status.tick.harm if status.tick else 0
        self.name.setText(status.name)
        self.modifier.set_value(status.modifier)
        several = [(f"on {series(list(status.on))}", status.on)] * (len(status.on) > 1)
        self.on.set_options([*self._rolls, *several])
        self.on.choose(status.on)
        self.armor.set_value(status.armor)
        self.harm.set_value(abs(harm))
        self.way.choose(-1 if harm < 0 else 1)
        self.rounds.set_value(status.rounds or 0)
        self.ends.choose(status.ends)
        self.text.setText(status.text)
        self._word_ending()

    def command(self) -> Command:
        like, harm = self.like.value(), self.harm.value() * self.way.value()
        status = replace(
            like,
            name=self.name.text(),
            modifier=self.modifier.value(),
            on=self.on.value(),
            armor=self.armor.value(),
            tick=replace(like.tick or Tick(HEALTH), harm=harm) if harm else None,
            rounds=self.rounds.value() or None,
            ends=self.ends.value(),
            text=self.text.text().strip(),
        )
        # A known one that is only given for another while stays as the campaign knows it.
        is_new = not self._borne and replace(status, rounds=like.rounds, ends=like.ends) != like
        return GiveStatus(self.who.value(), status, self.secret.isChecked(), is_new)


class ItemPopover(_NewThing):
    def __init__(self, context: Context, ids: Ids) -> None:
        super().__init__(context, "New item", "Such as Arrows", ids, "The stash")
        self.quantity = Stepper("How many", 1, LARGEST, 1, caption=False, dice=True)
        skills = [(skill.name, skill.name) for skill in context.ruleset.skills]
        self.used_for = Choice("Used for", [("No skill", ""), *skills])
        self.bonus, self.armor = _number("Bonus", 0, MOST_DICE), _number("Armor", 0, MOST_DICE)
        self.damage = _number("Damage", 0)
        self.add("How many", self.quantity)
        self.add("Used for", self.used_for)
        if context.ruleset.gear:
            self.add("Bonus", self.bonus)
        self.add("Damage", self.damage)
        self.add("Armor", self.armor)
        # An item has one bonus, and that of armor is its armor.
        self.armor.stepped.connect(self.bonus.setDisabled)

    def command(self) -> Command:
        bonus = self.armor.value() or self.bonus.value()
        item = Item(
            "",
            self.name.text(),
            bonus,
            used_for=self.used_for.value(),
            damage=self.damage.value(),
            is_armor=bool(self.armor.value()),
        )
        return GiveItem(self.who.value(), item, self.quantity.box.value())


class CounterPopover(_NewThing):
    def __init__(self, context: Context, ids: Ids) -> None:
        super().__init__(context, "New counter", "Such as Mana", ids, "The party, shared")
        self.level, self.most = _number("Now", 0, LARGEST_TALLY), _number("Maximum", 0)
        self.most.zero = "None"
        self.most.set_value(0)
        self.refills, self.secret = check_box("A rest refills it"), check_box("Keep it from the players")
        self.add("Now", self.level)
        self.add("Maximum", self.most)
        self.add("", self.refills)
        self.add("", self.secret)

    def command(self) -> Command:
        level, most = self.level.value(), self.most.value() or None
        refills, secret = self.refills.isChecked(), self.secret.isChecked()
        return SetCounter(self.who.value(), self.name.text(), level, most, refills, secret)
