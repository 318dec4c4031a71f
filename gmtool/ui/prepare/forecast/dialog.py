"""A forecast beside the game: of the running fight as it stands, or of any encounter."""

from PySide6.QtCore import Qt

from gmtool.ui.context import Context
from gmtool.ui.prepare.forecast.card import ForecastCard
from gmtool.ui.prepare.sheet_parts.form import MARGIN, ScrollingPage, SessionDialog
from gmtool.ui.widgets.controls import STRETCH, Choice, column


class ForecastDialog(SessionDialog):
    """Play goes on while it is open."""

    def __init__(self, context: Context) -> None:
        super().__init__(context, None, "Forecast")
        self.subject = Choice[str]("Fight to forecast")
        self.card = ForecastCard(context)
        self.subject.picked.connect(self._follow)
        page = ScrollingPage(column(self.card, STRETCH))
        page.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setLayout(column(self.subject, page, margin=MARGIN))
        self.setMinimumWidth(324)
        self.fit(360, 560)
        context.changed.connect(self._list_subjects)
        self._list_subjects()

    def show_subject(self, encounter_id: str) -> None:
        """With no id, the running fight, or else whatever it shows."""
        if encounter_id or self.context.session.fight:
            self.subject.choose(encounter_id)
            self._follow()

    def _list_subjects(self) -> None:
        session = self.context.session
        before = self.subject.value() if self.subject.count() else None
        running = [("The running fight", "")] * bool(session.fight or not session.encounters or before == "")
        self.subject.set_options([*running, *((one.name, one.id) for one in session.encounters)])
        if self.subject.value() != before:
            self._follow()

    def _follow(self) -> None:
        self.card.follow(self.subject.value())
