"""What the tray can turn to: each of the game's rolls that has a form."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from gmtool.model.ruleset import Ruleset
from gmtool.rules.checks.rolling import RollCommand
from gmtool.rules.procedures.check import RollCheck
from gmtool.rules.procedures.groups import RollGroup
from gmtool.rules.procedures.healing import RollHealing
from gmtool.rules.procedures.languages import RollStudy
from gmtool.rules.procedures.listing import procedures_of
from gmtool.rules.procedures.opposed import RollOpposed
from gmtool.rules.procedures.split import RollSplit
from gmtool.ui.context import Context
from gmtool.ui.play.tray.forms.check import CheckForm
from gmtool.ui.play.tray.forms.form import Form

# Those whose controls depend on each other too much for a list of inputs.
_WITH_OWN_FORMS = (RollCheck, RollSplit, RollOpposed, RollGroup, RollHealing, RollStudy)


def _form(kind: type[RollCommand], context: Context) -> Form:
    """Only the first is needed for the launch."""
    if kind is RollCheck:
        return CheckForm(context)
    from gmtool.ui.play.tray.forms import group, healing, languages, opposed, procedure, split

    own: dict[type[RollCommand], Callable[[Context], Form]] = {
        RollSplit: split.SplitForm,
        RollOpposed: opposed.OpposedForm,
        RollGroup: group.GroupForm,
        RollHealing: healing.HealingForm,
        RollStudy: languages.LanguageForm,
    }
    return own[kind](context) if kind in own else procedure.ProcedureForm(context, kind=kind)


class Mode(NamedTuple):
    name: str
    command: type[RollCommand]
    form: Callable[[Context], Form]


def modes_of(ruleset: Ruleset) -> list[Mode]:
    names = {RollGroup.name: "Party"} if len(ruleset.group_modes) == 1 else {}
    first = {name: at for at, name in enumerate(ruleset.first_rolls)}
    modes = [
        Mode(names.get(kind.name, kind.name), kind, partial(_form, kind))
        for procedure in procedures_of(ruleset)
        for kind in procedure.rolls
        if kind in _WITH_OWN_FORMS or kind.inputs(ruleset)
    ]
    return sorted(modes, key=lambda mode: first.get(mode.command.name, len(first)))
