"""A player character's sheet, which counts points and names broken rules as the GM types."""

from msgspec.structs import replace
from PySide6.QtWidgets import QLayout, QWidget

from gmtool.model.creature import Character
from gmtool.rules.creatures.building import BuildingReport, building_report, skill_warnings
from gmtool.rules.creatures.roster import SaveCharacters, free_colors
from gmtool.rules.creatures.sheets import blank_character
from gmtool.rules.engine.wording import counted, single_spaced
from gmtool.ui.context import Context
from gmtool.ui.prepare.sheet_parts.color_picker import ColorPicker
from gmtool.ui.prepare.sheet_parts.creature_sheet import FULL_SIZE, CreatureSheet
from gmtool.ui.prepare.sheet_parts.form import captioned, section
from gmtool.ui.prepare.sheet_parts.skill_row import SkillColumns
from gmtool.ui.prepare.sheet_parts.skills import AttributesAndSkills
from gmtool.ui.widgets.colors import character_color
from gmtool.ui.widgets.controls import Choice, check_box, column, line_edit, row
from gmtool.ui.widgets.text import ElidedLabel, label, set_style, tip

WARNING_LINES = 2


class _PointsAndWarnings(QWidget):
    """The points left and the broken rules, at a steady height so that the sheet never jumps."""

    def __init__(self) -> None:
        super().__init__()
        self.points = label(role="title")
        self.points.setAccessibleName("Points left")
        self.lines = [ElidedLabel(role="warning") for _ in range(WARNING_LINES)]
        for line in self.lines:
            line.setAccessibleName("Broken rule")
        layout = row(self.points, column(*self.lines, spacing=0), spacing=16)
        layout.setStretch(1, 1)
        self.setLayout(layout)

    def show_report(self, report: BuildingReport) -> None:
        left, warnings = report.points_left, report.warnings
        self.points.setVisible(left is not None)
        if left is not None:
            self.points.setText(
                f"{left} of {report.points} points left"
                if left >= 0
                else f"{counted(-left, 'point')} too many"
            )
        shown = warnings[:WARNING_LINES] or ["No rule is broken."]
        if len(warnings) > WARNING_LINES:
            shown[-1] += f"  (and {len(warnings) - WARNING_LINES} more)"
        for at, line in enumerate(self.lines):
            line.setText(shown[at] if at < len(shown) else "")
            line.setToolTip(tip("\n".join(warnings)))
            line.setVisible(at < len(shown))
            set_style(line, "role", "warning" if warnings else "good")
        self.setFixedHeight(WARNING_LINES * self.lines[0].sizeHint().height())


class CharacterSheet(CreatureSheet[Character]):
    def __init__(self, context: Context, character: Character | None, parent: QWidget | None) -> None:
        ruleset, building = context.ruleset, context.ruleset.building
        character = character or replace(blank_character(ruleset), color=next(free_colors(context.session)))
        super().__init__(context, character, parent, "New character")
        self._color = ColorPicker(character.color)
        self._archetype = line_edit("Archetype", character.archetype, "Optional")
        self._archetype.setFixedWidth(120)
        self._age = self._advanced = self._languages = None
        if building and building.ages:
            ages = [(f"{age.name} ({age.points} points)", age.name) for age in building.ages]
            self._age = Choice("Age", [("Not chosen", ""), *ages])
            self._age.setFixedWidth(150)
            self._age.choose(character.age)
            self._age.currentIndexChanged.connect(self._refresh)
        if building:
            hint = "Past character creation: points and starting limits no longer apply"
            self._advanced = check_box("Advanced", character.advanced, hint)
            self._advanced.setFixedHeight(28)
            self._advanced.toggled.connect(self._refresh)
        extras = []
        if ruleset.languages:
            self._languages = line_edit("Languages", ", ".join(character.languages), "Separated by commas")
            self._languages.setCursorPosition(0)
            self._languages.textChanged.connect(self._refresh)
            extras.append(section("Languages", self._languages))
        columns = SkillColumns(
            ruleset,
            archetype=building is not None and building.starting_rank_outside_archetype is not None,
            granted=building is not None and building.granted_ranks,
        )
        self._skills = AttributesAndSkills(columns, character, self.room.width(), *extras)
        self._report = _PointsAndWarnings()
        self.lay_out_sheet(self._header(), self._skills, *filter(None, [self._advanced]), status=self._report)
        self.fit(*FULL_SIZE)
        for signal in (self._skills.edited, self._color.picked, self.name.textChanged, self.lists_edited):
            signal.connect(self._refresh)
        self._follows_xp = not character.advanced
        if self._advanced:
            self._advanced.clicked.connect(self._stop_following_xp)
            self.xp_spent.connect(self._follow_xp)
        self._refresh()

    def _stop_following_xp(self) -> None:
        self._follows_xp = False

    def _follow_xp(self, spent: int) -> None:
        """Whoever spends XP is past creation."""
        if self._advanced and self._follows_xp:
            self._advanced.setChecked(spent > 0)

    def _header(self) -> QLayout:
        header = row(self.portrait, captioned("Name", self.name), spacing=10)
        header.setStretch(1, 1)
        if self._age:
            header.addLayout(captioned("Age", self._age))
        header.addLayout(captioned("Archetype", self._archetype))
        for field in (*self.vitals(), captioned("Color", self._color)):
            header.addLayout(field)
        return header

    def _refresh(self) -> None:
        character = self.edited()
        self.say("")
        self.portrait.show_as(character.name, character_color(character.color))
        self._report.show_report(building_report(self.context.ruleset, character))
        for one in self._skills.skills:
            one.show_warnings(skill_warnings(self.context.ruleset, character, one.skill))

    def current(self) -> Character | None:
        return next((one for one in self.context.session.characters if one.id == self.original.id), None)

    def read(self) -> Character:
        character = self._skills.read(super().read())
        return replace(
            character,
            color=self._color.color,
            archetype=self._archetype.text().strip(),
            age=self._age.value() if self._age else character.age,
            advanced=self._advanced.isChecked() if self._advanced else character.advanced,
            languages=_listed(self._languages.text()) if self._languages else character.languages,
        )

    def save(self) -> bool:
        character, is_new = self.edited(), self.current() is None
        if not self.dispatch(SaveCharacters((character,), self.portrait.images, keep_colors=True)):
            self.name.setFocus()
            return False
        if not character.retired:
            self.context.select(self.context.session.characters[-1].id if is_new else character.id)
        return True


def _listed(text: str) -> tuple[str, ...]:
    names = (single_spaced(name) for name in text.replace(";", ",").split(","))
    return tuple(dict.fromkeys(filter(None, names)))
