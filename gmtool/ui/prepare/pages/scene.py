"""A scene's page. None of it reaches the players until the GM goes to the scene."""

from collections.abc import Callable, Iterable
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QCompleter, QWidget

from gmtool.model.fight import Encounter
from gmtool.model.scene import MOST_STEPS, Countdown, Handout, Scene
from gmtool.rules.campaign.countdowns import SaveCountdown
from gmtool.rules.campaign.handouts import SaveHandout
from gmtool.rules.campaign.people import SavePerson, blank_person
from gmtool.rules.campaign.present_scene import GoToScene
from gmtool.rules.campaign.scenes import SaveScene, SceneList, all_scenes
from gmtool.rules.engine.records import by_id
from gmtool.rules.engine.wording import counted
from gmtool.ui.context import Context
from gmtool.ui.prepare.encounter_sheet import EncounterSheet
from gmtool.ui.prepare.forecast.card import ForecastCard
from gmtool.ui.prepare.name_list import LIST_WIDTH, NamePicker, OfferedName
from gmtool.ui.prepare.pages.creature import foe_row
from gmtool.ui.prepare.pages.note import NotedPage
from gmtool.ui.prepare.pages.side import PictureField, SideList, SideRow, side_heading
from gmtool.ui.widgets.controls import Button, line_edit, row
from gmtool.ui.widgets.image_chooser import load_image
from gmtool.ui.widgets.offered_images import ImageDrops, OfferedImage
from gmtool.ui.widgets.pictures import FULL_SIDE, PORTRAIT_SIDE
from gmtool.ui.widgets.popover import Popover
from gmtool.ui.widgets.stepper import Stepper
from gmtool.ui.widgets.text import label

_BACKDROP_HEIGHT, _NO_BACKDROP_HEIGHT = 150, 54


