"""The page of a character, a person, a ship or a foe: notes first, and the numbers that are asked most."""

from collections.abc import Iterable
from functools import partial
from typing import TypeVar

from PySide6.QtWidgets import QFormLayout, QWidget

from gmtool.model.creature import Character, Foe
from gmtool.model.fight import MOST_FOES
from gmtool.model.session import Session
from gmtool.model.tracker import HEALTH
from gmtool.rules.campaign.people import SetStation, is_ship
from gmtool.rules.combat.foes import AddFoes, EditFoe
from gmtool.rules.creatures.foe_values import values_in_use
from gmtool.rules.creatures.library import SaveToLibrary
from gmtool.rules.creatures.roster import SaveCharacters
from gmtool.rules.creatures.standing import tracker_of
from gmtool.rules.creatures.trackers import with_health
from gmtool.rules.engine.play import Command
from gmtool.ui.context import Context
from gmtool.ui.prepare.open_sheet import open_sheet
from gmtool.ui.prepare.pages.fields import NumberField
from gmtool.ui.prepare.pages.note import NotedPage
from gmtool.ui.prepare.pages.side import SideList, SideRow, side_heading
from gmtool.ui.prepare.sheet_parts.portrait import Portrait
from gmtool.ui.prepare.sheet_parts.rows import ignore_wheel
from gmtool.ui.widgets.colors import DARK, character_color
from gmtool.ui.widgets.controls import STRETCH, Button, Choice, column, framed, row
from gmtool.ui.widgets.stepper import Stepper
from gmtool.ui.widgets.text import ElidedLabel, label

Someone = TypeVar("Someone", bound=Character | Foe)


def _ring(session: Session, one: Character | Foe) -> str:
    if isinstance(one, Character):
        return character_color(one.color)
    return DARK.good if one.ally else DARK.muted if one.id in session.people else DARK.bad


def foe_row(session: Session, foe: Foe) -> SideRow:
    alias = f"as “{foe.alias}”" * bool(foe.alias)
    return SideRow(foe.name, alias, _ring(session, foe), session.images.get(foe.portrait))


def _form() -> QFormLayout:
    form = QFormLayout()
    form.setContentsMargins(10, 8, 10, 8)
    form.setVerticalSpacing(5)
    form.setHorizontalSpacing(14)
    form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    return form


class CreaturePage(NotedPage[Someone]):
    def __init__(self, context: Context, key: str) -> None:
        super().__init__(context, key)
        self._portrait = Portrait("", None)
        self.keep_picture(self._portrait, "portrait")
        self.head.insertWidget(0, self._portrait)
        sheet = partial(open_sheet, context, key)
        self.head.addWidget(
            Button("Sheet…", sheet, hint="Skills, abilities, talents, items and counters", once=True)
        )
        self._lists = SideList("On the sheet", lambda _: sheet(), ("Add to the sheet", sheet))
        self.side.addWidget(self._lists)

    def show_record(self, record: Someone) -> None:
        super().show_record(record)
        session = self.context.session
        self._portrait.show_image(record.portrait, session.images.get(record.portrait))
        self._portrait.show_as(record.name, _ring(session, record))
        best = sorted(record.skills.items(), key=lambda skill: -skill[1].rank)
        figures = " · ".join(f"{name} {training.rank}" for name, training in best)
        rows = [
            *[SideRow("Skills", figures)] * bool(record.skills),
            *(SideRow(one.name, "ability") for one in record.abilities),
            *(SideRow(one.name, "talent") for one in record.talents),
            *(SideRow(one.name, f"× {one.quantity}" if one.quantity != 1 else "item") for one in record.gear),
            *(SideRow(one.name, str(record.level(one.key))) for one in record.counters),
        ]
        self._lists.show_rows({str(at): one for at, one in enumerate(rows)})


class CharacterPage(CreaturePage[Character]):
    def records(self) -> Iterable[Character]:
        return self.context.session.characters

    def saving(self, record: Character, images: dict[str, bytes]) -> Command:
        return SaveCharacters((record,), images)


