"""What reaches the table screen: the session's public view, unless it is frozen or blacked out."""

import time
from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

from gmtool.model.pictures import Picture
from gmtool.rules.engine.pictures import image_uses
from gmtool.rules.engine.wording import series
from gmtool.ui.context import Context
from gmtool.ui.play.table.map_framing import MapFraming
from gmtool.ui.table_screen.framing import Framing
from gmtool.ui.widgets.map_pictures import Levels, map_pictures
from gmtool.ui.widgets.pictures import PORTRAIT_SIDE, picture

if TYPE_CHECKING:
    from gmtool.table.view import TableView
    from gmtool.ui.table_screen.picture import TablePicture

_BLACKOUT, _SINCE = "table/blackout", "table/blackout_since"

OnScreen = tuple["TableView", dict[str, bytes], Levels | None, Framing]


class Feed(QObject):
    def __init__(
        self, context: Context, table_picture: "Callable[[], TablePicture]", map_framing: MapFraming
    ) -> None:
        super().__init__(context)
        self._context, self._picture, self._map_framing = context, table_picture, map_framing
        self._frozen: OnScreen | None = None
        self._contents: dict[Picture, bytes] = {}
        self._checked: set[str] = set()
        self.blacked_out = context.flag(_BLACKOUT, False)
        self._tell_rules(since=int(str(context.settings.value(_SINCE, 0))))
        for signal in (context.changed, map_framing.changed, map_pictures().loaded):
            signal.connect(self.refresh)

    @property
    def frozen(self) -> bool:
        return self._frozen is not None

    def black_out(self, on: bool) -> None:
        self.blacked_out = on
        self._remember()

    def freeze(self, on: bool) -> None:
        self._frozen = self._current() if on else None
        self._remember()

    def _tell_rules(self, since: int) -> None:
        """The log marks what happens while the players cannot see it."""
        controller, unseen = self._context.controller, self.blacked_out or self.frozen
        controller.blackout = (since or time.time_ns() // 1_000_000) if unseen else 0

    def _remember(self) -> None:
        self._tell_rules(since=self._context.controller.blackout)
        self._context.settings.setValue(_SINCE, self._context.controller.blackout)
        # A frozen picture does not outlast its window, so the next one starts black rather than live.
        self._context.settings.setValue(_BLACKOUT, self.blacked_out or self.frozen)
        self.refresh()

    def refresh(self) -> None:
        if self.blacked_out:
            self._picture().present(None, {})
        else:
            self._picture().present(*(self._frozen or self._current()), animate=self._context.animates)

    def _current(self) -> OnScreen:
        """The screen gets the bytes of only those images that the view names."""
        from gmtool.table.build import table_view

        session = self._context.session
        view = table_view(session, time.time())
        wanted = view.images
        self._report_unreadable(wanted - self._checked)
        pictures = {image: session.images[image] for image in wanted if image in session.images}
        self._contents = {one: self._contents.get(one) or bytes(one) for one in pictures.values()}
        image = session.map.image if view.map and session.map else ""
        levels = map_pictures().get(image, session.images.get(image)) if image else None
        images = {image: self._contents[one] for image, one in pictures.items()}
        return view, images, levels, self._map_framing.framing

    def _report_unreadable(self, images: set[str]) -> None:
        self._checked |= images
        session = self._context.session
        faulty = {image for image in images if picture(session.images.get(image), PORTRAIT_SIDE // 2) is None}
        if faulty:
            uses = list(dict.fromkeys(use for image, use in image_uses(session) if image in faulty))
            self._context.notify(
                f"The table screen cannot show {series(uses)}: the image is missing or unreadable.",
                "warning",
            )
