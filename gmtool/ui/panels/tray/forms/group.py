"""Group rolls."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QMenu

from gmtool.model.check import Helping, Side
from gmtool.model.ruleset import GroupMode
from gmtool.rules.groups import RollGroup
from gmtool.rules.narration import group_mode_name
from gmtool.rules.pools import skill_label
from gmtool.rules.rolling import Plan, RollCommand
from gmtool.rules.wording import series
from gmtool.ui.context import Context
from gmtool.ui.panels.tray.forms.form import Form
from gmtool.ui.panels.tray.side_editor import SideEditor
from gmtool.ui.widgets.controls import Choice, add_item, menu_button
from gmtool.ui.widgets.text import shortened


class GroupForm(Form):
    def __init__(self, context: Context) -> None:
        super().__init__(context, SideEditor(context, "Lead", foes=False))
        ruleset = context.ruleset
        self.mode = Choice[GroupMode](
            "Kind", [(group_mode_name(ruleset, mode), mode) for mode in ruleset.group_modes]
        )
        self.mode.setVisible(self.mode.count() > 1)
        self.members = menu_button("", self._fill_members, role="picker")
        self.members.setAccessibleName("Members")
        self.need = self.need_stepper()
        self._left_out: set[str] = set()
        self._helpers: list[str] = []
        self.lead.changed.connect(self.changed)
        self.line(self.mode, self.lead.who, self.lead.skill_button, self.members)

    @property
    def _helping(self) -> bool:
        return self.mode.value() == "helping_hand"

    def _candidates(self) -> list[str]:
        lead = self.lead.creature if self._helping else None
        return [character.id for character in self.context.session.party if character is not lead]

    def _chosen(self) -> list[str]:
        return [
            one
            for one in self._candidates()
            if (one in self._helpers if self._helping else one not in self._left_out)
        ]

    def _toggle(self, member: str) -> None:
        if not self._helping:
            self._left_out ^= {member}
        elif member in self._helpers:
            self._helpers.remove(member)
        else:
            self._helpers = [*self._helpers, member][-self.context.ruleset.most_helpers :]
        self.changed.emit()

    def _fill_members(self, menu: QMenu) -> None:
        for member in self._candidates():
            name = self.context.session.creature(member).label
            add_item(menu, name, partial(self._toggle, member), member in self._chosen())

    def refresh(self) -> None:
        self.lead.offer_creatures()
        self.lead.who.setVisible(self._helping)
        self.lead.skill_button.set_text(shortened(skill_label(self.lead.side()), 34))
        names = shortened(series([self.context.session.creature(one).label for one in self._chosen()]), 34)
        if self._helping:
            self.members.set_text(f"helped by {names or 'whom?'}")
        else:
            self.members.set_text(
                f"{'Everyone' if self._chosen() == self._candidates() else names or 'Nobody'}"
            )

    def command(self) -> RollCommand:
        lead = self.lead.side()
        each = Side("", lead.skill, lead.focus, modifier=lead.modifier)
        members = [lead.actor] * self._helping + self._chosen()
        sides = tuple(replace(each, actor=member) for member in members)
        return RollGroup(self.mode.value(), sides, self.need.need, self.need.open_ended)

    def show_plan(self, plan: Plan) -> None:
        purpose = plan.check.purpose
        self.need.follow(purpose.need if isinstance(purpose, Helping) else plan.check.rolls[0].need)
