"""The fields of a status."""

from msgspec.structs import replace

from gmtool.model.ruleset import Ruleset
from gmtool.model.status import Ending, Status, Tick
from gmtool.model.tracker import HEALTH
from gmtool.record import LARGEST
from gmtool.rules.creatures.describing import endings_of
from gmtool.rules.engine.wording import single_spaced
from gmtool.ui.prepare.sheet_parts.editor import Editor, Fields, choice_of, number, text_edit
from gmtool.ui.prepare.sheet_parts.talent_editor import RolledOn
from gmtool.ui.widgets.text import tip


class GivenStatus(Fields):
    """What a status does, and for how long."""

    def __init__(self, ruleset: Ruleset, status: Status) -> None:
        super().__init__()
        self.status, self._tick = status, status.tick or Tick(HEALTH, 0)
        self._modifier = number("Status modifier", status.modifier, -LARGEST)
        self._armor = number("Status armor", status.armor)
        self._on = RolledOn(ruleset, status.on)
        self._harm = number("Status harm each round", self._tick.harm, -LARGEST)
        trackers = [(one.name, one.key) for one in ruleset.trackers if one.whose == "everyone"]
        self._tracker = choice_of("Status harms", trackers, self._tick.tracker)
        self._rounds = number("Status rounds", status.rounds or 0, zero="Any")
        endings: list[tuple[str, Ending]] = [("until cleared", ""), *endings_of(ruleset)]
        self._ends = choice_of("Status ends", endings, status.ends)
        self.line("Modifier", self._modifier, "Armor", self._armor)
        self.include(self._on)
        self._harm.setToolTip(tip("Below 0, it heals"))
        self.line("Each round", self._harm, "harm to", self._tracker)
        self.line("Lasts", self._rounds, "rounds, or", self._ends)

    def read(self, name: str) -> Status:
        tick = replace(self._tick, tracker=self._tracker.value(), harm=self._harm.value())
        return replace(
            self.status,
            name=name,
            modifier=self._modifier.value(),
            armor=self._armor.value(),
            on=self._on.value(),
            tick=tick if tick.harm else None,
            rounds=self._rounds.value() or None,
            ends=self._ends.value(),
        )


class StatusEditor(Editor[Status]):
    def __init__(self, ruleset: Ruleset, status: Status) -> None:
        super().__init__(status, "Status")
        self._text = text_edit("Status text", status.text)
        self._text.setPlaceholderText("What it means, in your words")
        self._effects = GivenStatus(ruleset, status)
        self.line("Name", self.name)
        self.line("Text", self._text)
        self.include(self._effects)

    def shown(self) -> Status:
        status = self._effects.read(single_spaced(self.name.text()))
        return replace(status, text=self._text.toPlainText().strip())
