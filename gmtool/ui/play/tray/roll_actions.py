"""The menu of the roll in the tray: what the players see of it, and clearing it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QAction

from gmtool.model.check import Check
from gmtool.rules.campaign.tables import RevealRoll
from gmtool.rules.checks.tray import ClearTray, ShowNeed
from gmtool.ui.context import Context


def add_roll_actions(context: Context, in_view: Callable[[], Check | None]) -> list[QAction]:
    def is_secret() -> bool:
        total, check = context.session.total, in_view()
        return not total.shown_at if total else bool(check and check.secret)

    def shows_need() -> bool:
        return bool((check := in_view()) and check.show_need)

    add = partial(context.actions.add, section=2, enabled=in_view)
    return [
        add(
            "dice.show_need",
            "Dice",
            f"Show the Players the {context.ruleset.need_name}",
            lambda: context.dispatch(ShowNeed(not shows_need())),
            checked=shows_need,
        ),
        add(
            "dice.reveal",
            "Dice",
            "Reveal the Secret Roll",
            partial(context.dispatch, RevealRoll()),
            enabled=is_secret,
        ),
        add(
            "dice.clear",
            "Dice",
            "Clear the Tray",
            partial(context.dispatch, ClearTray()),
            enabled=lambda: context.session.total or in_view(),
        ),
    ]
