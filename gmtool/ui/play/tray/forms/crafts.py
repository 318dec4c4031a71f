"""Poison, mending, and disguises with those who study them."""

from gmtool.errors import Refusal
from gmtool.record import MOST_DICE
from gmtool.rules.checks.rolling import RollCommand
from gmtool.rules.engine.play import offered
from gmtool.rules.procedures.disguise import RollDisguise, RollObserver
from gmtool.rules.procedures.mending import RollMending, best_mender
from gmtool.rules.procedures.poison import RollPoison
from gmtool.ui.context import Context
from gmtool.ui.play.creatures.prompts import USUAL_POTENCY, poison_choice
from gmtool.ui.play.tray.forms.form import Form
from gmtool.ui.play.tray.side_editor import FIXED, LOOSE, SideEditor
from gmtool.ui.widgets.controls import Button, Choice
from gmtool.ui.widgets.stepper import Stepper


class PoisonForm(Form):
    def __init__(self, context: Context) -> None:
        rules = offered(context.ruleset, context.ruleset.poison, "poisons")
        super().__init__(context, SideEditor(context, "Victim", rules.resisted_with))
        self.poison = poison_choice(context)
        self.potency = Stepper("Potency", 0, MOST_DICE, USUAL_POTENCY)
        self.line(self.poison, self.potency, "against", self.lead)

    def load(self, command: RollCommand) -> None:
        assert isinstance(command, RollPoison)
        self.lead.pick(command.victim.actor)
        self.poison.choose(command.poison)
        self.potency.set_value(command.potency)

    def command(self) -> RollCommand:
        return RollPoison(self.lead.side(), self.poison.value(), self.potency.value())


class MendingForm(Form):
    def __init__(self, context: Context) -> None:
        rules = offered(context.ruleset, context.ruleset.mending, "mending")
        super().__init__(context, SideEditor(context, "Mender", rules.skill))
        self.item = Choice[tuple[str, str]]("Item", most=36)
        crafts = dict.fromkeys(material.specialization for material in rules.materials)
        self.craft = Choice("Craft", [("By its material", ""), *((craft, craft) for craft in crafts)])
        self.tools = Button("With tools", self.changed.emit, checkable=True)
        self.tools.setChecked(True)
        self.line(self.lead, "mends", self.item, self.craft, self.tools)

    def load(self, command: RollCommand) -> None:
        assert isinstance(command, RollMending)
        self.open_for(command.owner)
        self.item.choose((command.owner, command.item))

    def open_for(self, creature_id: str) -> None:
        """The best crafter of the party, at work on the picked one's gear."""
        session = self.context.session
        if mender := best_mender(session, self.lead.skill):
            self.lead.pick(mender.id)
        self.refresh()
        owner = session.find(creature_id)
        if item := next((item for item in (owner.gear if owner else ()) if item.damaged), None):
            self.item.choose((creature_id, item.id))

    def refresh(self) -> None:
        self.lead.focus = self.craft.value()
        super().refresh()
        damaged = [
            (f"{item.name} ({item.bonus} of {item.max_bonus}), {owner.label}", (owner.id, item.id))
            for owner in self.context.session.creatures
            for item in owner.gear
            if item.damaged
        ]
        self.item.set_options(damaged or [("Nothing", ("", ""))])

    def command(self) -> RollCommand:
        owner, item = self.item.value()
        if not item:
            raise Refusal("No gear is damaged. Broken gear cannot be mended.")
        return RollMending(self.lead.side(), owner, item, self.tools.isChecked())


class DisguiseForm(Form):
    def __init__(self, context: Context) -> None:
        rules = offered(context.ruleset, context.ruleset.disguise, "disguises")
        super().__init__(context, SideEditor(context, "Wearer", rules.skill))
        self.lead.focus = rules.specialization
        self.tier = Choice(
            "Highest tier that applies", [(f"{t.name} ({t.need})", t.name) for t in rules.tiers], most=48
        )
        self.line(self.lead, "as", self.tier)

    def load(self, command: RollCommand) -> None:
        assert isinstance(command, RollDisguise)
        self.lead.pick(command.wearer.actor)

    def command(self) -> RollCommand:
        return RollDisguise(self.lead.side(), (self.tier.value(),))


class ObserverForm(Form):
    def __init__(self, context: Context) -> None:
        rules = offered(context.ruleset, context.ruleset.disguise, "disguises")
        super().__init__(context, SideEditor(context, "Observer", rules.seen_with, (LOOSE, FIXED)))
        self.wearer = Choice[str]("Disguised")
        self.line(self.lead, "studies", self.wearer)

    def load(self, command: RollCommand) -> None:
        assert isinstance(command, RollObserver)
        self.lead.pick(LOOSE)
        self.refresh()
        self.wearer.choose(command.wearer)

    def pick(self, creature_id: str) -> None:
        creature = self.context.session.find(creature_id)
        super().pick(LOOSE if creature and creature.disguise else creature_id)

    def refresh(self) -> None:
        super().refresh()
        self.offer(self.wearer, (one for one in self.others() if one.disguise))

    def command(self) -> RollCommand:
        if not self.wearer.value():
            raise Refusal("Nobody else is in disguise.")
        return RollObserver(self.lead.side(), self.wearer.value())
