"""The procedures that the tray offers. A game has one because its ruleset lists it."""

from collections.abc import Callable
from typing import NamedTuple

from gmtool.model.ruleset import Ruleset
from gmtool.rules.checks.basic import RollCheck, RollOpposed, RollSplit
from gmtool.rules.checks.rolling import RollCommand
from gmtool.rules.procedures.disguise import RollDisguise, RollObserver
from gmtool.rules.procedures.groups import RollGroup
from gmtool.rules.procedures.healing import RollHealing
from gmtool.rules.procedures.languages import RollStudy
from gmtool.rules.procedures.mending import RollMending
from gmtool.rules.procedures.negotiation import RollCon, RollHaggle
from gmtool.rules.procedures.poison import RollPoison
from gmtool.rules.procedures.warfare import RollWarfare
from gmtool.ui.context import Context
from gmtool.ui.play.tray.forms.checks import CheckForm, OpposedForm, SplitForm
from gmtool.ui.play.tray.forms.crafts import DisguiseForm, MendingForm, ObserverForm, PoisonForm
from gmtool.ui.play.tray.forms.dealings import ConForm, HaggleForm, LanguageForm, WarfareForm
from gmtool.ui.play.tray.forms.form import Form
from gmtool.ui.play.tray.forms.group import GroupForm
from gmtool.ui.play.tray.forms.healing import HealingForm


class Mode(NamedTuple):
    name: str
    command: type[RollCommand]
    form: Callable[[Context], Form]


def modes_of(ruleset: Ruleset) -> list[Mode]:
    every: list[tuple[object, Mode]] = [
        (True, Mode("Check", RollCheck, CheckForm)),
        ("split" in ruleset.procedures, Mode("Split", RollSplit, SplitForm)),
        ("opposed" in ruleset.procedures, Mode("Opposed", RollOpposed, OpposedForm)),
        (
            ruleset.group_modes,
            Mode("Group" if len(ruleset.group_modes) > 1 else "Party", RollGroup, GroupForm),
        ),
        (ruleset.healing, Mode("Heal", RollHealing, HealingForm)),
        (ruleset.poison, Mode("Poison", RollPoison, PoisonForm)),
        (ruleset.mending, Mode("Mend", RollMending, MendingForm)),
        (ruleset.disguise, Mode("Disguise", RollDisguise, DisguiseForm)),
        (ruleset.disguise, Mode("Observe", RollObserver, ObserverForm)),
        (ruleset.negotiation, Mode("Haggle", RollHaggle, HaggleForm)),
        (ruleset.negotiation, Mode("Con", RollCon, ConForm)),
        (ruleset.warfare, Mode("Warfare", RollWarfare, WarfareForm)),
        (ruleset.languages, Mode("Language", RollStudy, LanguageForm)),
    ]
    return [mode for rules, mode in every if rules]
