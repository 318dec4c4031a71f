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
from gmtool.ui.play.tray.forms.group import GroupForm
from gmtool.ui.play.tray.forms.healing import HealingForm
from gmtool.ui.play.tray.forms.languages import LanguageForm
from gmtool.ui.play.tray.forms.procedure import ProcedureForm
from gmtool.ui.play.tray.forms.two_rolls import OpposedForm, SplitForm

# Those whose controls depend on each other too much for a list of inputs.
_OWN_FORMS: dict[type[RollCommand], Callable[[Context], Form]] = {
    RollCheck: CheckForm,
    RollSplit: SplitForm,
    RollOpposed: OpposedForm,
    RollGroup: GroupForm,
    RollHealing: HealingForm,
    RollStudy: LanguageForm,
}


class Mode(NamedTuple):
    name: str
    command: type[RollCommand]
    form: Callable[[Context], Form]


def modes_of(ruleset: Ruleset) -> list[Mode]:
    names = {RollGroup.name: "Party"} if len(ruleset.group_modes) == 1 else {}
    first = {name: at for at, name in enumerate(ruleset.first_rolls)}
    modes = [
        Mode(names.get(kind.name, kind.name), kind, _OWN_FORMS.get(kind) or partial(ProcedureForm, kind=kind))
        for procedure in procedures_of(ruleset)
        for kind in procedure.rolls
        if kind in _OWN_FORMS or kind.inputs(ruleset)
    ]
    return sorted(modes, key=lambda mode: first.get(mode.command.name, len(first)))
