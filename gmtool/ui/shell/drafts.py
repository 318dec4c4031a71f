"""What is entered in a dialog or popover is kept until the form is saved or cancelled. No form has to ask."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QDialog, QFileDialog, QWidget
from shiboken6 import isValid

from gmtool.model.pictures import digest_of
from gmtool.rules.engine.wording import series
from gmtool.ui.context import Choices, Context
from gmtool.ui.prepare.typed_text import TypedText, decoded_draft, encoded_draft
from gmtool.ui.shell.form_fields import FormField, fields_of
from gmtool.ui.widgets import theme
from gmtool.ui.widgets.popover import Popover
from gmtool.ui.widgets.text import shortened

_NOTICE = "drafts"


class _WatchedForm(QObject):
    def __init__(self, form: QWidget, context: Context) -> None:
        from gmtool.ui.prepare.sheet_parts.form import FormDialog

        super().__init__(form)
        self._form, self._controller = form, context.controller
        self._title = form.accessibleName() or form.windowTitle()
        # A prompt for a number starts afresh, and the options of other dialogs are nobody's work.
        self._is_sheet = isinstance(form, FormDialog)
        self._fields: dict[str, FormField] = {}
        numbers = Counter[str]()
        for field in fields_of(form):
            if field.is_text or isinstance(form, FormDialog | Popover):
                numbers[field.name] += 1
                self._fields[f"{field.name} {numbers[field.name]}"] = field
        self._first = {name: field.read() for name, field in self._fields.items()}
        # The text that a form opens with tells it from others of its kind.
        texts = (self._first[name] for name, field in self._fields.items() if field.is_text)
        self.key = digest_of(ascii([type(form).__name__, self._title, *texts]).encode())
        self._touched: list[str] = []
        self._added: list[FormField] = []
        self._loose: tuple[str, ...] = ()
        if content := self._controller.drafts.get(self.key):
            self._restore(decoded_draft(content))
        for name, field in self._fields.items():
            field.changed.connect(partial(self._touch, name))

    def _restore(self, typed: TypedText) -> None:
        """In the order of the changes, since a choice may fill other fields. What play has changed stands."""
        self._loose = typed.loose
        for name, text in typed.fields.items():
            if name in self._first and typed.settings.get(name, self._first[name]) == self._first[name]:
                self._touched.append(name)
                if (field := self._fields[name]).read() != text:
                    field.write(text)

    def follow_added_fields(self) -> None:
        known = {field.widget for field in (*self._fields.values(), *self._added)}
        for field in fields_of(self._form):
            if field.is_text and field.widget not in known:
                self._added.append(field)
                field.changed.connect(self._keep)

    def _touch(self, name: str, *_: object) -> None:
        self._touched = [*(one for one in self._touched if one != name), name]
        self._keep()

    def _keep(self) -> None:
        fields = {name: self._fields[name] for name in self._touched if isValid(self._fields[name].widget)}
        now = {name: field.read() for name, field in fields.items()}
        settings = {name: self._first[name] for name, field in fields.items() if not field.is_text}
        added = (field.read() for field in self._added if isValid(field.widget))
        typed = TypedText(self._title, now, (*self._loose, *filter(None, added)), settings)
        is_edited = typed.loose or any(
            now[name] != self._first[name] for name in now if self._is_sheet or name not in settings
        )
        self._controller.set_draft(self.key, encoded_draft(typed) if is_edited else b"")


class Drafts(QObject):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._context, self._keeping = context, False
        theme.application().focusChanged.connect(self._watch)
        context.first_painted.connect(self._offer)

    def _watch(self, old: QWidget | None, focused: QWidget | None) -> None:
        form = focused.window() if focused else None
        if not isinstance(form, QDialog | Popover) or isinstance(form, QFileDialog):
            return
        owner: QObject | None = form
        while owner and owner is not self._context.window:
            owner = owner.parent()
        if owner:
            watched = next((one for one in form.children() if isinstance(one, _WatchedForm)), None)
            if watched is None:
                watched = _WatchedForm(form, self._context)
                form.finished.connect(partial(self._drop, watched.key))
            watched.follow_added_fields()

    def _drop(self, key: str, *_: object) -> None:
        if not self._keeping:
            self._context.controller.set_draft(key, b"")

    @contextmanager
    def kept(self) -> Iterator[None]:
        """Forms that close now are not cancelled: the program is ending."""
        self._keeping = True
        try:
            yield
        finally:
            self._keeping = False

    def _offer(self) -> None:
        context = self._context
        drafts = {key: decoded_draft(one) for key, one in context.controller.drafts.items()}
        if not drafts:
            return

        texts = "\n\n".join(text for one in drafts.values() for text in one.texts)

        def copy() -> None:
            QGuiApplication.clipboard().setText(texts)

        def leave(discard: bool) -> None:
            context.notice_withdrawn.emit(_NOTICE)
            for key in drafts if discard else ():
                self._drop(key)

        forms = series(list(dict.fromkeys(f"“{shortened(one.title, 30)}”" for one in drafts.values()))[:4])
        text = f"What you entered in {forms} was not saved. Open the form again, and it is there."
        if any(one.loose for one in drafts.values()):
            text += " The text of rows that you added can only be copied."
        choices: Choices = [
            *[("Copy it", copy)] * bool(texts),
            ("Discard it", partial(leave, True)),
            ("OK", partial(leave, False)),
        ]
        context.notify(text, "warning", choices, _NOTICE)
