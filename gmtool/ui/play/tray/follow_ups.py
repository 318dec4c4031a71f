"""What may come next after a roll: benefits, a redirected condition, the lead's roll, a poison to resist."""

from functools import partial

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QMenu, QWidget

from gmtool.model.check import Check
from gmtool.rules.checks.benefits import SpendSuccess
from gmtool.rules.checks.hits import hits_of
from gmtool.rules.checks.push import RedirectCondition
from gmtool.rules.checks.results import damage_benefit, spare_successes
from gmtool.rules.engine.play import Command
from gmtool.rules.procedures.listing import command_of
from gmtool.rules.procedures.poison import resistance_due
from gmtool.ui.context import Context
from gmtool.ui.widgets.controls import Button, add_item, menu_button
from gmtool.ui.widgets.flow import GAP, Flow
from gmtool.ui.widgets.text import shortened


class FollowUps(Flow):
    def __init__(self, context: Context) -> None:
        super().__init__(most_lines=1, least_height=24)
        self._context = context
        self._index = 0
        self._next: Command | None = None
        self.next = Button("", self._go_on, "primary", once=True)
        self.next.setProperty("low", True)
        self.redirect = menu_button("Redirect…", self._fill_conditions, role="chip")
        self.benefits = {
            benefit.name: Button(
                benefit.name, partial(self._buy, benefit.name), "chip", benefit.summary, checkable=True
            )
            for benefit in context.ruleset.benefits
        }
        # In place of the benefits, where they do not fit.
        self._spend = menu_button("Spend…", self._fill_benefits, "What extra successes can buy", role="chip")
        self._offered: list[str] = []
        for widget in (self.next, self.redirect, self._spend, *self.benefits.values()):
            widget.hide()
            self.add(widget)

    def _go_on(self) -> None:
        if self._next:
            self._context.dispatch(self._next)

    def _buy(self, name: str) -> None:
        """With no success to spare, a click gives a bought benefit back."""
        check = self._context.session.check
        if check:
            refund = name in check.rolls[self._index].spent and not spare_successes(
                self._context.ruleset, check, self._index
            )
            self._context.dispatch(SpendSuccess(name, self._index, refund))
            self.refresh(self._context.session.check, self._index)

    def _fill_benefits(self, menu: QMenu) -> None:
        for name in self._offered:
            button = self.benefits[name]
            add_item(menu, button.text().replace("&&", "&"), partial(self._buy, name), button.isChecked())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._show_benefits()

    def _show_benefits(self) -> None:
        buttons = [one for one in (self.next, self.redirect) if not one.isHidden()]
        buttons += [self.benefits[name] for name in self._offered]
        fits = sum(button.sizeHint().width() + GAP for button in buttons) <= self.width() + GAP
        shown: dict[QWidget, bool] = {
            button: fits and name in self._offered for name, button in self.benefits.items()
        }
        self.show_only({self._spend: bool(self._offered) and not fits, **shown})

    def _fill_conditions(self, menu: QMenu) -> None:
        for condition in self._context.ruleset.conditions:
            add_item(
                menu,
                condition.name,
                partial(self._context.dispatch, RedirectCondition(condition.key, self._index)),
            )

    def refresh(self, check: Check | None, index: int) -> None:
        session, self._index = self._context.session, index
        roll = check.rolls[index] if check else None
        step = check and (
            command_of(check).next_step(session, check, index) or resistance_due(session, check)
        )
        text, self._next = step or ("", None)
        self.next.set_text(shortened(text, 44))
        self.next.setVisible(self._next is not None)
        self.redirect.setVisible(bool(roll and roll.side.actor and roll.cost and roll.cost.condition))
        spare = spare_successes(session.ruleset, check, index) if check else 0
        damage = damage_benefit(session.ruleset) if check and hits_of(session, check, index) else None
        spent = (roll.spent if roll else ()) + ((damage.name,) * spare if damage else ())
        is_open = spare or (spent and roll and not roll.has_dealt)
        self._offered = [name for name in self.benefits if is_open or name in spent]
        for name, button in self.benefits.items():
            button.set_text(f"{name} ×{spent.count(name)}" if name in spent else name)
            button.setChecked(name in spent)
        self._show_benefits()
