"""What the bar shows for a line, and what Enter does with it."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtGui import QAction

from gmtool.errors import Refusal
from gmtool.phrases.completion import Completion, completions, with_answers
from gmtool.phrases.form import Find, RunAction, ShowHelp
from gmtool.phrases.grammar import help_on, roll_options
from gmtool.phrases.matching import SHORTEST_ABBREVIATION
from gmtool.phrases.names import Name
from gmtool.phrases.preview import preview
from gmtool.phrases.reading import Line, Reading, Unfinished
from gmtool.phrases.vocabulary import Vocabulary
from gmtool.rules.campaign.finding import MOST_FOUND
from gmtool.rules.checks.plan import Plan
from gmtool.rules.engine.play import Question
from gmtool.ui.context import Context
from gmtool.ui.shell.command_bar.action_names import action_name
from gmtool.ui.shell.command_bar.field import Remark
from gmtool.ui.shell.command_bar.finds import Finds
from gmtool.ui.shell.command_bar.suggestions import Suggestion
from gmtool.ui.widgets.controls import shortcut_text

MOST_COMPLETIONS, MOST_REMARKS, MOST_OFFERED = 40, 4, 5
# What release 1.0 called an action.
_FORMER_NAMES = {"file.history": "Restore Backup"}


class Shown(NamedTuple):
    remark: Remark
    rows: Sequence[Suggestion] = ()
    keys: str = ""
    plan: Plan | None = None
    is_help: bool = False
    is_find: bool = False


def action_names(context: Context) -> list[Name]:
    names = [Name(action_name(one), one.key) for one in context.actions if one.action.isVisible()]
    return names + [Name(name, key) for key, name in _FORMER_NAMES.items() if key in context.actions]


class Interpreter:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._vocabulary: Vocabulary | None = None
        self._finds = Finds(context)

    def _read(self, text: str) -> Reading:
        if self._vocabulary is None or self._vocabulary.session is not self._context.session:
            self._vocabulary = Vocabulary(self._context.session, action_names(self._context))
        return Reading(text, self._vocabulary)

    def forget(self) -> None:
        """Menu actions may come or go between two lines."""
        self._vocabulary = None

    def _action(self, request: RunAction) -> QAction:
        action = self._context.actions[request.key]
        if not action.isEnabled():
            raise Refusal(f"{action.iconText()} is not available now.")
        return action

    @staticmethod
    def _trigger(action: QAction, about: str) -> None:
        action.setData(about)
        action.trigger()
        action.setData("")

    def runner(self, text: str) -> Callable[[], object] | None:
        """What carries the line out. Help and Find need nothing: they show as they are typed."""
        line = self._read(text).line()
        if isinstance(line.request, ShowHelp | Find):
            return None
        if isinstance(line.request, RunAction):
            return partial(self._trigger, self._action(line.request), line.request.about)
        return partial(self._context.controller.dispatch, line.request, line.dice)

    def completed(self, text: str) -> str:
        return next((completion.line for completion in completions(self._read(text))), text)

    def look_at(self, text: str) -> Shown:
        reading = self._read(text)
        found = completions(reading)[:MOST_COMPLETIONS]
        offered: list[Suggestion] = []
        try:
            shown = self._understood(reading, reading.line())
        except Refusal as refusal:
            shown = Shown(self._refused(reading, refusal, found), keys="Tab completes" * bool(found))
            is_no_command = not reading.forms and all(one.is_guess for one in found)
            if is_no_command and len(text.strip()) >= SHORTEST_ABBREVIATION:
                offered = self._finds.rows(text, text, MOST_OFFERED)
        if shown.is_help or shown.is_find:
            return shown
        # Once a word is whole, offering it again would only cover the window.
        if all(one.line.strip().casefold() == text.strip().casefold() for one in found):
            found = []
        return shown._replace(
            rows=[*shown.rows, *(Suggestion(one.label, one.hint, one.line) for one in found), *offered],
            keys=shown.keys or "Tab, then Enter opens a find" * bool(offered),
        )

    @staticmethod
    def _refused(reading: Reading, refusal: Refusal, found: list[Completion]) -> Remark:
        """A line that is on its way to being right is no error yet."""
        if isinstance(refusal, Question):
            return Remark(with_answers(reading, refusal), "warning")
        if found and not found[0].is_guess and not reading.forms and not reading.flaw:
            return Remark(str(refusal) if isinstance(refusal, Unfinished) else "")
        return Remark(str(refusal), "muted" if isinstance(refusal, Unfinished) or reading.is_vague else "bad")

    def _understood(self, reading: Reading, line: Line) -> Shown:
        if isinstance(line.request, ShowHelp):
            return self._help(reading.vocabulary, line.request.topic)
        if isinstance(line.request, Find):
            rows = self._finds.rows(reading.scan.line, line.request.query, MOST_FOUND)
            remark = Remark("" if rows else "Nothing holds these words. Try fewer or shorter ones.")
            return Shown(remark, rows, "↑ ↓ choose · Enter opens" * bool(rows), is_find=True)
        if line.request == RunAction("edit.find"):
            return Shown(Remark("Type words to search the campaign, the log and the rules."))
        if isinstance(line.request, RunAction):
            action = self._action(line.request)
            name = action.text().replace("&&", "&")
            return Shown(Remark(f"{name} ({shortcut_text(action)})".removesuffix(" ()")), keys="Enter")
        seen = preview(self._context.session, self._context.controller.as_played(line.request), line.faces)
        remarks = [Suggestion(warning, ink="warning") for warning in seen.warnings[:MOST_REMARKS]]
        remarks += [Suggestion(note, ink="muted") for note in seen.notes]
        return Shown(Remark(seen.text, odds=seen.odds, risks=seen.risks), remarks, "Enter", seen.plan)

    @staticmethod
    def _help(vocabulary: Vocabulary, about: str) -> Shown:
        rows = []
        for topic, forms in help_on(vocabulary, about).items():
            rows.append(Suggestion(topic.upper(), ink="accent"))
            rows += [Suggestion(form.usage, form.meaning, form.opening) for form in forms]
            if topic == "Rolls" and not about:
                rows.append(Suggestion("OPTIONS OF A ROLL", ink="accent"))
                rows += [Suggestion(usage, meaning, "") for usage, meaning in roll_options(vocabulary)]
        words = "Capitals stand for names and numbers, … for options. Type a word to narrow the list."
        remark = Remark(words if rows else f"No line is about “{about}”.")
        return Shown(remark, rows, "Page Up and Down scroll", is_help=True)
