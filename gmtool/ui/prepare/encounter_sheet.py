"""A prepared encounter: its zones, and who waits where."""

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from gmtool.model.creature import Foe
from gmtool.model.fight import MOST_FOES, Encounter, Squad
from gmtool.rules.creatures.library import SaveToLibrary
from gmtool.rules.engine.edits import with_edits
from gmtool.rules.engine.wording import folded, single_spaced
from gmtool.ui.context import Context
from gmtool.ui.prepare.forecast.card import ForecastCard
from gmtool.ui.prepare.sheet_parts.form import FormDialog, ScrollingPage, captioned, notes_edit, section
from gmtool.ui.prepare.sheet_parts.pips_and_chips import TickBox
from gmtool.ui.prepare.sheet_parts.rows import RemovableRow, RowList
from gmtool.ui.widgets.controls import STRETCH, Choice, column, line_edit, row
from gmtool.ui.widgets.stepper import Stepper
from gmtool.ui.widgets.text import shortened

_ZONE_WIDTH, _FORECAST_WIDTH = 140, 310


class _ZoneRow(RemovableRow):
    def __init__(self, name: str = "") -> None:
        super().__init__()
        self.edit = line_edit("Zone name", name)
        self.edit.setCursorPosition(0)
        self.fields = [self.edit]

    def read(self) -> str:
        return single_spaced(self.edit.text())


class _ZoneChoice(Choice[_ZoneRow | None]):
    """It holds on to the zone's row, so that renaming a zone takes everyone in it along."""

    def __init__(self, name: str, zones: list[_ZoneRow], chosen: str) -> None:
        super().__init__(name)
        self.offer(zones)
        self.choose(next((zone for zone in zones if chosen and zone.read() == chosen), None))

    def offer(self, zones: list[_ZoneRow]) -> None:
        self.set_options([("No zone", None), *((zone.read() or "Unnamed zone", zone) for zone in zones)])

    def read(self) -> str:
        return zone.read() if (zone := self.value()) else ""


class _SquadRow(RemovableRow):
    edited = Signal()

    def __init__(self, library: tuple[Foe, ...], zones: list[_ZoneRow], squad: Squad) -> None:
        super().__init__()
        self._foe = Choice("Foe", [(foe.name, foe.id) for foe in library])
        self._foe.choose(squad.foe)
        self._count = Stepper("Count", 1, MOST_FOES, squad.count, caption=False)
        self.zone = _ZoneChoice("Zone", zones, squad.zone)
        self._reserve = TickBox("Reserve", squad.reserve, "Waits, and does not hold up a round", "check", 0)
        self.fields = [self._foe, self._count, self.zone, self._reserve]
        for signal in (
            self._foe.currentIndexChanged,
            self._count.stepped,
            self.zone.currentIndexChanged,
            self._reserve.toggled,
        ):
            signal.connect(self.edited)

    def read(self) -> Squad:
        return Squad(self._foe.value(), self._count.value(), self.zone.read(), self._reserve.isChecked())


class EncounterSheet(FormDialog):
    def __init__(
        self, context: Context, encounter: Encounter | None, parent: QWidget | None, scene: str = ""
    ) -> None:
        super().__init__(context, parent, shortened(encounter.name, 60) if encounter else "New encounter")
        self._scene = scene
        self._original = encounter = encounter or Encounter("", "")
        people = context.session.people
        foes = (*context.session.library, *people.values())
        library = tuple(sorted(foes, key=lambda foe: (foe.id in people, folded(foe.name))))
        self._name = line_edit("Name", encounter.name)
        in_use = (*encounter.zones, encounter.party_zone, *(squad.zone for squad in encounter.squads))
        self._zones = RowList(
            "Zones", "zone", (), map(self._zone_row, filter(None, dict.fromkeys(in_use))), self._zone_row
        )
        self._zones.setFixedWidth(190)
        zones = self._zones.rows
        self._party_zone = _ZoneChoice("Party's zone", zones, encounter.party_zone)
        self._party_zone.setFixedWidth(220)
        self._squads = RowList(
            "Foes",
            "foes",
            (("Count", 76), ("Zone", _ZONE_WIDTH), ("Reserve", 48)),
            (self._squad_row(library, squad) for squad in encounter.squads),
            lambda: self._squad_row(library, Squad("")),
        )
        self._squads.add_button.setEnabled(bool(library))
        if not library:
            self.say("The library has no foes yet. Make one, and it can be added here.", "muted")
        self._notes = notes_edit(encounter.notes)
        self._notes.setFixedHeight(84)
        header = row(
            captioned("Name", self._name), captioned("The party starts in", self._party_zone), spacing=10
        )
        lists = ScrollingPage(row(self._zones, self._squads, spacing=8))
        self.forecast = ForecastCard(context)
        beside = ScrollingPage(column(self.forecast, STRETCH))
        beside.setFixedWidth(_FORECAST_WIDTH)
        self.lay_out(row(column(header, lists, section("Private notes", self._notes)), beside, spacing=8))
        self._before = self.read()
        self._zones.rows_changed.connect(self._offer_zones)
        self._squads.rows_changed.connect(self._show_forecast)
        self._party_zone.currentIndexChanged.connect(self._show_forecast)
        self._show_forecast()
        self.fit(1140, 540)
        self._name.setFocus()

    def _zone_row(self, name: str = "") -> _ZoneRow:
        zone = _ZoneRow(name)
        zone.edit.textChanged.connect(self._offer_zones)
        return zone

    def _squad_row(self, library: tuple[Foe, ...], squad: Squad) -> _SquadRow:
        made = _SquadRow(library, self._zones.rows, squad)
        made.edited.connect(self._show_forecast)
        return made

    def _show_forecast(self) -> None:
        self.forecast.show_draft(self.read())

    def _offer_zones(self) -> None:
        for choice in (self._party_zone, *(squad.zone for squad in self._squads.rows)):
            choice.offer(self._zones.rows)
        self._show_forecast()

    def read(self) -> Encounter:
        return replace(
            self._original,
            name=self._name.text(),
            zones=tuple(dict.fromkeys(filter(None, (zone.read() for zone in self._zones.rows)))),
            party_zone=self._party_zone.read(),
            squads=tuple(squad.read() for squad in self._squads.rows),
            notes=self._notes.toPlainText(),
        )

    def save(self) -> bool:
        known = (one for one in self.context.session.encounters if one.id == self._original.id)
        encounter = with_edits(self._before, self.read(), next(known, self._original))
        saved = self.dispatch(SaveToLibrary(encounters=(encounter,), scene=self._scene))
        if not saved:
            self._name.setFocus()
        return saved
