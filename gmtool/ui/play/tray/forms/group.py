"""Group rolls."""

from functools import partial

from msgspec.structs import replace

from gmtool.model.check import Side
from gmtool.model.ruleset import GroupMode
from gmtool.rules.checks.plan import Plan
from gmtool.rules.checks.rolling import RollCommand
from gmtool.rules.engine.wording import skill_label
from gmtool.rules.procedures.groups import RollGroup, group_mode_name
from gmtool.ui.context import Context
from gmtool.ui.play.tray.forms.form import Form
from gmtool.ui.play.tray.side_editor import SideEditor
from gmtool.ui.widgets.controls import Button, Choice
from gmtool.ui.widgets.flow import Flow
from gmtool.ui.widgets.text import label, shortened

# Shared among the members' names, so that they stay on one line.
NAME_LETTERS = 80


class GroupForm(Form):
    def __init__(self, context: Context) -> None:
        super().__init__(context, SideEditor(context, "Lead", foes=False))
        ruleset = context.ruleset
        self.mode = Choice[GroupMode](
            "Kind", [(group_mode_name(ruleset, mode), mode) for mode in ruleset.group_modes]
        )
        self.attribute = Choice[str]("Attribute")
        self.members = Flow()
        self._chips: dict[tuple[str, str], Button] = {}
        self._caption = label(role="muted")
        self.need = self.need_stepper()
        self._left_out: set[str] = set()
        self._helpers: list[str] = []
        self.lead.changed.connect(self.changed)
        self.line(self.mode, self.lead.who, self.lead.skill_button, self.attribute, self._caption)
        self.lines.addWidget(self.members)
        self.mode.setVisible(self.mode.count() > 1)

    @property
    def _helping(self) -> bool:
        return self.mode.value() == "helping_hand"

    def _candidates(self) -> list[str]:
        lead = self.lead.creature if self._helping else None
        return [character.id for character in self.context.session.present if character is not lead]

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

    def _show_members(self) -> None:
        party = [(character.id, character.label) for character in self.context.session.present]
        if party != list(self._chips):
            self.members.clear()
            letters = max(6, NAME_LETTERS // max(1, len(party)))
            self._chips = {
                (member, name): Button(
                    shortened(name, letters), partial(self._toggle, member), "chip", name, checkable=True
                )
                for member, name in party
            }
            for (_, name), chip in self._chips.items():
                chip.setAccessibleName(f"Member {name}")
                self.members.add(chip)
        candidates, chosen = self._candidates(), self._chosen()
        for (member, _), chip in self._chips.items():
            chip.setVisible(member in candidates)
            chip.setChecked(member in chosen)

    def refresh(self) -> None:
        self.lead.offer_creatures()
        self.lead.who.setVisible(self._helping)
        self.lead.skill_button.set_text(shortened(skill_label(self.lead.side()), 34))
        attributes = self.lead.rules.attributes
        self.attribute.set_options(
            [("Their best attribute", ""), *((name, name) for name in attributes if len(attributes) > 1)]
        )
        self.attribute.setVisible(len(attributes) > 1)
        self._caption.setText("with help from" if self._helping else "rolled by")
        self._show_members()

    def command(self) -> RollCommand:
        lead = self.lead.side()
        attribute = self.attribute.value() or self.lead.named_attribute
        each = Side("", lead.skill, lead.focus, attribute, modifier=lead.modifier)
        sides = tuple(replace(each, actor=member) for member in self._chosen())
        if self._helping:
            # The modifier is the main roll's.
            sides = (replace(each, actor=lead.actor), *(replace(side, modifier=0) for side in sides))
        return RollGroup(self.mode.value(), sides, self.need.need, self.need.open_ended)

    def load(self, command: RollCommand) -> None:
        assert isinstance(command, RollGroup)
        members = [side.actor for side in command.members]
        self.mode.choose(command.mode)
        self.lead.load(command.members[0])
        if command.is_help:
            self._helpers = members[1:]
        else:
            self._left_out = {character.id for character in self.context.session.present} - set(members)
        self.refresh()
        self.attribute.choose(command.members[0].attribute)
        self.need.ask_for(command.need, command.open_ended)

    def show_plan(self, plan: Plan) -> None:
        self.need.follow(plan.later_need if self._helping else plan.check.rolls[0].need)
