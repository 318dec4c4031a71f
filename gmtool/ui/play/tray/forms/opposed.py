"""Opposed rolls."""

from gmtool.rules.checks.rolling import RollCommand
from gmtool.rules.procedures.opposed import RollOpposed
from gmtool.ui.context import Context
from gmtool.ui.play.tray.forms.form import Form
from gmtool.ui.play.tray.side_editor import FIXED, LOOSE, SideEditor


class OpposedForm(Form):
    def __init__(self, context: Context) -> None:
        super().__init__(context, SideEditor(context, "Initiator", others=(LOOSE,)))
        self.responder = SideEditor(context, "Responder", others=(LOOSE, FIXED))
        self.responder.pick(LOOSE)
        self.lead.names_value = self.responder.names_value = True
        self.lead.restarted.connect(self._answer)
        self.responder.who.picked.connect(self._answer)
        self.line(self.lead)
        self.line("against", self.responder, self.responder.modifier)

    def _answer(self) -> None:
        """Until the GM picks another, an attack is met with the defense, and any other skill with itself."""
        ruleset, lead = self.context.ruleset, self.lead
        if not self.responder.chosen:
            defends = lead.rules.role == "attack" and ruleset.defense_skill
            same = lead.skill, lead.focus, lead.named_attribute
            self.responder.set_skill(*((defends, "", "") if defends else same))
            self.responder.chosen = False

    def take_target(self, target_id: str) -> None:
        self.responder.pick(target_id)
        self._answer()

    def load(self, command: RollCommand) -> None:
        assert isinstance(command, RollOpposed)
        self.lead.load(command.initiator)
        self.responder.load(command.responder)

    def command(self) -> RollCommand:
        return RollOpposed(self.lead.side(), self.responder.side())
