"""The procedures that the tray offers. A game has one because its ruleset lists it."""

from collections.abc import Callable
from typing import NamedTuple

from gmtool.model.ruleset import Ruleset
from gmtool.rules.checks import RollCheck, RollOpposed, RollSplit
from gmtool.rules.disguise import RollDisguise, RollObserver
from gmtool.rules.groups import RollGroup
from gmtool.rules.healing import RollHealing
from gmtool.rules.languages import RollStudy
from gmtool.rules.mending import RollMending
from gmtool.rules.negotiation import RollCon, RollHaggle
from gmtool.rules.poison import RollPoison
from gmtool.rules.rolling import RollCommand
from gmtool.rules.warfare import RollWarfare
from gmtool.ui.context import Context
from gmtool.ui.panels.tray.forms.checks import CheckForm, OpposedForm, SplitForm
from gmtool.ui.panels.tray.forms.crafts import DisguiseForm, MendingForm, ObserverForm, PoisonForm
from gmtool.ui.panels.tray.forms.dealings import ConForm, HaggleForm, LanguageForm, WarfareForm
from gmtool.ui.panels.tray.forms.form import Form
from gmtool.ui.panels.tray.forms.group import GroupForm
from gmtool.ui.panels.tray.forms.healing import HealingForm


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
