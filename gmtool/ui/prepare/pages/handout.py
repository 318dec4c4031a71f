"""A handout's page: a text or a picture."""

from collections.abc import Iterable

from gmtool.model.scene import Handout
from gmtool.rules.campaign.handouts import SaveHandout
from gmtool.ui.context import Context
from gmtool.ui.prepare.editor.source import SourceEditor
from gmtool.ui.prepare.pages.page import RecordPage
from gmtool.ui.prepare.pages.side import PictureField
from gmtool.ui.widgets.text import label, set_style

_SHOWN_SIDE, _NO_PICTURE_HEIGHT = 1280, 64


class HandoutPage(RecordPage[Handout]):
    def __init__(self, context: Context, key: str) -> None:
        super().__init__(context, key)
        self.editor = SourceEditor(context, key, "Text", "What the players read. Only you see the name.")
        self._picture = PictureField("Picture", _SHOWN_SIDE)
        self.keep_picture(self._picture, "image")
        self.body.addWidget(self.editor, 1)
        self.body.addWidget(self._picture, 1)
        self._state = label(wrap=True)
        self.side.addWidget(self._state)

    def records(self) -> Iterable[Handout]:
        return self.context.session.handouts

    def saving(self, record: Handout, images: dict[str, bytes]) -> SaveHandout:
        return SaveHandout(record, images)

    def show_record(self, record: Handout) -> None:
        is_shown = self.context.session.scene.shown_handout == record.id
        self.editor.show_text(record.text)
        self.editor.setVisible(not record.image)
        self.editor.setReadOnly(is_shown)
        self._picture.show_image(record.image, self.context.session.images.get(record.image))
        self._picture.setMaximumHeight(16_000 if record.image else _NO_PICTURE_HEIGHT)
        self._picture.setEnabled(not is_shown)
        self.setFocusProxy(self._picture if record.image else self.editor)
        self._state.setText(
            "It is on the table screen. Put it away to change it."
            if is_shown
            else "The players see it once you show it from the Scene panel."
        )
        set_style(self._state, "role", "warning" if is_shown else "muted")
