"""One click for each thing that the picked creature is good at."""

from collections.abc import Iterator
from functools import partial

from gmtool.model.creature import Creature
from gmtool.model.ruleset import Ruleset
from gmtool.rules.pools import is_fixed
from gmtool.ui.panels.tray.side_editor import SideEditor
from gmtool.ui.widgets.controls import Button
from gmtool.ui.widgets.flow import Flow
from gmtool.ui.widgets.text import tip

MOST = 9


def _strengths(ruleset: Ruleset, creature: Creature) -> Iterator[tuple[str, str, str]]:
    """Skill, focus and summary, best rank first."""
    for skill in sorted(ruleset.skills, key=lambda skill: -creature.training(skill.name).rank):
        training = creature.training(skill.name)
        if training.rank or training.expert:
            known = [one for one in skill.specializations if one.name in training.specializations]
            yield from [(skill.name, one.name, one.summary) for one in known] or [
                (skill.name, "", skill.summary)
            ]


class QuickSkills(Flow):
    def __init__(self, ruleset: Ruleset, editor: SideEditor) -> None:
        super().__init__(most_lines=1)
        self._ruleset, self._editor = ruleset, editor
        self._strengths: list[tuple[str, str, str]] = []
        self._buttons = [Button("", partial(self._pick, at), "chip", checkable=True) for at in range(MOST)]
        for button in self._buttons:
            button.hide()
            self.add(button)

    def _pick(self, position: int) -> None:
        self._editor.pick_skill(*self._strengths[position][:2])

    def refresh(self) -> None:
        creature = self._editor.creature
        strengths = (
            list(_strengths(self._ruleset, creature))[:MOST] if creature and not is_fixed(creature) else []
        )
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