class FoePage(CreaturePage[Foe]):
    """Of a person too, who has wounds that last, and of a ship, which has stations."""

    def __init__(self, context: Context, key: str) -> None:
        super().__init__(context, key)
        self._is_person = key in context.session.people
        foe = self.record()
        assert foe is not None
        self._alias = self.field("Public alias", "alias", "The name, unless you give an alias")
        health = tracker_of(context.ruleset, foe, HEALTH).name
        self._most = NumberField(f"Maximum {health}", 1, partial(self._set_health, True))
        self._now = NumberField(f"{health} now", 0, partial(self._set_health, False))
        self._values = {
            field: NumberField(field.title(), 0, partial(self.set, field))
            for field in ("attack", "defense", "other", "damage")
        }
        self._numbers, self._stations = _form(), _form()
        now = (self._now, label("of", "muted")) if self._is_person else ()
        self._numbers.addRow(label(health, "muted"), row(*now, self._most, STRETCH))
        for field, number in self._values.items():
            self._numbers.addRow(label(field.title(), "muted"), number)
        self._crew: dict[str, Choice[str]] = {}
        self._listed_stations: list[tuple[str, str]] = []
        self._no_stations = label("Each ability with a roll on its sheet is a station.", "muted", True)
        self._stations_card = framed(self._stations, "card")
        self._stations_part = framed(
            column(side_heading("Stations"), self._no_stations, self._stations_card, spacing=0)
        )
        self._count = Stepper("How many", 1, MOST_FOES, 1, caption=False, dice=True)
        self._zone = Choice[str]("Zone", most=10)
        self._add = Button(
            "Add to fight", self._add_to_fight, "primary", "Hidden until you reveal it", once=True
        )
        self._count.box.returnPressed.connect(self._add.click)
        self._adding = framed(
            row(*[self._count] * (not self._is_person), self._zone, STRETCH, self._add, spacing=4)
        )
        self._in_sight = label(
            "In the players' sight now, so they see a new alias or portrait.", "warning", True
        )
        parts = (side_heading("The players call them"), self._alias, self._in_sight, side_heading("Numbers"))
        self.side.insertLayout(
            0, column(self._adding, *parts, framed(self._numbers, "card"), self._stations_part, spacing=2)
        )

    def records(self) -> Iterable[Foe]:
        session = self.context.session
        return (*session.library, *session.people.values())

    def saving(self, record: Foe, images: dict[str, bytes]) -> Command:
        return EditFoe(record, images) if self._is_person else SaveToLibrary((record,), images=images)

    def _set_health(self, is_most: bool, value: int) -> None:
        def edit(foe: Foe) -> Foe:
            if not is_most:
                return with_health(foe, value, max(value, foe.max_health))
            return with_health(foe, value if foe.health == foe.max_health else min(value, foe.health), value)

        self.change(edit)

    def show_record(self, record: Foe) -> None:
        super().show_record(record)
        self._alias.show_text(record.alias)
        self._in_sight.setVisible(record.id in self.context.session.scene.people and not record.hidden)
        self._most.set_value(record.max_health)
        self._now.set_value(record.health)
        used = (*values_in_use(self.context.ruleset, record.rolls_dice), "damage")
        for field, number in self._values.items():
            number.set_value(getattr(record, field))
            self._numbers.setRowVisible(number, field in used)
        self._show_stations(record)
        fight = self.context.session.fight
        self._adding.setVisible(fight is not None and not fight.combatant(record.id))
        zones = fight.zones if fight else ()
        self._zone.set_options([("No zone", ""), *((zone, zone) for zone in zones)])
        self._zone.setVisible(bool(zones))

    def _show_stations(self, ship: Foe) -> None:
        has_stations = self._is_person and is_ship(ship)
        stations = [(one.id, one.name) for one in ship.abilities if one.is_rolled and has_stations]
        if stations != self._listed_stations:
            self._listed_stations, self._crew = (
                stations,
                {key: Choice(f"Crew at {name}") for key, name in stations},
            )
            while self._stations.rowCount():
                self._stations.removeRow(0)
            for key, name in stations:
                self._crew[key].picked.connect(partial(self._set_crew, key))
                ignore_wheel(self._crew[key])
                self._stations.addRow(_caption(name), self._crew[key])
        self._stations_part.setVisible(has_stations)
        self._stations_card.setVisible(bool(stations))
        self._no_stations.setVisible(not stations)
        session = self.context.session
        for one in (one for one in ship.abilities if one.id in self._crew):
            crew = [
                (who.label, who.id) for who in (*session.party, *session.people_here) if who.id != ship.id
            ]
            self._crew[one.id].set_options([("Nobody", ""), *crew])
            self._crew[one.id].choose(one.crew)

    def _set_crew(self, ability: str) -> None:
        self.context.dispatch(SetStation(self.key, ability, self._crew[ability].value()))

    def _add_to_fight(self) -> None:
        if self._count.box.fault:
            self.context.notify(self._count.box.fault, "bad")
        elif (foe := self.record()) and self.context.dispatch(
            AddFoes(foe, self._count.box.value(), self._zone.value())
        ):
            self.context.notify(self.context.controller.undo_stack.undo_name, "info")


def _caption(text: str) -> QWidget:
    caption = ElidedLabel(text, "muted")
    caption.setFixedSize(120, 28)
    return caption