class ScenePage(NotedPage[Scene]):
    def __init__(self, context: Context, key: str) -> None:
        super().__init__(context, key)
        self._go = Button("Go to this scene", self._go_there, "primary", once=True)
        self.head.addWidget(self._go)
        self._chapter = self.field("Chapter", "chapter", "None")
        chapters = QCompleter(list({one.chapter: 0 for one in context.session.scenes if one.chapter}), self)
        chapters.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        self._chapter.setCompleter(chapters)
        self._title = self.field("Public title", "title", "A title for the table screen")
        self._backdrop = PictureField("Backdrop", PORTRAIT_SIDE)
        self.keep_picture(self._backdrop, "backdrop")
        show = context.page_wanted.emit
        self._people = self._list("Who is here", "person", "people", show, self._new_person)
        self._handouts = self._list("Handouts", "handout", "handouts", show, self._new_handout)
        self._countdowns = self._list(
            "Countdowns", "countdown", "countdowns", self._open_countdown, self._new_countdown
        )
        self._encounter = SideList(
            "Encounter",
            show,
            ("Choose an encounter", self._pick_encounter),
            lambda _: self.set("encounter", ""),
        )
        self.forecast: ForecastCard | None = None
        self.side.addLayout(row(label("Chapter", "heading"), self._chapter, spacing=10))
        self.side.addLayout(side_heading("The players will see"))
        parts = (self._people, self._handouts, self._countdowns, self._encounter)
        for part in (self._title, self._backdrop, *parts):
            self.side.addWidget(part)
        self.notes.add_tab("Map", self._make_map, is_wide=True)
        ImageDrops(self, self._add_pictures)

    def _make_map(self) -> QWidget:
        from gmtool.ui.prepare.map.editor import MapEditor

        return MapEditor(self.context, self.key)

    def records(self) -> Iterable[Scene]:
        return all_scenes(self.context.session)

    def saving(self, record: Scene, images: dict[str, bytes]) -> SaveScene:
        return SaveScene(record, images)

    def show_record(self, record: Scene) -> None:
        super().show_record(record)
        session = self.context.session
        self._go.set_text("Play this scene" if record.id == session.scene.id else "Go to this scene")
        self._chapter.show_text(record.chapter)
        self._title.show_text(record.title)
        self._backdrop.show_image(record.backdrop, session.images.get(record.backdrop))
        self._backdrop.setFixedHeight(_BACKDROP_HEIGHT if record.backdrop else _NO_BACKDROP_HEIGHT)
        people = filter(None, map(session.people.get, record.people))
        self._people.show_rows({one.id: foe_row(session, one) for one in people})
        handouts = (one for one in session.handouts if one.id in record.handouts)
        self._handouts.show_rows({one.id: SideRow(one.name, "picture" * bool(one.image)) for one in handouts})
        countdowns = (one for one in session.countdowns if one.id in record.countdowns)
        self._countdowns.show_rows(
            {one.id: SideRow(one.name, f"{one.filled} of {one.size}") for one in countdowns}
        )
        encounter = next((one for one in session.encounters if one.id == record.encounter), None)
        foes = counted(sum(squad.count for squad in encounter.squads), "foe") if encounter else ""
        self._encounter.show_rows({encounter.id: SideRow(encounter.name, foes)} if encounter else {})
        if encounter and not self.forecast:
            self.forecast = ForecastCard(self.context)
            self.side.addWidget(self.forecast)
        if self.forecast and encounter:
            self.forecast.follow(encounter.id)
        if self.forecast:
            self.forecast.setVisible(encounter is not None)

    def _go_there(self) -> None:
        # Leaving a field saves it.
        self.setFocus()
        is_prepared = any(one.id == self.key for one in self.context.session.scenes)
        if not is_prepared or self.context.dispatch(GoToScene(self.key)):
            self.context.play_wanted.emit()

    def _list(
        self,
        title: str,
        what: str,
        among: SceneList,
        show: Callable[[str], object],
        make: Callable[[str], object],
    ) -> SideList:
        def put(picked: OfferedName) -> None:
            if picked.id:
                self.change(lambda scene: replace(scene, **{among: (*getattr(scene, among), picked.id)}))
            else:
                make(picked.name)

        def take_out(key: str) -> None:
            self.set(among, tuple(one for one in getattr(self.record(), among) if one != key))

        def pick() -> None:
            records, here = getattr(self.context.session, among), getattr(self.record(), among)
            records = records.values() if among == "people" else records
            names = [OfferedName(one.name, "here" * (one.id in here), one.id) for one in records]
            self._pick(made, what, sorted(names, key=lambda one: one.kind), put)

        made = SideList(title, show, (f"Add a {what}", pick), take_out)
        return made

    def _pick(
        self, at: SideList, what: str, names: list[OfferedName], put: Callable[[OfferedName], object]
    ) -> None:
        NamePicker(self, what, names, put).open_at(at.mapToGlobal(QPoint(at.width() - LIST_WIDTH - 12, 24)))

    def _new_person(self, name: str) -> None:
        self.context.dispatch(SavePerson(blank_person(name), scene=self.key))

    def _new_handout(self, name: str) -> None:
        if self.context.dispatch(SaveHandout(Handout("", name), scene=self.key)):
            self.context.page_wanted.emit(self.context.session.handouts[-1].id)

    def _add_pictures(self, images: list[OfferedImage], _: QPoint) -> None:
        def save(name: str, image: str, content: bytes) -> None:
            self.context.dispatch(SaveHandout(Handout("", name, image=image), {image: content}, self.key))

        for one in images:
            refuse = partial(self.context.notify, tone="bad")
            load_image(
                self.context.window, one, FULL_SIDE, partial(save, one.stem.strip() or "Image"), refuse
            )

    def _new_countdown(self, name: str) -> None:
        self.context.dispatch(SaveCountdown(Countdown("", name), self.key))

    def _open_countdown(self, key: str) -> None:
        """Making it public is play, so that is left to the Scene panel."""
        countdown = by_id(self.context.session.countdowns, key, "countdown")
        name = line_edit("Name", countdown.name)
        size = Stepper("Steps", 1, MOST_STEPS, countdown.size, caption=False)

        def save() -> bool:
            return self.context.dispatch(
                SaveCountdown(replace(countdown, name=name.text(), size=size.value()))
            )

        form = Popover(self, "Edit the countdown", "Save", save)
        form.add("Name", name)
        form.add("Steps", size)
        form.open_at(self._countdowns.cards.below(key))

    def _pick_encounter(self) -> None:
        def put(picked: OfferedName) -> None:
            if picked.id:
                self.set("encounter", picked.id)
            else:
                EncounterSheet(self.context, Encounter("", picked.name), None, self.key).open()

        names = [OfferedName(one.name, "", one.id) for one in self.context.session.encounters]
        self._pick(self._encounter, "encounter", names, put)
