"""One click for each thing that the picked creature is good at."""

from collections.abc import Iterator
from functools import partial

from gmtool.model.creature import Creature
from gmtool.model.ruleset import Ruleset, Skill
from gmtool.rules.checks.pools import is_fixed
from gmtool.ui.play.tray.side_editor import SideEditor
from gmtool.ui.widgets.controls import Button
from gmtool.ui.widgets.flow import Flow
from gmtool.ui.widgets.text import tip

MOST = 9
# Skill, focus and summary.
Strength = tuple[str, str, str]


def _strengths(ruleset: Ruleset, creature: Creature) -> Iterator[Strength]:
    """Best rank first."""
    for skill in sorted(ruleset.skills, key=lambda skill: -creature.training(skill.name).rank):
        training = creature.training(skill.name)
        if training.rank or training.expert:
            known = [one for one in skill.specializations if one.name in training.specializations]
            yield from [(skill.name, one.name, one.summary) for one in known] or [
                (skill.name, "", skill.summary)
            ]


def _with_uses(strengths: list[Strength], skill: Skill) -> list[Strength]:
    """The presets of the chosen skill follow it."""
    after = max((at + 1 for at, one in enumerate(strengths) if one[0] == skill.name), default=0)
    return [
        *strengths[:after],
        *((skill.name, use.name, use.summary) for use in skill.uses),
        *strengths[after:],
    ]


class QuickSkills(Flow):
    def __init__(self, ruleset: Ruleset, editor: SideEditor) -> None:
        super().__init__(most_lines=1)
        self._ruleset, self._editor = ruleset, editor
        self._strengths: list[Strength] = []
        self._buttons = [Button("", partial(self._pick, at), "chip", checkable=True) for at in range(MOST)]
        for button in self._buttons:
            button.hide()
            self.add(button)

    def _pick(self, position: int) -> None:
        self._editor.pick_skill(*self._strengths[position][:2])

    def refresh(self) -> None:
        creature = self._editor.creature
        strengths = []
        if creature and not is_fixed(creature):
            chosen = self._ruleset.skill(self._editor.skill)
            strengths = _with_uses(list(_strengths(self._ruleset, creature)), chosen)[:MOST]
        for at, button in enumerate(self._buttons):
            if at < len(strengths):
                skill, focus, summary = strengths[at]
                button.setChecked((skill, focus) == (self._editor.skill, self._editor.focus))
                if strengths != self._strengths:
                    button.set_text(focus or skill)
                    button.setToolTip(tip(summary))
            button.setVisible(at < len(strengths))
        self._strengths = strengths
        self.setVisible(bool(strengths))
