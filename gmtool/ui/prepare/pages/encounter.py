"""An encounter's page: its notes, beside its foes and its forecast."""

from collections.abc import Iterable
from functools import partial

from gmtool.model.fight import Encounter
from gmtool.rules.combat.fights import StartFight
from gmtool.rules.creatures.library import SaveToLibrary
from gmtool.rules.engine.records import by_id
from gmtool.ui.context import Context
from gmtool.ui.prepare.encounter_sheet import EncounterSheet
from gmtool.ui.prepare.forecast.card import ForecastCard
from gmtool.ui.prepare.pages.creature import foe_row
from gmtool.ui.prepare.pages.note import NotedPage
from gmtool.ui.prepare.pages.side import SideList
from gmtool.ui.widgets.controls import Button
from gmtool.ui.widgets.text import label


def edit_encounter(context: Context, key: str = "") -> None:
    EncounterSheet(context, by_id(context.session.encounters, key, "encounter") if key else None, None).open()


class EncounterPage(NotedPage[Encounter]):
    def __init__(self, context: Context, key: str) -> None:
        super().__init__(context, key)
        edit = partial(edit_encounter, context, key)
        self.head.addWidget(Button("Edit…", edit, hint="Its foes and zones", once=True))
        self.head.addWidget(Button("Start", partial(context.dispatch, StartFight(key)), "primary", once=True))
        self._foes = SideList("Foes", self._open_foe, ("Add foes", edit))
        self._zones = label(role="muted", wrap=True)
        self.forecast = ForecastCard(context)
        self.forecast.follow(key)
        for part in (self._foes, self._zones, self.forecast):
            self.side.addWidget(part)

    def records(self) -> Iterable[Encounter]:
        return self.context.session.encounters

    def saving(self, record: Encounter, images: dict[str, bytes]) -> SaveToLibrary:
        return SaveToLibrary(encounters=(record,))

    def _open_foe(self, key: str) -> None:
        self.context.page_wanted.emit(key.partition(" ")[2])

    def show_record(self, record: Encounter) -> None:
        super().show_record(record)
        session, rows = self.context.session, {}
        for at, squad in enumerate(record.squads):
            foe = session.people.get(squad.foe) or by_id(session.library, squad.foe, "foe")
            where = filter(
                None, (f"× {squad.count}" * (squad.count > 1), squad.zone, "reserve" * squad.reserve)
            )
            rows[f"{at} {foe.id}"] = foe_row(session, foe)._replace(detail=" · ".join(where))
        self._foes.show_rows(rows)
        start = f" The party starts in {record.party_zone}." * bool(record.party_zone)
        self._zones.setText(f"Zones: {', '.join(record.zones) or 'none'}.{start}")
